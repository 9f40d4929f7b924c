"""Which parts of a meaning keep it from being said."""

from collections.abc import Iterator
from typing import NamedTuple

from asp.production.saying_facts import Saying
from asp.production.target import Relation, Target
from asp.production.uses import Uses
from asp.solving.solver import Answer
from grammar.errors import did_you_mean
from grammar.model.constraints import CONJUNCTION
from grammar.model.hierarchy import Rule
from grammar.notation.penman import write_graph


class Unexpressed(NamedTuple):
    part: str  # in PENMAN
    reason: str

    def __str__(self) -> str:
        return f"{self.part}: {self.reason}"


def never_said(uses: Uses) -> Iterator[Unexpressed]:
    """What no use says, whatever is around it."""
    target, ontology = uses.target, uses.target.ontology
    unknown = Saying(target, dict.fromkeys(uses.called_up, 0)).never_named()
    related = {number for use in uses.called_up for number in use.says}
    for node in sorted(filter(target.is_node, unknown)):
        yield Unexpressed(target.describe(node), _why_no_word(uses, target.graph.concepts[node]))
    for number, relation in enumerate(target.relations):
        if not target.is_node(relation.holder) or relation.role == CONJUNCTION:
            continue
        if not ontology.knows_role(relation.role):
            hint = did_you_mean(relation.role, ontology.role_names())
            yield Unexpressed(target.describe(relation), f"the grammar has no such role.{hint}")
        elif relation.filler not in unknown and (rule := _broken_rule(target, relation)):
            yield Unexpressed(
                target.describe(relation), f"this breaks {rule.name} ({rule.constraint.place})."
            )
        elif not target.is_node(relation.filler) and target.constant(relation.filler) in unknown:
            yield Unexpressed(target.describe(relation), "no word or construction gives this value.")
        elif number not in related and not {relation.holder, relation.filler} & unknown:
            yield Unexpressed(target.describe(relation), "no construction gives this role this filler.")


def _broken_rule(target: Target, relation: Relation) -> Rule | None:
    unmet = (
        rule for rule, values in target.restrictions(relation) if not target.fits(relation.filler, values)
    )
    return next((rule for rule in unmet if not rule.breakable(False)), None)


def _why_no_word(uses: Uses, concept: str) -> str:
    repertoire = uses.lexicon.repertoire
    if concept not in repertoire.grammar.concepts:
        hint = did_you_mean(concept, repertoire.grammar.concepts, cutoff=0.8)
        return f"the grammar has no such concept.{hint}"
    names = sorted(
        name for name, own in repertoire.entries.items() if any(concept in each.means for each in own)
    )
    if names:
        return f"{' and '.join(names[:3])} would say more of it than this meaning does, or something else."
    return "no word or construction means just this."


def left_out(target: Target, nearest: Answer | None) -> Iterator[Unexpressed]:
    """What the utterance that says most of the meaning leaves unsaid."""
    unsaid = [part for (part,) in nearest.atoms["unsaid"]] if nearest else []
    parts: list[int | Relation] = sorted(part for part in unsaid if isinstance(part, int))
    parts += (target.relations[part[1]] for part in sorted(set(unsaid).difference(parts)))
    relations = [part for part in parts if isinstance(part, Relation) and target.is_node(part.holder)]
    relations = [relation for relation in relations if relation.role != CONJUNCTION]
    ends = {end for relation in relations for end in (relation.holder, relation.filler)}
    nodes = [part for part in parts if isinstance(part, int) and target.is_node(part) and part not in ends]
    for node in nodes:
        yield Unexpressed(target.describe(node), "no word for just this can be joined to the rest.")
    for relation in relations:
        yield Unexpressed(target.describe(relation), "the grammar cannot say this together with the rest.")
    if not nodes and not relations:
        reason = "no whole utterance says this and no more. A construction may need a role that it lacks."
        yield Unexpressed(write_graph(target.graph), reason)
