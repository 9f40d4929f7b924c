"""A grammar as plain data for a page: its definitions, and the hierarchies that they stand in."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypedDict

from blick.output.inventory import pattern
from grammar.model.definitions import Construction, Grammar
from grammar.notation.cxg.writer import write_construction


class CatalogueEntry(TypedDict):
    name: str
    is_word: bool
    used: int
    gist: str  # one line
    text: str  # as in a .cxg file


class Hierarchy(TypedDict):
    title: str
    roots: list[str]
    children: list[tuple[str, list[str]]]  # a name may stand under several parents


def definitions(grammar: Grammar) -> list[CatalogueEntry]:
    """Phrases before words, and the most used first."""
    usage = grammar.usage
    ranked = sorted(
        grammar.constructions.values(), key=lambda each: (bool(each.forms), -usage.used[each.name])
    )
    return [
        CatalogueEntry(
            name=each.name,
            is_word=bool(each.forms),
            used=usage.used[each.name],
            gist=_gist(each, grammar),
            text=write_construction(each, usage),
        )
        for each in ranked
    ]


def _gist(construction: Construction, grammar: Grammar) -> str:
    if not construction.forms:
        return " — ".join(filter(None, [" ".join(pattern(construction, grammar)), construction.example]))
    forms = (
        " … ".join(form) if isinstance(form, tuple) else f"<{form.value}>" for form in construction.forms
    )
    return " | ".join(forms) + (f" → {construction.means}" if construction.means else "")


def hierarchies(grammar: Grammar) -> list[Hierarchy]:
    """Those that the grammar has."""
    constructions = sorted(grammar.constructions.values(), key=lambda each: -grammar.usage.used[each.name])
    links = {
        "Constructions": [(parent, each.name) for each in constructions for parent in each.parents],
        "Concepts and frames": [(up, each.name) for each in grammar.concepts.values() for up in each.parents],
    }
    found = [_hierarchy(title, pairs) for title, pairs in links.items()]
    # The prefix keeps a class apart from a word of the same name.
    members = ((f"class {name}", each.name) for each in constructions for name in each.classes)
    found.insert(1, _hierarchy("Word classes", members))
    return [hierarchy for hierarchy in found if hierarchy["roots"]]


def _hierarchy(title: str, links: Iterable[tuple[str, str]]) -> Hierarchy:
    children: dict[str, list[str]] = defaultdict(list)
    for parent, child in links:
        children[parent].append(child)
    below = {child for each in children.values() for child in each}
    roots = sorted(children.keys() - below, key=lambda name: (-len(children[name]), name))
    return Hierarchy(title=title, roots=roots, children=list(children.items()))
