"""Prices from the tables of counts that a learned grammar has."""

from collections.abc import Hashable
from copy import copy

from asp import tuning
from asp.costs.contexts import evidence
from asp.costs.prices import PER_NAT, SKIP, UNCOUNTED, Prices, WrittenPrices, price
from asp.costs.statistics import ADDED, EVERYTHING, HEADED, USES, Group, Sums, ending_of, groups_of
from asp.cueing.constructions import Source, entry_of
from asp.cueing.heard_values import HeardValues
from asp.cueing.words import Word
from asp.repertoire import Repertoire
from grammar.compiling.entries import Entry, Slot
from grammar.model.usage import ALONE, FRAGMENTS, FULL_TRUST, PASSED, SKIPPED, Table
from grammar.model.utterance import Token

MOST_CONSTRUCTIONS = 4  # on one head; more than this cost only their own price

_MOST_REMEMBERED = 200_000  # prices
_LEAST = 1e-4


def prices_for(repertoire: Repertoire, tokens: tuple[Token, ...]) -> Prices:
    usage = repertoire.grammar.usage
    if not usage.trust and not usage.cues:
        return WrittenPrices(repertoire)
    return LearnedPrices(repertoire, tokens) if usage.utterances or usage.tables else Prices(repertoire)


class LearnedPrices(Prices):
    """The probability of the utterance with its analysis, as if a speaker had chosen from the top down:
    a head for each fragment, the constructions around each head, and a head for each of their other slots.
    """

    def __init__(self, repertoire: Repertoire, tokens: tuple[Token, ...]) -> None:
        super().__init__(repertoire)
        self.trust = FULL_TRUST
        self._context = [round(-PER_NAT * evidence(self.usage, tokens, at)) for at in range(len(tokens))]
        self.statistics = statistics = repertoire.statistics
        self.raw, self.damped, self.types = statistics.raw, statistics.damped, statistics.types
        self._known = statistics.prices
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        self._tokens = self.raw[USES, EVERYTHING] + self.raw[SKIPPED, EVERYTHING]

    def trusted(self, trust: int) -> Prices:
        scaled = copy(self)
        scaled.trust = trust
        return scaled

    def context(self, position: int, is_meant: bool) -> int:
        """For going against what its neighbours say of whether the word here means anything."""
        doubt = self._context[position] if position < len(self._context) else 0
        return self.weigh(max(doubt if is_meant else -doubt, 0))

    def weigh(self, amount: int) -> int:
        """Beside cues, counts have only so much say."""
        return (amount * self.trust + FULL_TRUST // 2) // FULL_TRUST

    def surcharge(self, amount: int) -> int:
        return self.weigh(amount)

    def least_for_incomplete(self) -> int:
        return 0

    def word(self, word: Word) -> int:
        """Its slot pays for a stretch as for one new word. The rest of its spelling is paid here."""
        if not word.is_stretch:
            return 0
        tallies = map(self.repertoire.derived(HeardValues).tally, word.token.form.split())
        chances = (each.inside / (self._tokens + 1) or tuning.NEW_SPELLING for each in tallies)
        spelling = max(sum(map(price, chances)) - price(tuning.NEW_SPELLING), 0)
        # No cue speaks for a slot that somebody wrote, and it should rather take a word than leave it.
        return self.weigh(spelling if self.repertoire.is_learned(word.entry) else spelling // 2)

    def construction(self, entry: Entry) -> int:
        return (
            self.weigh(UNCOUNTED) if self.repertoire.is_learned(entry) and not self._is_counted(entry) else 0
        )

    def reward(self, entry: Entry, slot: Slot) -> int:
        """A construction that somebody wrote is used where it fits, until it has often been cued in vain.

        Each constituent but one earns this, so all complete analyses by such constructions earn the same.
        """
        if self.repertoire.is_learned(entry) or slot is (entry.head or (*entry.required, *entry.slots)[0]):
            return 0
        used = self.usage.used[entry.name] + 1
        return SKIP * used // (used + self.usage.unused[entry.name])

    def _is_counted(self, entry: Entry) -> bool:
        return bool(self.usage.used[entry.name] or self.usage.unused[entry.name])

    def seat(self, entry: Entry, slot: Slot, source: Source) -> int:
        if (key := (slot, _identity(source))) not in self._known:
            self._known[key] = self._seat(entry, slot, source)
        # The counts know only that such a link is rare, which the cues know too. So they have even less say.
        places_no_word = entry.loose and all(each is slot or each.declared.shared for each in entry.slots)
        return self.weigh(self.weigh(self._known[key]) if places_no_word else self._known[key])

    def _seat(self, entry: Entry, slot: Slot, source: Source) -> int:
        table = (entry.name, slot.name)
        if entry.loose and len(entry.slots) == 1 and self._is_counted(entry):
            return self._wordless(table, source)
        if slot is entry.head:
            return price(self._construction_given_head(table, source)) if self._is_counted(entry) else 0
        is_fixed = slot.literals or any(
            filler.constructions == (entry_of(source).name,) for filler in slot.fillers
        )
        return 0 if is_fixed else price(self._filler(table, source))

    def _wordless(self, table: Table, source: Source) -> int:
        """A construction that takes up no word is priced by its odds, or nothing would ever speak for it."""
        everything, word_class, _, own = groups_of(entry_of(source))
        groups, rate = (everything, word_class, _ending(source), own), _LEAST
        for taken, uses in zip(_apart(self.raw, table, groups), _apart(self.raw, USES, groups), strict=True):
            rate = min((taken + rate) / (uses + 1), 1 - _LEAST)
        return price(rate / (1 - rate))

    def gap(self, entry: Entry, slot: Slot) -> int:
        """The price of a movable slot's being a gap. Its table counts only the fillers that stood in it."""
        if slot.literals:
            return 0
        used = self.usage.used[entry.name]
        gaps = max(used - self.raw[(entry.name, slot.name), EVERYTHING], 0)
        return self.weigh(price((gaps + 0.5) / (used + 1)))

    def fragment(self, source: Source) -> int:
        if (key := (FRAGMENTS, _identity(source))) not in self._known:
            self._known[key] = price(self._filler(FRAGMENTS, source))
        return self.weigh(self._known[key])

    def valence(self, source: Source) -> tuple[int, int, int]:
        """The prices of heading no construction, a first one, and each further one."""
        if (key := (ALONE, _identity(source))) not in self._known:
            self._known[key] = self._valence(source)
        alone, first, further = map(self.weigh, self._known[key])
        return alone, first, further

    def _valence(self, source: Source) -> tuple[int, int, int]:
        groups = groups_of(entry_of(source))
        alone, more = 0.5, 0.3
        for uses, lone, headed, added in zip(
            *(_apart(self.raw, event, groups) for event in (USES, ALONE, HEADED, ADDED)), strict=True
        ):
            lone, headed = min(lone + added, uses), max(headed - added, 0)
            alone = (lone + tuning.GROUP_PRIOR * alone) / (uses + tuning.GROUP_PRIOR)
            more = (max(headed - (uses - lone), 0) + tuning.GROUP_PRIOR * more) / (
                headed + tuning.GROUP_PRIOR
            )
        alone, more = min(max(alone, _LEAST), 1 - _LEAST), min(max(more, _LEAST), 0.9)
        return price(alone), price((1 - alone) * (1 - more)), price(more)

    def skip(self, token: Token) -> int:
        skips, kinds = self.raw[SKIPPED, EVERYTHING], self.types[SKIPPED, EVERYTHING] + 1
        entries = self.repertoire.words.get(token.form, ())
        unseen = self._unigram(token.form, sum(self.raw[USES, ("word", entry.name)] for entry in entries))
        if entries:  # in tidy data, no word that has a meaning is ever skipped
            unseen *= (self.repertoire.skipped_words() + tuning.NEVER_SEEN) / kinds
        this_one = (self.statistics.count(SKIPPED, token.form) + kinds * unseen) / (skips + kinds)
        return self.weigh(price((skips + 1) / (self._tokens + 2) * this_one))

    def extra_fragment(self) -> int:
        fragments = self.raw[FRAGMENTS, EVERYTHING]
        return self.weigh(
            price((max(fragments - self.usage.utterances, 0) + tuning.NEVER_SEEN) / (fragments + 1))
        )

    def no_fragment(self) -> int:
        """An utterance that means nothing is far rarer than one that says two things."""
        silent = max(self.usage.utterances - self.raw[FRAGMENTS, EVERYTHING], 0)
        return max(self.weigh(price((silent + 0.5) / (self.usage.utterances + 1))), self.extra_fragment())

    def _construction_given_head(self, table: Table, source: Source) -> float:
        """From all other words, through the head's class and the other words for its concept, to the head."""
        groups, name = groups_of(entry_of(source)), table[0]
        rewarded = (self.usage.used[name] + 1) / (self.usage.used[name] + self.usage.unused[name] + 1)
        chance = rewarded / (len(self.statistics.head_tables) + 1)
        counts, totals = _apart(self.damped, table, groups), _apart(self.damped, HEADED, groups)
        counts[-1], totals[-1] = self.raw[table, groups[-1]], self.raw[HEADED, groups[-1]]
        levels = zip(groups, counts, totals, _apart(self.types, HEADED, groups), strict=True)
        for (level, _), count, total, kinds in levels:
            if level == "concept":
                chance = min(chance * self._affinity(table, groups), 1)
            prior = tuning.GROUP_PRIOR + tuning.NOVELTY * kinds
            chance = (count + prior * chance) / (total + prior) * _shortfall(count, total * chance)
            if level == "concept":  # the concept's other words may be inflected otherwise
                chance = min(chance * self._inflection(table, source), 1)
        return chance

    def _affinity(self, table: Table, groups: tuple[Group, ...]) -> float:
        """How much more than its class a concept is given to these roles, in any construction."""
        _, word_class, concept, _ = groups
        ratio = 1.0
        for role in self.statistics.roles.get(table, ()):
            usual = (self.damped[role, word_class] + 0.5) / (self.damped[HEADED, word_class] + 1)
            ratio *= (self.raw[role, concept] / usual + tuning.AFFINITY_PRIOR) / (
                self.raw[HEADED, concept] + tuning.AFFINITY_PRIOR
            )
        return ratio

    def _inflection(self, table: Table, source: Source) -> float:
        """How much more than their class the words with this ending are given to the construction."""
        word_class, ending = groups_of(entry_of(source))[1], _ending(source)
        expected = (
            self.damped[HEADED, ending]
            * self.damped[table, word_class]
            / (self.damped[HEADED, word_class] + 1)
        )
        return (self.damped[table, ending] + tuning.ENDING_PRIOR) / (expected + tuning.ENDING_PRIOR)

    def passing(self, token: Token) -> tuple[int, int]:
        passes, skips = self.raw[PASSED, EVERYTHING], self.raw[SKIPPED, EVERYTHING]
        if not passes:
            return 0, 0
        counts = (self.statistics.count(table, token.form) for table in (PASSED, SKIPPED))
        inside = (next(counts) + tuning.GROUP_PRIOR * passes / (skips + 1)) / (
            next(counts) + tuning.GROUP_PRIOR
        )
        return self.weigh(price(1 - inside)), self.weigh(price(inside))

    def _filler(self, table: Table, source: Source) -> float:
        """From the word's share of its class, through all slots for the same role, to this slot."""
        _, word_class, _, own = groups_of(entry_of(source))
        form = source.token.form if isinstance(source, Word) else ""
        novelty = self.types[USES, word_class] / 4 + 1
        unigram = self._unigram(form, self.raw[USES, own])
        chance = (self.damped[USES, own] + novelty * unigram) / (self.damped[USES, word_class] + novelty)
        chance *= (self.damped[table, word_class] + 0.5) / (self.damped[table, EVERYTHING] + 1)
        for counts, event in ((self.damped, self.statistics.peers.get(table)), (self.raw, table)):
            kinds = self.types[event, EVERYTHING]
            prior = tuning.GROUP_PRIOR + tuning.NOVELTY * kinds
            seen = max(counts[event, own] - tuning.SEAT_DISCOUNT, 0)
            total, expected = counts[event, EVERYTHING], chance
            chance = (seen + (prior + tuning.SEAT_DISCOUNT * kinds) * chance) / (total + prior)
            pooled = (
                self.statistics.pools[table][1]
                if event is table and table in self.statistics.pools
                else event
            )
            chance *= _shortfall(counts[pooled, own], counts[pooled, EVERYTHING] * expected)
        return chance

    def _unigram(self, form: str, uses: int) -> float:
        heard = uses + self.statistics.count(SKIPPED, form)
        return heard / (self._tokens + 1) if heard else tuning.NEW_SPELLING


def _ending(source: Source) -> Group:
    if isinstance(source, Word):
        return ending_of(source.entry, source.token.form, source.guess)
    return ending_of(source)


def _shortfall(count: float, expected: float) -> float:
    """Never to have met what should have been met many times says more than smoothing would make of it."""
    return 1 if count else tuning.SHORTFALL_PRIOR / (expected + tuning.SHORTFALL_PRIOR)


def _identity(source: Source) -> Hashable:
    """All that a head's prices depend on. A guess's entry is made anew for each utterance."""
    if isinstance(source, Word):
        return source.entry.name, source.guess, source.token.form
    return source.name


def _apart(counts: Sums, event: Hashable, groups: tuple[Group, ...]) -> list[int]:
    """Each group's count without that of the next narrower one, so that no evidence is weighed twice."""
    sums = [counts[event, group] for group in groups]
    return [max(wide - narrow, 0) for wide, narrow in zip(sums, [*sums[1:], 0], strict=True)]
