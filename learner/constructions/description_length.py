"""Description length, in bits: the prior (the size of the grammar) plus the likelihood (the data, given it).

The data is coded as the analyser prices it. Each head picks the constructions around it, each other slot
picks a word, and the rest is skipped. Each choice is coded adaptively, which is the same as integrating
over its probabilities, so a table of counts pays for itself and needs no separate charge.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import lgamma, log, log2, pi

from asp.costs.statistics import EVERYTHING, HEADED, USES, Group
from grammar.model.usage import ALONE, FRAGMENTS, SKIPPED
from learner.constructions import tuning
from learner.constructions.knowledge.patterns import Pattern, Reach
from learner.constructions.knowledge.store import Knowledge

UNEXPLAINED_LINK = 25  # bits to spell out a binding that no construction accounts for
ITEM_BASED = (
    tuning.CONSTRUCTION_BITS + tuning.CONSTITUENT_BITS + tuning.NAMED_WORD_BITS
)  # it inherits all else
_CONCENTRATIONS = (1, 10, 100)

Tables = Sequence[Counter[str]]


def size(pattern: Pattern) -> float:
    types = sum(
        tuning.NAMED_WORD_BITS if filler.words or filler.constructions else tuning.NAMED_GROUP_BITS
        for filler in pattern.fillers
    )
    links = sum(
        bool(bond.role) + len(bond.back) + len([*bond.added.things()] if bond.added else ())
        for bond in pattern.bonds
    )
    return (
        tuning.CONSTRUCTION_BITS
        + tuning.CONSTITUENT_BITS * len(pattern.fillers)
        + types
        + tuning.LINK_BITS * links
    )


def choice_bits(counts: Mapping[str, int], options: int) -> float:
    """The cost of a series of choices among equal options, at the best of a few degrees of evenness."""
    options = max(options, len(counts), 1)
    alike, total = Counter(counts.values()), sum(counts.values())

    def bits(concentration: float) -> float:
        each = concentration / options
        unseen = lgamma(each)
        chosen = sum([words * (lgamma(count + each) - unseen) for count, words in alike.items()])
        return (lgamma(total + concentration) - lgamma(concentration) - chosen) / log(2)

    return min(map(bits, (*_CONCENTRATIONS, options)))


def yes_or_no_bits(yes: int, no: int) -> float:
    yes, no = max(yes, 0), max(no, 0)
    return (lgamma(yes + no + 1) - lgamma(yes + 0.5) - lgamma(no + 0.5) + log(pi)) / log(2)


class DescriptionLength:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.statistics = knowledge.statistics

    def of(self, pattern: Pattern, tables: Tables, with_fillers: bool = True) -> float:
        """The bits that belong to one construction: its size, being chosen by its heads, and its fillers."""
        heads = tables[pattern.head]
        chosen = -(sum(map(lgamma, heads.values())) + (lgamma(len(heads)) if heads else 0)) / log(2)
        fillers = sum(
            choice_bits(tables[index], self.knowledge.options(pattern.fillers[index]))
            for index in (pattern.dependents if with_fillers else ())
        )
        filled = [tables[index].total() for index in pattern.dependents if pattern.reach is Reach.PHRASE]
        gaps = sum(yes_or_no_bits(heads.total() - count, count) for count in filled if count < heads.total())
        return size(pattern) + chosen + fillers + gaps

    def of_choosing(
        self, more_headed: Counter[str], more_alone: Counter[str], more_kinds: Counter[str]
    ) -> float:
        """The change in the bits that constructions share, if words headed more of them, stood alone more
        often, or headed more distinct ones. Each may be negative."""
        groups = self.statistics.groups
        change = 0.0
        by_class: dict[Group, list[int]] = defaultdict(lambda: [0, 0, 0])
        for word in dict.fromkeys((*more_headed, *more_kinds)):
            if more_headed[word] or more_alone[word]:
                change += self._word_bits(word, more_headed[word], more_alone[word]) - self._word_bits(word)
            for index, more in enumerate((more_headed, more_alone, more_kinds)):
                by_class[groups[word][1]][index] += more[word]
        return change + sum(
            self._class_bits(group, *more) - self._class_bits(group) for group, more in by_class.items()
        )

    def _word_bits(self, word: str, more_headed: int = 0, more_alone: int = 0) -> float:
        """For one word: whether it heads anything, and its share of choosing what."""
        raw, group = self.statistics.raw, ("word", word)
        alone = raw[ALONE, group] + more_alone
        return yes_or_no_bits(alone, raw[USES, group] - alone) + lgamma(
            raw[HEADED, group] + more_headed + 1
        ) / log(2)

    def _class_bits(
        self, group: Group, more_headed: int = 0, more_alone: int = 0, more_kinds: int = 0
    ) -> float:
        """For one class: whether its words head several constructions, and which are new to them."""
        raw = self.statistics.raw
        firsts = raw[USES, group] - raw[ALONE, group] - more_alone
        kinds = self.statistics.types[HEADED, group] + more_kinds
        return yes_or_no_bits(firsts, raw[HEADED, group] + more_headed - firsts) + lgamma(kinds + 1) / log(2)

    def of_skipping(self, form: str, fewer: int) -> float:
        """The change in bits if a form were skipped less often."""
        count, skips = self.statistics.count(SKIPPED, form), self.statistics.raw[SKIPPED, EVERYTHING]
        before = self._skip_bits(count) + self._skip_bits(self._tokens() - skips)
        return self._skip_bits(count - fewer) + self._skip_bits(self._tokens() - skips + fewer) - before

    def total(self) -> float:
        return self.of_constructions() + tuning.CUE_BITS * sum(
            map(len, self.knowledge.grammar.usage.cues.values())
        )

    def of_constructions(self) -> float:
        """Of the words, the patterns that are in use, and all that they have accounted for."""
        knowledge, usage = self.knowledge, self.knowledge.grammar.usage
        words = [name for name, construction in knowledge.grammar.constructions.items() if construction.forms]
        bits = tuning.ENTRY_BITS * len(words) + choice_bits(usage.tables.get(FRAGMENTS, {}), len(words))
        used = (name for name in knowledge.patterns if usage.used[name])
        bits += sum(self.of(knowledge.patterns[name], knowledge.tables(name)) for name in used)
        bits += sum(map(self._class_bits, sorted({groups[1] for groups in self.statistics.groups.values()})))
        bits += sum(map(self._word_bits, words))
        skipped = usage.tables.get(SKIPPED, Counter())
        return bits + sum(map(self._skip_bits, (*skipped.values(), self._tokens() - skipped.total())))

    def _tokens(self) -> int:
        return self.statistics.raw[USES, EVERYTHING] + self.statistics.raw[SKIPPED, EVERYTHING]

    def _skip_bits(self, count: int) -> float:
        return count * log2(self._tokens() / count) if count > 0 else 0
