"""Displacement: one account of a phrase that stands away from its slot, in place of one construction a gap.

The clause keeps its ordinary construction, whose slots become movable, and a filler construction joins
it to the extraposed phrase. Any filler then goes with any gap, at any depth.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from grammar.model import Filler
from learner.constructions.composition import LEAST_TOGETHER
from learner.constructions.description_length import choice_bits, size
from learner.constructions.displaced import Case, Gap, fills_from_above, find_cases
from learner.constructions.knowledge import Knowledge
from learner.constructions.memory import Episode, Head, Use
from learner.constructions.patterns import Pattern

_Choices = dict[tuple[str, object], Counter[str]]  # what each concept headed, and what filled each slot


def displace(knowledge: Knowledge) -> list[Episode]:
    """Reanalyse with gaps, if that shortens the description. Return the episodes left with no analysis."""
    if "displacement" in knowledge.without:
        return []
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


def _old_uses(case: Case) -> list[tuple[Head, Use]]:
    join = (case.filler, case.old_join) if case.old_join else None
    return [*((case.clause, use) for use in case.clause.uses), *filter(None, [join, case.stray])]


def _saving(knowledge: Knowledge, cases: list[Case]) -> float:
    """In the grammar's size, and in the remembered analyses' choices of constructions, words and gaps."""
    patterns, uses, groups = knowledge.patterns, knowledge.memory.uses, knowledge.statistics.groups
    joins = {pattern: knowledge.find(pattern) for pattern in dict.fromkeys(case.pattern for case in cases)}
    names = {pattern: name or str(number) for number, (pattern, name) in enumerate(joins.items())}
    change: _Choices = defaultdict(Counter)
    before: _Choices = defaultdict(Counter)

    def tally(
        choices: _Choices, name: str, head: Head, parts: Iterable[tuple[object, Head]], by: int
    ) -> None:
        for slot, part in parts:
            if part is head:
                choices["concept", groups[head.name][2]][name] += by
            elif not part.literal:
                choices["slot", (name, slot)][part.name] += by

    for head in (head for episode in knowledge.memory.episodes for head in episode.heads):
        for use in head.uses:
            tally(before, use.construction, head, use.parts, 1)
    gaps: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        for head, use in _old_uses(case):
            tally(change, use.construction, head, use.parts, -1)
        tally(change, case.gap.construction, case.clause, _with_gap(knowledge, case).parts, 1)
        # A filler that is not the head has no word to choose its construction, so the gap does.
        joined = (each for each in enumerate(case.joined) if case.old_join or each[1] is not case.clause)
        tally(change, names[case.pattern], case.joined[case.pattern.head], joined, 1)
        gaps[case.gap.construction][f"{case.gap.place} {'' if case.old_join else names[case.pattern]}"] += 1

    replaced = Counter(use.construction for case in cases for _, use in _old_uses(case))
    emptied = (name for name, count in replaced.items() if count == len(uses[name]) and name not in gaps)
    bits = sum(size(patterns[name]) for name in emptied)
    bits -= sum(size(pattern) for pattern, name in joins.items() if not name)
    for key, counts in change.items():
        options = len(patterns if key[0] == "concept" else knowledge.grammar.constructions)
        bits += choice_bits(before[key], options) - choice_bits(before[key] + counts, options)
    for name, counts in gaps.items():
        counts["none"] = len(uses[name]) - replaced[name]
        bits -= choice_bits(+counts, len(patterns[name].dependents) * len(joins) + 1)
    return bits


def _with_gap(knowledge: Knowledge, case: Case) -> Use:
    slots = list(knowledge.slot_names(case.gap.construction))
    del slots[case.gap.place]
    return Use(case.gap.construction, list(zip(slots, case.inside, strict=True)))


def _reanalyse(knowledge: Knowledge, cases: list[Case]) -> dict[str, dict[str, None]]:
    """Return each filler construction, with the constructions whose uses it took over."""
    sources: dict[str, dict[str, None]] = defaultdict(dict)
    for case in cases:
        name = knowledge.incorporate(case.pattern, case.episode.utterance.text)
        sources[name] |= dict.fromkeys(use.construction for _, use in _old_uses(case))
        join = Use(name, list(zip(knowledge.slot_names(name), case.joined, strict=True)))
        changes = {case.clause: [_with_gap(knowledge, case)]}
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
        # Counts from episodes that are no longer remembered would keep a replaced construction cheap.
        is_replaced = name in replaced and (
            name not in knowledge.kept or knowledge.grammar.usage.used[name] > 0
        )
        return joins_too or fills_from_above(plain[name]) or is_replaced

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
