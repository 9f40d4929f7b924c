"""Whose a function word is.

Most mark the link that passes over them, as "in" marks what is put where, and belong to that link's head.
But one that is better foretold by the word beside it, as "the" is by a noun, is that word's own.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from math import lgamma, log
from typing import NamedTuple

from learner.constructions import tuning
from learner.constructions.knowledge.memory import Episode, Head
from learner.constructions.knowledge.patterns import PREDICATE, VALUE
from learner.constructions.knowledge.store import Knowledge
from learner.constructions.parsing.frames import Frames, position

Side = int  # -1 before a word, and 1 after it
_Cell = tuple[Hashable, str]  # a group, and a word in it


class _IdleWords(NamedTuple):
    """Idle words in a row."""

    positions: range
    left: list[Head]  # the heads whose phrases end here, from the lowest up
    right: list[Head]  # ... and start here
    governor: Head  # whose phrase passes over it. At an edge, the highest.


class Markers:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.uses: Counter[_Cell] = Counter()  # by class and word
        self.taken: dict[tuple[str, Side], Counter[_Cell]] = {}  # of the forms that are a word's own
        self.usual: dict[tuple[str, Side, Hashable], float] = {}  # ... and their rates in each class
        self._function_words: set[str] = set()
        self._meaningful: set[str] = set()  # forms that mostly name something
        self.common: set[str] = set()
        self.enders: set[str] = set()  # punctuation that has ended an utterance
        # A saved grammar's constructions show whose its function words are.
        commonest: dict[str, tuple[int, Side]] = {}
        for name, pattern in knowledge.patterns.items():
            for index, form in enumerate(pattern.parts):
                is_nominal = not pattern.bonds and {"verb", PREDICATE}.isdisjoint(
                    pattern.fillers[pattern.head].classes
                )
                side = 0 if not is_nominal else 1 if index > pattern.head else -1
                if isinstance(form, str) and (used := knowledge.grammar.usage.used[name]):
                    commonest[form] = max(commonest.get(form, (0, 0)), (used, side))
        self._inherited = {form: side for form, (_, side) in commonest.items()}

    def learn(self, framed: Iterable[tuple[Episode, Frames]]) -> None:
        framed = list(framed)
        uses = Counter(head.name for _, frames in framed for head in frames.above)
        self.common = {
            word
            for word, count in uses.items()
            if count > max(uses.total() / tuning.PRONOUN, 2 * tuning.HABIT_PRIOR)
        }
        by_word, by_link, idle, heard = Counter[_Cell](), Counter[_Cell](), Counter[str](), Counter[str]()
        beside: dict[tuple[str, Side], list[tuple[_Cell, _Cell]]] = defaultdict(list)
        beyond: dict[tuple[str, Side], list[list[str]]] = defaultdict(list)  # the idle words further out
        for episode, frames in framed:
            assert episode.reading is not None
            forms, near = episode.utterance.forms, dict[tuple[Head, Side], list[str]]()
            self.enders.update(forms[episode.reading.length :])
            heard.update(forms)
            for run, left, right, _ in _runs(episode.reading.length, frames):
                idle.update(forms[at] for at in run)
                for side, chain in ((1, left), (-1, right)):
                    near |= {
                        (head, side): [forms[at] for at in run[::side]] for head in self._hosts(chain)[:1]
                    }
            for head, (above, bond) in frames.above.items():
                if self._class(head) != VALUE:
                    both = self._cell(head), ((bond.role, head.start < above.start), above.name)
                    by_word[both[0]] += 1
                    by_link[both[1]] += 1
                    for side in (-1, 1):
                        outward = near.get((head, side), [])
                        for form, further in {
                            each: at + 1 for at, each in enumerate(outward[: tuning.MARKER_REACH])
                        }.items():
                            beside[form, side].append(both)
                            beyond[form, side].append(outward[further : further + tuning.MARKER_REACH])
        least = max(heard.total() / tuning.FUNCTION_WORD, 2)
        common = {form for form, count in idle.items() if count >= max(least, heard[form] / 2)}
        self._meaningful = {
            form for form, count in heard.items() if 2 * idle[form] < count
        } - self._inherited.keys()
        self._function_words = common.union(self._inherited)
        words, links = _Foretelling(by_word), _Foretelling(by_link)
        self.uses, self.taken, self.usual = by_word, {}, {}
        for (form, side), cells in beside.items():
            own, linked = (Counter(each[which] for each in cells) for which in (0, 1))
            # What mostly comes with a word or two in one role, as "'m" does with "I", marks the role.
            commonest = Counter((word, link[0]) for word, link in cells).most_common(2)
            is_bound = sum(count for _, count in commonest) > tuning.MOSTLY * len(cells)
            # What comes with several roles marks none of them, even if it is too common to be foretold.
            roles = Counter(link[0] for _, link in cells)
            is_general = (
                max(roles.values()) <= tuning.ONE_ROLE * len(cells)
                and len(cells) > tuning.GENERAL * by_word.total()
            )
            margin = 0 if is_general else tuning.CLEARLY * len(cells)
            # In "a lot of milk", it belongs with the further word, whether or not the scene has that.
            is_bound |= sum(not common.issuperset(each) for each in beyond[form, side]) > tuning.MOSTLY * len(
                cells
            )
            if not is_bound and words.fit(own) > links.fit(linked) + margin:
                self.taken[form, side] = own
                self.usual |= {(form, side, name): rate for name, rate in words.rates(own).items()}

    def attach(self, episode: Episode, frames: Frames) -> None:
        """Put the function words into the frames."""
        assert episode.reading is not None
        forms = episode.utterance.forms
        for run, left, right, governor in _runs(episode.reading.length, frames):
            free, hosts = [at for at in run if forms[at] not in self.enders], dict[int, Head]()
            for side, chain in ((-1, right), (1, left)):
                # A word's own marker brings along whatever stands between the two.
                inward = (free[-tuning.MARKER_REACH - 1 :] if side < 0 else free[: tuning.MARKER_REACH + 1])[
                    ::-side
                ]
                for number, at in enumerate(inward):
                    if host := self._host(forms[at], side, chain):
                        hosts |= dict.fromkeys(inward[number:], host)
                        break
                free = [at for at in free if at not in hosts]
            if run.start == 0 or run.stop == episode.reading.length:
                free = self._at_an_edge(forms, free[:: 1 if run.start else -1])
            hosts |= {
                at: governor
                for at in free
                if not self._is_own(forms[at]) and forms[at] not in self._meaningful
            }
            for at, host in sorted(hosts.items()):
                host.markers += (at,)
                frames.items[host].append((forms[at], Head("", at, at + 1, literal=True)))
                frames.items[host].sort(key=position)

    def _at_an_edge(self, forms: tuple[str, ...], outward: list[int]) -> list[int]:
        """A word such as "on" belongs with the content words further out, even if those mean nothing."""
        for number, at in enumerate(outward):
            if self._is_own(forms[at]) or (self._function_words and forms[at] not in self._function_words):
                return outward[: max(number - 1, 0)]
        return outward

    def _host(self, form: str, side: Side, chain: list[Head]) -> Head | None:
        """The nearest word, unless it never takes the form, or a head above it is as much in the habit."""
        if not self._is_own(form, side):
            return None
        host = None
        for head in self._hosts(chain):
            cell = self._cell(head)
            usual = self.usual.get((form, side, cell[0]), 0)
            rate = (self.taken.get((form, side), Counter())[cell] + tuning.HABIT_PRIOR * usual) / (
                self.uses[cell] + tuning.HABIT_PRIOR
            )
            if rate < tuning.SELDOM * usual or (
                host and (rate <= usual or self._class(head) != self._class(host))
            ):
                break
            host = head
        return host

    def _is_own(self, form: str, *sides: Side) -> bool:
        if form in self._inherited:
            return self._inherited[form] in (sides or (-1, 1))
        return any((form, side) in self.taken for side in sides or (-1, 1))

    def _hosts(self, chain: list[Head]) -> list[Head]:
        return [head for head in chain if self._class(head) != VALUE]

    def _cell(self, head: Head) -> _Cell:
        return (self._class(head), head.name in self.common), head.name

    def _class(self, head: Head) -> str:
        return self.knowledge.statistics.groups[head.name][1][1]


class _Foretelling:
    """How well a word, with its group behind it, foretells whether some form is there."""

    def __init__(self, uses: Counter[_Cell]) -> None:
        self.uses = uses
        self.sizes: dict[Hashable, Counter[int]] = defaultdict(Counter)  # by group: words, by their uses
        for (group, _), count in uses.items():
            self.sizes[group][count] += 1
        self.totals = {
            group: sum(size * words for size, words in own.items()) for group, own in self.sizes.items()
        }

    def rates(self, found: Counter[_Cell]) -> dict[Hashable, float]:
        by_group = Counter(group for group, _ in found.elements())
        return {group: count / (self.totals[group] + 1) for group, count in by_group.items()}

    def fit(self, found: Counter[_Cell]) -> float:
        """The log probability of just these occurrences."""
        rates = self.rates(found)
        total = sum(
            words * _beta_binomial(0, size, rate)
            for group, rate in rates.items()
            for size, words in self.sizes[group].items()
        )
        total -= sum(log(uses + 1) for uses in self.totals.values()) / 2  # for estimating each group's rate
        for cell, count in found.items():
            uses, rate = self.uses[cell], rates[cell[0]]
            total += _beta_binomial(count, uses, rate) - _beta_binomial(0, uses, rate)
        return total


def _beta_binomial(hits: int, tries: int, rate: float) -> float:
    yes, no = tuning.HABIT_PRIOR * rate, tuning.HABIT_PRIOR * (1 - rate)
    return (
        lgamma(hits + yes)
        - lgamma(yes)
        + lgamma(tries - hits + no)
        - lgamma(no)
        - lgamma(tries + tuning.HABIT_PRIOR)
        + lgamma(tuning.HABIT_PRIOR)
    )


def _runs(length: int, frames: Frames) -> Iterator[_IdleWords]:
    heard: list[Head | None] = [head for head in frames.heads.values() if head.start < length]
    for before, after in pairwise([None, *heard, None] if heard else []):
        if positions := range(before.end if before else 0, after.start if after else length):
            (left, over_left), (right, over_right) = _chain(frames, before, -1), _chain(frames, after, 0)
            yield _IdleWords(positions, left, right, over_right or over_left or (right or left)[-1])


def _chain(frames: Frames, word: Head | None, edge: int) -> tuple[list[Head], Head | None]:
    """The heads whose phrases have the word at this edge, and the first one whose phrase goes on past it."""
    chain: list[Head] = []
    while (
        word and [head for _, head in frames.items[word] if not head.literal][edge] is (chain or [word])[-1]
    ):
        chain.append(word)
        word = frames.above[word][0] if word in frames.above else None
    return chain, word
