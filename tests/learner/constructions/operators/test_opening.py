"""Learning open slots, values and confidence from sheets."""

import json
from itertools import product
from pathlib import Path

import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app
from blick.nested import as_nested

JUKEBOX = Path(__file__).parents[4] / "examples/data/jukebox.csv"


@pytest.fixture(scope="module")
def jukebox():
    return blick.loads(blick.dumps(blick.learn(list(blick.read_pairs(JUKEBOX))[:160])))


def slots(grammar, text, **options):
    return as_nested(blick.Analyzer(grammar).analyze(text, **options).meaning)


def learned(tmp_path, *rows):
    (sheet := tmp_path / "sheet.tsv").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    return blick.loads(blick.dumps(blick.learn(sheet)))


def test_only_roles_with_many_names_are_opened(jukebox):
    assert jukebox.open_roles == {"song", "artist", "playlist"}


@pytest.mark.parametrize(
    ("song", "artist"),
    [
        ("St. Louis Blues", "W. C. Handy"),
        ("Silver Sparrows", "Ada Alders"),
        ("Steam Engine", "Mina"),
        (1999, "Prince"),
    ],
)
def test_a_new_name_is_copied_even_if_it_looks_like_a_known_one(jukebox, song, artist):
    assert slots(jukebox, f"please play {song} by {artist}.") == {
        "action": "play",
        "song": song,
        "artist": artist,
    }


@pytest.mark.parametrize(
    "text",
    ["play", "play So What by", "set the volume to", "kitchen", "order a pizza", "42"],
)
def test_strict_refuses_what_is_half_spoken_or_unrelated(jukebox, text):
    assert slots(jukebox, text, strict=True) is None


@pytest.mark.parametrize("song", ["Engime", "Paper"])
def test_a_slip_for_a_name_or_a_piece_of_one_is_copied_but_not_sure(jukebox, song):
    text = f"play {song} by Mina"
    assert slots(jukebox, text)["song"] == song
    assert slots(jukebox, text, strict=True) is None


def test_a_slip_in_a_closed_role_is_guessed_and_so_not_sure(jukebox):
    analysis = blick.Analyzer(jukebox).analyze("stop the music in the kitchn")
    assert (as_nested(analysis.meaning)["room"], analysis.guessed) == ("kitchen", ["kitchn"])
    assert analysis.confidence < 0.9


def test_evaluate_shows_accuracy_against_coverage(jukebox, tmp_path):
    blick.save(jukebox, grammar := tmp_path / "g.cxg")
    rows = ["utterance,action,level", "set the volume to 7,volume,7", "louder,volume,", "volume 9,volume,8"]
    (sheet := tmp_path / "rows.csv").write_text("\n".join(rows))
    options = ["--json", "--workers", "1", "--min-confidence", "0.6"]
    shown = json.loads(CliRunner().invoke(app, ["evaluate", str(grammar), str(sheet), *options]).stdout)
    lines = {line["min_confidence"]: (line["rows"], line["exact"]) for line in shown["coverage"]}
    assert (lines[0], lines[0.6]) == ((3, 33.33), (2, 50))


def test_min_confidence_moves_the_line(jukebox):
    assert slots(jukebox, "set the volume to", min_confidence=0) == {"action": "volume"}
    with pytest.raises(blick.BlickError, match="from 0 to 1"):
        slots(jukebox, "stop", min_confidence=90)


def test_without_opening_no_role_is_opened():
    assert not blick.learn(list(blick.read_pairs(JUKEBOX))[:40], without=["opening", "cues"]).open_roles


def test_names_that_are_strings_are_copied_as_strings():
    names = [f"{first} {last}" for first, last in product(["ann", "bo", "cy", "di"], ["lee", "wu", "fox"])]
    pairs = [
        (f"{verb} {name} now", f'(v / {verb} :name "{name}")') for name in names for verb in ("call", "text")
    ]
    meaning = blick.Analyzer(blick.learn(pairs)).analyze("call eve van dam now").meaning
    assert meaning.same_as(blick.read_graph('(v / call :name "eve van dam")'))


def test_the_rows_show_how_numbers_are_written(tmp_path):
    said = {"2,5": "2.5", "zwei": "2", "drei": "3", "10": "10", "–4": "-4", "1.200": "1200", "7": "7"}
    rows = [
        (f"{verb} {number}{space}{unit}", verb, cell, unit)
        for (number, cell), verb, unit in product(said.items(), ("hebe", "senke"), ("cm", "mm"))
        for space in [" " if number.isalpha() or unit == "mm" else ""]
    ]
    grammar = learned(tmp_path, ("utterance", "action", "amount", "unit"), *rows)
    for text, amount in [("100mm", 100), ("einundzwanzig mm", 21), ("1.500 mm", 1500), ("-0,25mm", -0.25)]:
        assert slots(grammar, f"hebe {text}", strict=True) == {
            "action": "hebe",
            "amount": amount,
            "unit": "mm",
        }


def test_a_name_is_found_without_its_punctuation_but_not_from_a_piece(tmp_path):
    things = ["St. Ives", "desk-lamp", "Nora's lamp", "map"]
    rows = [(f"{verb} the {thing}", verb, thing) for verb, thing in product(("show", "copy", "hide"), things)]
    grammar = learned(tmp_path, ("utterance", "action", "thing"), *rows)
    for said, thing in zip(["st ives", "desk lamp", "Noras lamp"], things, strict=False):
        assert slots(grammar, f"show the {said}") == {"action": "show", "thing": thing}
    assert "St. Ives" not in str(slots(grammar, "show the St. Albans"))


def test_a_tidy_grammar_guesses_a_slip_without_cues(tmp_path):
    rows = product(("lift", "drop", "push"), ("bottle", "crate", "pallet"), ("", "please "), ("", " now"))
    rows = [(f"{please}{verb} the {thing}{now}", verb, thing) for verb, thing, please, now in rows]
    grammar = learned(tmp_path, ("utterance", "action", "thing"), *rows)
    assert not grammar.usage.cues
    assert slots(grammar, "lift the botle") == {"action": "lift", "thing": "bottle"}
    assert slots(grammar, "lift the botle", strict=True) is None
    assert slots(grammar, "please lift the bottle", strict=True) == {"action": "lift", "thing": "bottle"}

    class Tagger:
        tokeniser = blick.Analyzer(grammar)._ear.tokeniser

        def label(self, utterances):
            heard = {"battle": ("battle",)}
            return [each.with_labels([{"other": 1.0}] * len(each.tokens), (), heard) for each in utterances]

    # A word that raw speech has is no slip.
    analyze = blick.Analyzer(grammar, Tagger()).analyze
    assert "bottle" in analyze("lift the botle").meaning.concepts
    assert "bottle" not in analyze("lift the battle").meaning.concepts


@pytest.fixture(scope="module")
def household(tmp_path_factory):
    """No role is open, each action has several wordings, and `open` is both an action and a value."""
    wordings = [
        ("open the {}", "open", ""),
        ("unlock the {}", "open", ""),
        ("shut the {}", "close", ""),
        ("slam the {}", "close", ""),
        ("is the {} open", "check", "open"),
        ("see if the {} is locked", "check", "locked"),
    ]
    fillers = ("{}", "could you {}", "uh {} for me")
    rows = [
        (filler.format(said.format(thing)), action, thing, state)
        for thing, filler, (said, action, state) in product(("door", "window", "gate"), fillers, wordings)
    ]
    return learned(tmp_path_factory.mktemp("household"), ("utterance", "action", "thing", "state"), *rows)


def test_a_value_in_a_closed_sheet_is_never_the_action(household):
    assert not household.open_roles
    assert slots(household, "uh shut the gate", strict=True) == {"action": "close", "thing": "gate"}
    assert (slots(household, "could you the gate") or {}).get("action") != "gate"
    assert slots(household, "could you shut the", strict=True) is None


def test_an_action_may_also_be_a_value(household):
    assert slots(household, "open the gate for me", strict=True) == {"action": "open", "thing": "gate"}
    checked = slots(household, "uh is the gate open", strict=True)
    assert checked == {"action": "check", "thing": "gate", "state": "open"}


def test_strict_refuses_new_words_that_only_an_unspoken_action_joins(tmp_path):
    cities = ("new york", "san jose", "el paso", "oslo", "rome", "lima", "las vegas")
    rows = [(f"{ask}{city}", "trip", city) for ask, city in product(("", "to ", "uh "), cities)]
    rows += [(f"weather in {city}", "weather", city) for city in cities]
    grammar = learned(tmp_path, ("utterance", "action", "city"), *rows)
    assert slots(grammar, "weather in santa fe")["city"] == "santa fe"
    assert slots(grammar, "order pizza", strict=True) is None


def test_a_word_past_another_value_tells_the_role(tmp_path):
    days, cities = ("monday", "friday", "sunday"), ("oslo", "rome")
    rows = [
        (f"{ask} to {city} {verb} on {day} {time}", "flight", city, *cells)
        for ask, city, day, time in product(("fly", "uh go"), cities, days, ("morning", "evening"))
        for verb, cells in (("leaving", (day, time, "", "")), ("arriving", ("", "", day, time)))
    ]
    header = ("utterance", "action", "goal", "start_day", "start_time", "end_day", "end_time")
    found = slots(learned(tmp_path, header, *rows[:-1]), rows[-1][0], strict=True)
    assert found == {"action": "flight", "goal": "rome", "end_day": "sunday", "end_time": "evening"}
