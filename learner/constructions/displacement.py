"""Displacement: one account of a phrase that stands away from its slot, in place of one construction a gap.

The clause keeps its ordinary construction, whose slots become movable, and a filler construction joins
it to the extraposed phrase. Any filler then goes with any gap, at any depth.
"""

from collections import Counter, defaultdict
from dataclasses import replace

from grammar.model import Filler
from learner.constructions.composition import LEAST_TOGETHER
from learner.constructions.description_length import choice_bits, size
from learner.constructions.displaced import Case, Gap, fills_from_above, find_cases
from learner.constructions.knowledge import Knowledge
from learner.constructions.memory import Episode, Use
from learner.constructions.patterns import Pattern


def displace(knowledge: Knowledge) -> list[Episode]:
    """Reanalyse with gaps, if that shortens the description. Return the episodes left with no analysis."""
    erased: list[Episode] = []
    found = find_cases(knowledge)
    support = Counter(case.pattern for case in found)
    cases = [case for case in found if support[case.pattern] >= LEAST_TOGETHER]
    patterns = knowledge.patterns
    gaps = [Gap(name, index) for name, pattern in patterns.items() for index in sorted(pattern.movable)]
    if cases and (saving := _saving(knowledge, cases)) > 0:
        gaps += dict.fromkeys(case.gap for case in cases)
        sources = _reanalyse(knowledge, cases)
        shares = Counter(case.pattern for case in cases)
        for name, replaced in sources.items():
            knowledge.log("merge", name, tuple(replaced), saving * shares[patterns[name]] / len(cases))
        erased = _drop_replaced(knowledge, {name for replaced in sources.values() for name in replaced})
    _make_movable(knowledge, gaps)
    for name, pattern in list(patterns.items()):
        if len(pattern.extraposed) == 1 and pattern.head not in pattern.extraposed:
            _share_markers(knowledge, name)
    return erased


def _old_uses(case: Case) -> list[Use]:
    return [*case.clause.uses, *filter(None, [case.old_join, case.stray and case.stray[1]])]


def _saving(knowledge: Knowledge, cases: list[Case]) -> float:
    """In the grammar's size, and in what each concept must learn of the constructions that it heads."""
    patterns, groups, used = knowledge.patterns, knowledge.statistics.groups, knowledge.grammar.usage.used
    before: dict[object, Counter[str]] = defaultdict(Counter)
    for name, pattern in patterns.items():
        for word, count in knowledge.tables(name)[pattern.head].items():
            before[groups[word][2]][name] += count
    after = defaultdict(Counter, {concept: counts.copy() for concept, counts in before.items()})
    joins = {pattern: knowledge.find(pattern) for pattern in dict.fromkeys(case.pattern for case in cases)}
    numbers = {pattern: name or str(number) for number, (pattern, name) in enumerate(joins.items())}
    gaps: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        clause = after[groups[case.clause.name][2]]
        clause.subtract(use.construction for use in case.clause.uses)
        clause[case.gap.construction] += 1
        if case.old_join:
            after[groups[case.filler.name][2]].update(
                {case.old_join.construction: -1, numbers[case.pattern]: 1}
            )
        # A filler that is not the head has no word to choose its construction, so the gap does.
        gaps[case.gap.construction][f"{case.gap.place} {'' if case.old_join else numbers[case.pattern]}"] += 1

    replaced = Counter(use.construction for case in cases for use in _old_uses(case))
    emptied = (name for name, count in replaced.items() if count == len(knowledge.memory.uses[name]))
    bits = sum(size(patterns[name]) for name in emptied if name not in gaps)
    bits -= sum(size(pattern) for pattern, name in joins.items() if not name)
    bits += sum(
        choice_bits(before[each], len(patterns)) - choice_bits(+after[each], len(patterns)) for each in after
    )
    for name, counts in gaps.items():
        counts["none"] = used[name] - replaced[name]
        bits -= choice_bits(+counts, len(patterns[name].dependents) * len(joins) + 1)
    return bits


def _reanalyse(knowledge: Knowledge, cases: list[Case]) -> dict[str, dict[str, None]]:
    """Return each filler construction, with the constructions whose uses it took over."""
    sources: dict[str, dict[str, None]] = defaultdict(dict)
    for case in cases:
        name = knowledge.incorporate(case.pattern, case.episode.utterance.text)
        sources[name] |= dict.fromkeys(use.construction for use in _old_uses(case))
        join = Use(name, list(zip(knowledge.slot_names(name), case.joined, strict=True)))
        slots = list(knowledge.slot_names(case.gap.construction))
        del slots[case.gap.place]
        changes = {case.clause: [Use(case.gap.construction, list(zip(slots, case.inside, strict=True)))]}
        if case.old_join:
            changes[case.filler] = [join if use is case.old_join else use for use in case.filler.uses]
        else:
            changes[case.clause].append(join)
        if case.stray:
            head, stray = case.stray
            changes[head] = [use for use in changes.get(head, head.uses) if use is not stray]
        for head, uses in changes.items():
            knowledge.memory.count_uses(head, case.episode, -1)
            head.uses = uses
            knowledge.memory.count_uses(head, case.episode, 1)
    return sources


def _drop_replaced(knowledge: Knowledge, replaced: set[str]) -> list[Episode]:
    """Drop what is now hardly used, unless it is a small construction that says something else."""
    patterns, uses = knowledge.patterns, knowledge.memory.uses
    plain = {name: pattern for name, pattern in patterns.items() if not pattern.extraposed}
    spare = [name for name in plain if len(uses[name]) < LEAST_TOGETHER and name not in knowledge.given]
    markers = {filler for name, pattern in plain.items() if name not in spare for filler in pattern.fillers}
    joins = {filler for pattern in patterns.values() if pattern.extraposed for filler in pattern.fillers}

    def is_outdated(name: str) -> bool:
        joins_too = any(filler.words and filler in joins - markers for filler in plain[name].fillers)
        return joins_too or fills_from_above(plain[name]) or name in replaced - knowledge.kept

    return knowledge.drop_with_analyses(list(filter(is_outdated, spare)))


def _make_movable(knowledge: Knowledge, gaps: list[Gap]) -> None:
    """A gap is a fact about a kind of head and a kind of phrase, whatever the construction or the role."""
    patterns = knowledge.patterns
    examples = [(patterns[name], index) for name, index in gaps if name in patterns]
    kinds = {(pattern.fillers[pattern.head], pattern.fillers[index]) for pattern, index in examples}
    for name, pattern in list(patterns.items()):
        if knowledge.grammar.usage.used[name] and not pattern.extraposed:
            head = pattern.fillers[pattern.head]
            knowledge.let_move(
                name, {at for at in pattern.dependents if (head, pattern.fillers[at]) in kinds}
            )


def _share_markers(knowledge: Knowledge, name: str) -> None:
    """Guess that a clause with a marker of its own may put that in the place of the filler's marker.

    From "what did she eat" and "she was given it" comes "what was she given". No example supports the
    guess, so it has no counts, and serves only where nothing else fits.
    """
    pattern = knowledge.patterns[name]
    if len(pattern.fillers) != 3 or not pattern.fillers[1].words:
        return
    side = 1 if pattern.head == 0 else -1
    forms: set[str] = set()
    for clause_name, clause in list(knowledge.patterns.items()):
        beside = clause.head + side
        if beside + side in clause.movable and clause.fillers[beside].words:
            forms.update(clause.fillers[beside].words)
            knowledge.let_move(clause_name, {beside})
    fillers = [pattern.fillers[0], Filler(words=tuple(sorted(forms))), pattern.fillers[2]]
    guess: Pattern = replace(pattern.with_fillers(fillers), extraposed=pattern.extraposed | {1})
    if forms and not knowledge.find(guess):
        made = knowledge.incorporate(guess, None)
        knowledge.kept.add(made)
        knowledge.log("hypothesis", made, (name,), -size(guess))
