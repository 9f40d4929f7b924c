"""Finding things in a grammar: by name, by word and by frame."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from grammar.compiling.entries import Entry
from grammar.compiling.inheritance import make_entries
from grammar.errors import BlickError, did_you_mean
from grammar.model.constraints import Restrict
from grammar.model.definitions import Grammar
from grammar.model.hierarchy import lineage
from grammar.text.tokeniser import Tokeniser


def resolve(name: str, known: Collection[str], kind: str) -> str:
    """The known name that was meant, in whatever letter case it was typed."""
    alike = [each for each in known if each.casefold() == name.casefold()]
    if name not in known and len(alike) != 1:
        raise BlickError(f"there is no {kind} {name}.{did_you_mean(name, known)}")
    return name if name in known else alike[0]


def vocabulary(grammar: Grammar) -> dict[str, list[str]]:
    """Each folded form, inflected ones and literals too, with the constructions that have it."""
    found: dict[str, list[str]] = defaultdict(list)
    tokenise = Tokeniser(grammar.clitics).tokenise
    for name, construction in grammar.constructions.items():
        texts = (text for entry in make_entries(construction, grammar) for text in _texts(entry))
        for form in dict.fromkeys(form for text in texts for form in tokenise(text).forms):
            found[form].append(name)
    return dict(found)


def _texts(entry: Entry) -> Iterator[str]:
    yield from entry.form if isinstance(entry.form, tuple) and not entry.is_affix else ()
    yield from (literal for slot in entry.slots for literal in slot.literals)


def uses_of_concept(concept: str, grammar: Grammar) -> Iterator[tuple[str, str]]:
    """Each construction that means, evokes or asks for the concept or a kind of it, and how."""
    kinds = {name for name in grammar.concepts if concept in lineage(name, grammar.concepts)} | {concept}
    verbs = {"means": "means", "evokes": "evokes", "constituents": "takes"}
    for name, construction in grammar.constructions.items():
        ways = {
            f"{verbs.get(rule.block, 'mentions')} {value}": None
            for entry in make_entries(construction, grammar)
            for rule in entry.rules
            if isinstance(rule.constraint, Restrict)
            for value in rule.constraint.values
            if value in kinds
        }
        if ways:
            yield name, ", ".join(ways)


def takers(names: Collection[str], grammar: Grammar) -> Iterator[tuple[str, str]]:
    """Each construction with a constituent that names one of these, or an ancestor or class of one."""
    kinds = {kind for name in names for kind in lineage(name, grammar.constructions)}
    classes = {each for kind in kinds for each in grammar.constructions[kind].classes}
    meant = {grammar.constructions[kind].means for kind in kinds}
    concepts = {above for each in meant if each for above in lineage(each, grammar.concepts)}
    for name, construction in grammar.constructions.items():
        slots = [
            each.name
            for each in construction.constituents
            if kinds.intersection(each.filler.constructions)
            or classes.intersection(each.filler.classes)
            or concepts.intersection(each.filler.meanings)
        ]
        if slots:
            yield name, f"takes it as {' or '.join(slots)}"
