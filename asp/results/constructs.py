"""An answer set, read back as trees of constructs: the uses of constructions in one utterance."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from asp.cueing.words import Span, Word
from asp.solving.program import Problem, Program
from asp.solving.solver import Answer, Term
from grammar.compiling.entries import Entry, Slot
from grammar.model.hierarchy import Rule

Thing = int | str  # a node of the scene, or a constant in it


@dataclass(eq=False, repr=False)
class Construct:
    """One use of a construction, over the tokens from `start` up to `end`."""

    entry: Entry
    start: int
    end: int
    word: Word | None = None
    later_pieces: list[Span] = field(default_factory=list)
    parts: list[tuple[Slot, "Construct"]] = field(default_factory=list)  # in the order heard
    displaced: list[tuple[Slot, "Construct"]] = field(default_factory=list)  # fillers that stand elsewhere
    broken: list[Rule] = field(default_factory=list)
    referents: dict[str | None, Thing] = field(default_factory=dict)  # by alias, and its own under None
    features: dict[str, str] = field(default_factory=dict)  # the values that agreement settled on

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def segments(self) -> tuple[str, ...]:
        """Those of a word in which an affix can be heard."""
        made = self.entry.morphemes
        return made.segments if made and len(made.segments) > 1 else ()

    @property
    def head(self) -> "Construct":
        """The word or phrase whose identity this construct keeps."""
        return next((part.head for slot, part in self.parts if slot is self.entry.head), self)

    def walk(self) -> Iterator["Construct"]:
        """This construct and all below it, each before its parts."""
        waiting = [self]
        while waiting:
            construct = waiting.pop()
            yield construct
            waiting += (part for _, part in reversed(construct.parts))

    def __repr__(self) -> str:
        inside = " ".join(repr(part) for _, part in self.parts)
        return f"{self.name}({inside})" if inside else self.name


Joining = Callable[[list[Construct], dict[Term, Construct]], list[Construct]]


def read_constructs(
    answer: Answer, problem: Problem, program: Program, join: Joining | None = None
) -> list[Construct]:
    """The fragments, from left to right. `join` may link them, and adds what it makes to the constructs."""
    atoms = answer.atoms
    entries = {entry.key: entry for entry in problem.cued.entries}
    ways = {item: (earlier, last) for item, earlier, last in atoms["chosen"]}
    constructs: dict[Term, Construct] = {}
    by_head: dict[Term, Construct] = {}
    pieces: dict[int, list[Span]] = defaultdict(list)
    for number, _, start, end in atoms["piece_at"]:
        pieces[number].append((start, end))

    slots = {slot.key: slot for entry in entries.values() for slot in entry.slots}

    def build(phrase: Term) -> Construct:
        _, _, head, start, end = phrase
        if not (way := ways.get(phrase)):
            word = problem.words[head[1]]
            construct = Construct(word.entry, word.start, word.end, word, sorted(pieces[head[1]]))
        else:
            found = way[1]
            construct = Construct(entries[found[1]], start, end)
            while way := ways.get(found):
                found, part = way
                construct.parts.insert(0, (slots[part[1]], build(ways[part][1])))
        constructs[phrase] = construct
        if atoms["refers"]:
            by_head.setdefault(head, construct)
        return construct

    fragments = sorted((build(phrase) for (phrase,) in atoms["fragment"]), key=lambda each: each.start)
    if join:
        fragments = join(fragments, constructs)
    for phrase, slot, filler in atoms["displaced"]:
        constructs[phrase].displaced.append((slots[slot], constructs[filler]))
    for phrase, rule in atoms["broken"]:
        constructs[phrase].broken.append(program.rules[rule])
    for site, thing in atoms["refers"]:
        if site in by_head:
            by_head[site].referents[None] = thing
        else:
            _, phrase, alias = site
            constructs[phrase].referents[alias] = thing
    return fragments
