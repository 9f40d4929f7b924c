"""A study as one page that needs no network: its figures, and the grammar at any age."""

from base64 import b64encode
from typing import Any

from blick.pictures.page import templates
from blick.pictures.svg import legible
from blick.studies.figures import FIGURES, Row
from learner.pairs.ages import write_age

_HEADLINES = {
    "pairs_heard": "pairs heard",
    "nouns": "nouns",
    "verbs": "verbs",
    "constructions": "constructions",
    "adult_exact": "% of adults' utterances understood",
    "child_exact": "% of the child's understood",
}


def describe_ages(ages: list[int]) -> str:
    first, last = write_age(ages[0]), write_age(ages[-1])
    return f"At {first}" if first == last else f"From {first} to {last}"


def report(title: str, rows: list[Row], shown: dict[int, Any], figures: dict[str, bytes]) -> str:
    """`shown` is what each month's grammar holds and says, and `figures` are SVG."""
    table: dict[str, dict[int, float]] = {}
    for row in rows:
        is_listed = row["item"] is None or row["measure"].startswith("probe")
        if row["order"] == 0 and is_listed and row["value"] is not None:
            name = " of ".join(filter(None, [row["measure"], row["item"]]))
            table.setdefault(name, {})[row["age"]] = row["value"]
    months = [
        own
        | {"age": age, "label": write_age(age)}
        | {
            "headlines": [
                (table[name][age], label) for name, label in _HEADLINES.items() if age in table.get(name, ())
            ]
        }
        for age, own in shown.items()
    ]
    pictures = [(name, FIGURES[name], b64encode(svg).decode()) for name, svg in figures.items()]
    orders = 1 + max(row["order"] for row in rows)
    page, span = templates().get_template("study.html"), describe_ages(list(shown))
    return legible(
        page.render(title=title, span=span, months=months, figures=pictures, table=table, orders=orders)
    )
