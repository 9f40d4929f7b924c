"""How a stem and its affixes are spelt together: `kitap+{y}{I}` is `kitab+ı`.

A word is rewritten in one pass from left to right. What stands before a sound has been rewritten already,
which lets harmony spread, and what stands after it has not.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from grammar.model.definitions import Alternation, Context, Grammar, Mark, Sound, SoundChange
from grammar.text.tokeniser import fold

BOUNDARY = "\x1f"  # between two morphemes. No token has a control code.
_ABSTRACT = re.compile(r"(\{[^{}]+\})")
_PRIVATE_USE = 0xF0000  # each abstract sound gets one such letter


class _Rewrite(NamedTuple):
    old: str
    new: str
    before: re.Pattern[str]  # matches backwards
    after: re.Pattern[str]


_Rewrites = dict[str, list[_Rewrite]]  # by the first letter that they change


class Alternations:
    def __init__(self, grammar: Grammar) -> None:
        self._sounds = grammar.sounds
        self._abstract: dict[str, str] = {}
        self._sources: dict[str, set[tuple[str, str]]] = defaultdict(set)  # by the first letter that is heard
        # What is said of some words comes before what is said of all.
        ranked = sorted(grammar.alternations.values(), key=lambda each: (-len(each.only), each.name))
        self._rewrites = {
            each: [rewrite for change in each.changes for rewrite in self._compile(change)] for each in ranked
        }
        self._named = frozenset(name for each in ranked for name in (*each.only, *each.unless))
        self._in_force = cache(self._select)
        for old, new, _, _ in (rewrite for own in self._rewrites.values() for rewrite in own):
            self._sources[new[:1]].add((old, new))

    def underlying(self, written: str) -> str:
        """Folded, with one letter for each abstract sound such as `{A}`."""
        if "{" not in written:
            return fold(written)
        pieces = _ABSTRACT.split(written)
        return "".join(self._letter(each) if at % 2 else fold(each) for at, each in enumerate(pieces))

    def spell(self, morphemes: Iterable[str], kinds: frozenset[str]) -> list[str]:
        """Each underlying morpheme as it is heard, in a word whose stem and affixes are of these kinds."""
        word, rewrites = BOUNDARY.join(morphemes), self._in_force(kinds & self._named)
        spelt, at = "", 0
        while True:
            if inserted := _first(rewrites.get("", ()), spelt, word, at):
                spelt += inserted.new
            if at == len(word):
                return spelt.split(BOUNDARY)
            if rewrite := _first(rewrites.get(word[at], ()), spelt, word, at):
                spelt, at = spelt + rewrite.new, at + len(rewrite.old)
            else:
                spelt, at = spelt + word[at] * is_heard(word[at]), at + 1

    def undo(self, heard: str, start: int, is_beginning: Callable[[str], bool]) -> set[tuple[str, int]]:
        """What the letters from `start` might stand for, each with where they end. Contexts are ignored,
        so this finds too much, and only `spell` can tell what is right."""
        found = {("", start)}
        waiting = list(found)
        for so_far, at in waiting:
            letter = heard[at : at + 1]
            for old, new in ((letter, letter), *self._sources.get(letter, ()), *self._sources.get("", ())):
                step = (so_far + old, at + len(new))
                if is_beginning(step[0]) and heard.startswith(new, at) and step not in found:
                    found.add(step)
                    waiting.append(step)
        return found

    def undo_ending(self, heard: str) -> set[str]:
        """The same for a stem that no lexicon lists, which is taken to change only at its end."""
        sources = (pair for pairs in self._sources.values() for pair in pairs if all(map(is_heard, pair[0])))
        return {heard, *(heard.removesuffix(new) + old for old, new in sources if heard.endswith(new))}

    def _letter(self, abstract: str) -> str:
        if abstract not in self._abstract:
            self._abstract[abstract] = letter = chr(_PRIVATE_USE + len(self._abstract))
            self._sources[""].add((letter, ""))
        return self._abstract[abstract]

    def _members(self, sound: Sound) -> list[str]:
        return list(
            map(self.underlying, self._sounds[sound.text].members if sound.is_class else [sound.text])
        )

    def _compile(self, change: SoundChange) -> Iterator[_Rewrite]:
        before, after = self._pattern(change.before[::-1], -1), self._pattern(change.after, 1)
        for old in sorted(self._members(change.old), key=len, reverse=True):
            new = "".join(old if each.is_class else self.underlying(each.text) for each in change.new)
            yield _Rewrite(old, "".join(filter(is_heard, new)), before, after)

    def _pattern(self, context: Context, direction: int) -> re.Pattern[str]:
        """A boundary that the context does not mention may stand anywhere."""
        pattern = ""
        for item in context:
            if isinstance(item, Mark):
                pattern += BOUNDARY if item is Mark.BOUNDARY else rf"{BOUNDARY}*\Z"
            else:
                members = (re.escape(each[::direction]) for each in self._members(item))
                pattern += f"(?:{BOUNDARY}*(?:{'|'.join(members)})){'*' * item.repeated}"
        return re.compile(pattern)

    def _select(self, kinds: frozenset[str]) -> _Rewrites:
        selected: _Rewrites = defaultdict(list)
        for alternation, rewrites in self._rewrites.items():
            for rewrite in rewrites if _applies(alternation, kinds) else ():
                selected[rewrite.old[:1]].append(rewrite)
        return selected


def is_heard(letter: str) -> bool:
    """An abstract sound that nothing rewrites is silent."""
    return ord(letter) < _PRIVATE_USE


def _applies(alternation: Alternation, kinds: frozenset[str]) -> bool:
    return kinds.issuperset(alternation.only) and kinds.isdisjoint(alternation.unless)


def _first(rewrites: Iterable[_Rewrite], spelt: str, word: str, at: int) -> _Rewrite | None:
    for each in rewrites:
        is_here = word.startswith(each.old, at) and each.after.match(word, at + len(each.old))
        if is_here and each.before.match(spelt[::-1]):
            return each
    return None
