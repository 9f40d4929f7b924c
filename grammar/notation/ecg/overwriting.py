"""Where several `<--` of one construction reach the same slot, ECG keeps the last, and we keep them all.

ECG applies those of evoked schemas first, then those of the meaning's schema, then the construction's own.
So that both give the same result, a construction ignores each constraint of a frame that ECG overwrites.
"""

from collections.abc import Iterator
from dataclasses import replace

from grammar.compiling.entries import Entry
from grammar.compiling.inheritance import make_entries
from grammar.model.constraints import Assign, Ignore
from grammar.model.definitions import Grammar
from grammar.model.feature_structures import Structure
from grammar.model.hierarchy import Rule
from grammar.model.ontology import Ontology


def waive_overwritten(grammar: Grammar, names: list[str]) -> None:
    ontology = Ontology(grammar)
    for name in names:
        construction = grammar.constructions[name]
        keys = {
            rule.key
            for entry in make_entries(construction, grammar)
            for rule in _overwritten(entry, ontology)
        }
        ignored = (Ignore(name=key, place=construction.place) for key in sorted(keys))
        grammar.constructions[name] = replace(construction, meaning=(*construction.meaning, *ignored))


def _overwritten(entry: Entry, ontology: Ontology) -> Iterator[Rule]:
    own_frames = {frame for concept in entry.means for frame in ontology.ancestors(concept)}

    def rank(rule: Rule) -> int:
        return 2 if rule.block != "frame" else int(rule.owner in own_frames)

    structure = Structure(ontology)
    # Marking an assignment keeps its claim apart from an equal one of a frame.
    structure.impose_all(
        replace(rule, waives=rule.waives | {rule.key}) if _is_assignment(rule) else rule
        for rule in entry.rules
    )
    for node in structure.nodes():
        assigned = {
            rule: ontology.allowed(claim.values)
            for claim, rule in structure.claims[node].items()
            if _is_assignment(rule)
        }
        last = max(map(rank, assigned), default=0)
        kept = [allowed for rule, allowed in assigned.items() if rank(rule) == last]
        yield from (rule for rule, allowed in assigned.items() if not any(each <= allowed for each in kept))


def _is_assignment(rule: Rule) -> bool:
    return isinstance(rule.constraint, Assign) and not rule.defining
