"""What is wrong where an analysis breaks a rule: the values that clash, or the words out of place."""

from collections.abc import Iterator
from itertools import combinations

from asp.constraints.conditions import failures, is_filled
from asp.diagnosis.faults import AcrossTheBoard, Requirement, wanted
from asp.results.constructs import Construct
from asp.results.meaning import Unified, spelt
from grammar.model.constraints import Check, Differ, Identify, Order, Path, Restrict
from grammar.model.feature_structures import CONSTANT, FEATURES, MEANING, Steps
from grammar.model.hierarchy import Rule
from grammar.model.ontology import Values
from grammar.model.utterance import Utterance
from grammar.notation.cxg.writer import write_constraint

_IN_A_CONJUNCT = "in one conjunct, "


def quoted(construct: Construct, utterance: Utterance) -> str:
    return '"' + " ".join(token.written for token in utterance.tokens[construct.start : construct.end]) + '"'


def clash(rule: Rule, construct: Construct, unified: Unified, utterance: Utterance) -> str:
    """`unified` is the analysis without the rules that it breaks."""
    if isinstance(rule, Requirement):
        return _unmet(rule, construct, utterance)
    if isinstance(rule, AcrossTheBoard):
        return rule.text
    if isinstance(rule.constraint, Check | Differ):
        found = _failed(rule, construct, unified)
    elif isinstance(rule.constraint, Order):
        found = _disorders(rule.constraint, construct, utterance)
    elif rule.block == "frame":
        found = _in_frames(rule, unified)
    else:
        found = _in_construct(rule, construct, unified)
    return next(found, f"{rule.text} cannot hold")


def _unmet(rule: Requirement, construct: Construct, utterance: Utterance) -> str:
    name = rule.slot.name
    for slot, part in construct.parts:
        if slot.name == name:
            kind = "" if part.word and part.word.literal else f" ({part.name})"
            return f"{name} must be {wanted(rule.slot)}, but is {quoted(part, utterance)}{kind}"
    return f"{name} ({wanted(rule.slot)}) is missing"


def _disorders(order: Order, construct: Construct, utterance: Utterance) -> Iterator[str]:
    chain = order.constituents
    heard = [(slot.name, part) for slot, part in construct.parts if slot.name in chain]
    named = [(chain.index(name), f"{name} {quoted(part, utterance)}") for name, part in heard]
    for (rank, first), (next_rank, second) in combinations(named, 2):
        if next_rank < rank:
            yield f"{second} must come before {first}"
    for at in range(1, len(heard)):
        is_tight = "before" not in order.links[named[at - 1][0] : named[at][0]]
        if is_tight and heard[at - 1][1].end < heard[at][1].start:
            yield f"{named[at - 1][1]} must come right before {named[at][1]}"


def _failed(rule: Rule, construct: Construct, unified: Unified) -> Iterator[str]:
    condition = rule.constraint
    names = [_written(path, rule) for path in condition.paths]
    for node, *_ in failures(rule, construct, unified):
        actual = spelt(unified.structure.values(node)) or "filled"
        if not isinstance(condition, Check):
            yield f"{names[0]} must differ from {names[1]}, but both are {actual}"
        elif condition.negated:
            yield f"{names[0]} must not be {spelt(condition.values) or 'filled'}, but is {actual}"
        else:
            but = f"is {actual}" if is_filled(node, unified) else "nothing fills it"
            yield f"{names[0]} must already be {spelt(condition.values) or 'filled'}, but {but}"


def _in_construct(rule: Rule, construct: Construct, unified: Unified) -> Iterator[str]:
    structure, constraint = unified.structure, rule.constraint
    for owner in unified.owners(construct, rule):
        ends = [
            structure.walk(owner(path.owner), (FEATURES if path.features else MEANING, *path.roles))
            for path in constraint.paths
        ]
        for path in (path for path in constraint.paths if not path.features):
            for depth, role in enumerate(path.roles):
                holder = structure.values(structure.walk(owner(path.owner), (MEANING, *path.roles[:depth])))
                if _differ(holder, structure.ontology.bearers(role), unified):
                    name = _written(Path(path.owner, path.roles[:depth]), rule)
                    yield f"{name} is {spelt(holder)}, which has no role {role}"
        if isinstance(constraint, Restrict):
            yield from _misfits(rule, constraint, ends[0], unified)
        else:
            for roles, left, right in _differences(ends[0], ends[1], unified):
                names = [_written(path, rule, roles) for path in constraint.paths]
                yield f"{names[0]} is {spelt(left)}, {names[1]} is {spelt(right)}"
        # The rule may bring in a frame, and with it rules that clash further down.
        trial = structure.copy()
        trial.impose(rule, owner)  # the walks above made every node that `owner` gives
        for node in trial.clashes():
            claims = {spelt(claim.values): source for claim, source in trial.claims[node].items()}
            wishes = " and ".join(f"{values} ({source.name})" for values, source in claims.items())
            yield f"under {rule.text}, one slot would be {wishes}"


def _in_frames(rule: Rule, unified: Unified) -> Iterator[str]:
    structure, constraint = unified.structure, rule.constraint
    for node in structure.nodes():
        claimed = (claim.values[0] for claim in structure.claims[node] if len(claim.values) == 1)
        if isinstance(constraint, Restrict) and any(
            rule.owner in structure.ontology.ancestors(value) for value in claimed
        ):
            yield from _misfits(rule, constraint, structure.walk(node, constraint.path.roles), unified)


def _misfits(rule: Rule, constraint: Restrict, node: int, unified: Unified) -> Iterator[str]:
    structure = unified.structure
    allowed = structure.ontology.resolve(constraint.values)
    actual = structure.values(structure.walk(node, [CONSTANT] * structure.ontology.keeps_apart(allowed)))
    if _differ(actual, allowed, unified):
        yield f"{_written(constraint.path, rule)} is {spelt(actual)}, but must be {spelt(allowed)}"
    for whole, part in structure.conjuncts:
        if structure.find(whole) == structure.find(node):
            inner = _misfits(rule, constraint, part, unified)
            yield from (_IN_A_CONJUNCT + each.removeprefix(_IN_A_CONJUNCT) for each in inner)


def _differences(left: int, right: int, unified: Unified) -> Iterator[tuple[Steps, Values, Values]]:
    """The roles below two nodes at which their values clash, shallowest first."""
    structure = unified.structure
    waiting: list[tuple[Steps, int, int]] = [((), left, right)]
    seen = set()
    for roles, *nodes in waiting:
        left, right = map(structure.find, nodes)
        if (left, right) not in seen:
            seen.add((left, right))
            if _differ(structure.values(left), structure.values(right), unified):
                yield roles, structure.values(left), structure.values(right)
            for step in sorted(structure.steps[left].keys() & structure.steps[right].keys()):
                below = roles if step == CONSTANT else (*roles, step)
                waiting.append((below, structure.steps[left][step], structure.steps[right][step]))


def _differ(left: Values, right: Values, unified: Unified) -> bool:
    return bool(left and right) and not unified.structure.ontology.compatible(left, right)


def _written(path: Path, rule: Rule, further: Steps = ()) -> str:
    whole = Path(path.owner, (*path.roles, *further), path.features)
    return write_constraint(Identify(whole, Path()), rule.block).removesuffix(" <-> self")
