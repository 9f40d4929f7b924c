"""The logic program for one utterance: the encodings that it needs, and facts."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from asp.cueing.constructions import Cued, Seat, Source
from asp.cueing.words import Word
from asp.repertoire import Repertoire
from grammar.compiling.entries import Entry
from grammar.model.constraints import Constant
from grammar.model.graph import Graph
from grammar.model.hierarchy import Rule
from grammar.model.ontology import Values

if TYPE_CHECKING:
    from asp.linking.options import Links, Option

_ALWAYS = ("chart", "analysis", "costs")
_ENCODINGS = {path.stem: path for path in sorted(Path(__file__).parents[1].glob("encodings/*/*.lp"))}


@dataclass
class Problem:
    """What is asked of the solver."""

    repertoire: Repertoire
    cued: Cued
    scene: Graph | None = None
    relaxed: bool = False
    trusting: bool = False
    forced: Collection[str] = ()  # constructions that are tried however unlikely they are
    links: "Links | None" = None
    options: "list[Option]" = field(default_factory=list)  # the uses of loose constructions that are tried
    words: list[Word] = field(init=False)  # with the literals; a word's place here is its number in the facts
    entries: list[Entry] = field(init=False)  # of phrases and words alike
    sources: list[Source] = field(init=False)

    def __post_init__(self) -> None:
        self.words = [*self.cued.words, *self.cued.literals.values()]
        self.entries = [*self.cued.entries, *dict.fromkeys(word.entry for word in self.cued.words)]
        self.sources = [*self.cued.words, *(entry for entry in self.cued.entries if not entry.head)]
        self._numbers = {word: str(number) for number, word in enumerate(self.words)}

    def with_loose_constructions(self) -> "Problem":
        """A copy in which they are cued too, as prices, constraints and scenes need. The chart does not."""
        if not self.options:
            return self
        seats = dict(self.cued.seats)
        for slot, word in (filled for option in self.options for filled in option.fillers):
            seats.setdefault(slot, {})[word] = Seat(True)
        entries = [*self.cued.entries, *dict.fromkeys(option.entry for option in self.options)]
        return replace(self, cued=replace(self.cued, entries=entries, seats=seats))

    def term(self, source: Source) -> str:
        return self._numbers[source] if isinstance(source, Word) else quote(source.key)


@dataclass
class Program:
    facts: list[str] = field(default_factory=list)
    encodings: set[str] = field(default_factory=lambda: set(_ALWAYS))
    rules: dict[str, Rule] = field(default_factory=dict)  # those that can be broken, by key
    layers: set[str] = field(default_factory=set)  # those that some fact speaks of, by key

    def needed(self) -> tuple[str, ...]:
        return tuple(name for name in _ENCODINGS if name in self.encodings)

    def __str__(self) -> str:
        return "\n".join([*map(encoding, self.needed()), "% The facts for this utterance.", *self.facts, ""])


@cache
def encoding(name: str) -> str:
    return _ENCODINGS[name].read_text(encoding="utf-8")


@lru_cache(maxsize=1 << 16)
def quote(text: str) -> str:
    """Any text as an ASP string. JSON makes it printable, and the escapes then keep it from ending early."""
    printable = json.dumps(text, ensure_ascii=False)[1:-1].replace('\\"', '"')
    return '"' + printable.replace("\\", "\\\\").replace('"', '\\"') + '"'


def unquote(string: str) -> str:
    """The text behind a string that clingo returns."""
    return str(json.loads('"' + string.replace('"', '\\"') + '"')) if "\\" in string else string


def value_term(values: Values) -> str:
    terms = [
        f"constant({quote(each.text)})" if isinstance(each, Constant) else quote(each) for each in values
    ]
    return terms[0] if len(terms) == 1 else f"one_of({','.join(terms)})"
