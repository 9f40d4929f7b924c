"""Entrenchment: an item-based construction stays under the general one for as long as its counts pay for it.

It pays if its word tells what the other slots will hold, as "put" does of what follows "in", or if the word
has all but taken its slot over, as "what" has before "are".
"""

from collections import Counter, defaultdict
from math import log2

from asp.costs.statistics import EVERYTHING, HEADED
from grammar.model.definitions import Filler
from learner.constructions import tuning
from learner.constructions.description_length import ITEM_BASED
from learner.constructions.knowledge.memory import Use
from learner.constructions.knowledge.patterns import Pattern, Reach
from learner.constructions.knowledge.store import Knowledge


def fold(knowledge: Knowledge) -> None:
    """Give each item's uses back to its parent, so that the other operators see them all together."""
    for pattern in list(knowledge.entrenched)[::-1]:
        name = knowledge.find(pattern)
        parent = name and parent_of(knowledge, name)
        if name and parent and knowledge.is_remembered(name) and name not in knowledge.kept:
            knowledge.absorb(name, parent)


def parent_of(knowledge: Knowledge, name: str) -> str | None:
    """The most specific other construction of its shape that applies wherever this one does."""
    patterns = knowledge.patterns
    alike = (each for each in knowledge.by_shape[patterns[name].shape] if each != name)
    wider = [each for each in alike if knowledge.includes(patterns[each], patterns[name])]
    return min(
        wider, key=lambda each: (sum(map(knowledge.options, patterns[each].fillers)), each), default=None
    )


def entrench(knowledge: Knowledge) -> None:
    """After `fold`: make the items that pay. Each keeps the date at which it began to."""
    earlier = knowledge.entrenched
    knowledge.entrenched = {pattern: since for pattern, since in earlier.items() if knowledge.find(pattern)}
    waiting = [] if "entrenchment" in knowledge.without else sorted(knowledge.patterns)
    for name in waiting:
        while found := _best_item(knowledge, name):
            saving, pattern, uses = found
            item = knowledge.incorporate(pattern, None, earlier.get(pattern))
            if pattern not in earlier:
                knowledge.log("entrenchment", item, (name,), saving)
            knowledge.entrenched[pattern] = earlier.get(pattern, knowledge.heard)
            with knowledge.statistics.at_once():
                _move(knowledge, uses, item)
            waiting.append(item)
    for pattern in earlier:
        if pattern not in knowledge.entrenched:
            knowledge.log("forgetting", pattern.title())


def _best_item(knowledge: Knowledge, name: str) -> tuple[float, Pattern, list[Use]] | None:
    pattern, uses = knowledge.patterns[name], list(knowledge.memory.uses[name])
    if pattern.reach is not Reach.PHRASE or not pattern.bonds or not all(map(knowledge.is_plain, uses)):
        return None
    tables, best = knowledge.tables(name), None
    for index, table in enumerate(tables):
        if pattern.fillers[index].constructions or max(table.values(), default=0) < tuning.ENTRENCHED_USES:
            continue
        by_word: dict[str, list[Use]] = defaultdict(list)
        for use in uses:
            by_word[use.parts[index][1].name].append(use)
        for word, own in by_word.items():
            item = pattern.with_filler(index, Filler(constructions=(word,)))
            if len(own) >= tuning.ENTRENCHED_USES and not knowledge.find(item):
                saving = _saving(knowledge, name, tables, index, own)
                best = (saving, item, own) if saving > (best[0] if best else 0) else best
    return best


def _saving(
    knowledge: Knowledge, name: str, tables: list[Counter[str]], fixed: int, uses: list[Use]
) -> float:
    pattern, raw = knowledge.patterns[name], knowledge.statistics.raw
    bits: float = -ITEM_BASED
    for index in (each for each in (pattern.head, *pattern.dependents) if each != fixed):
        seen, total = Counter[str](), tables[index].total()
        for number, use in enumerate(uses):
            word = use.parts[index][1].name
            usual = tables[index][word] / total
            bits += log2((seen[word] + tuning.ITEM_PRIOR * usual) / (number + tuning.ITEM_PRIOR) / usual)
            seen[word] += 1
    word, table = uses[0].parts[fixed][1].name, tables[fixed]
    if table[word] > tuning.TAKEN_OVER * table.total():
        role = (
            HEADED
            if fixed == pattern.head
            else knowledge.statistics.peers[name, knowledge.slot_names(name)[fixed]]
        )
        bits += len(uses) * log2(
            table[word] / table.total() * raw[role, EVERYTHING] / raw[role, ("word", word)]
        )
    return bits


def _move(knowledge: Knowledge, uses: list[Use], item: str) -> None:
    memory, head = knowledge.memory, knowledge.patterns[item].head
    for use in uses:
        episode = memory.uses[use.construction][use]
        memory.count_use(use, use.parts[head][1], episode, -1)
        use.construction = item
        use.parts = list(zip(knowledge.slot_names(item), (part for _, part in use.parts), strict=True))
        memory.count_use(use, use.parts[head][1], episode, 1)
