"""Hypothesis and merging for links: a construction for two particular words, and then one for any words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from grammar.constraints import Assign, Constant, Constraint, Evoke, Identify, Order, Path
from grammar.model import Constituent, Construction, Filler
from learner.constructions.description_length import choice_bits, size
from learner.constructions.knowledge import Knowledge
from learner.constructions.patterns import Link, Pattern, unused_name
from learner.linking.lexicon import Lexicon
from learner.linking.matching import CONSTANT
from learner.linking.readings import Added, Shape

HEAD, DEPENDENT = "head", "dependent"
_RARE = 1500  # a shape met less than once in this many pairs is taken for noise
_FEW = 200  # pairs, among which even one meeting counts

Words = tuple[str, str | None]  # a head's entry, and its dependent's


class Shapes:
    def __init__(self, knowledge: Knowledge, lexicon: Lexicon) -> None:
        self.knowledge = knowledge
        self.lexicon = lexicon
        loose = (each for each in knowledge.grammar.constructions.values() if each.loose)
        self._names = {_content(each): each.name for each in loose}

    def learn(self, links: Iterable[tuple[Shape, Words, str]], pairs: int) -> dict[tuple[Shape, Words], str]:
        """The construction for each link that has one. Each link comes with its utterance."""
        counts: dict[Shape, Counter[Words]] = defaultdict(Counter)
        examples: dict[tuple[Shape, Words], str] = {}
        for shape, words, text in links:
            counts[shape][words] += 1
            examples[shape, words] = min(examples.get((shape, words), text), text, key=len)
        least = max(1 + (pairs >= _FEW), pairs / _RARE)
        found, without = {}, self.knowledge.without
        for shape, uses in sorted(counts.items(), key=lambda each: -each[1].total()):
            general = self._construction(shape, None)
            name = self._names.get(_content(general))
            if not name and (uses.total() < least or "hypothesis" in without):
                continue
            if not name and "merging" not in without and (saving := self._saving(shape, uses)) > 0:
                first, second = (self._construction(shape, words).name for words, _ in uses.most_common(2))
                self.knowledge.log("hypothesis", first)
                self.knowledge.log("hypothesis", second)
                more = [f"{len(uses) - 2} more"] if len(uses) > 2 else []
                name = self._add(general, examples[shape, uses.most_common(1)[0][0]])
                self.knowledge.log("merge", name, (first, second, *more), saving)
            for words in uses:
                found[shape, words] = name or self._particular(shape, words, examples[shape, words])
        return found

    def _particular(self, shape: Shape, words: Words, example: str) -> str:
        construction = self._construction(shape, words)
        if _content(construction) not in self._names:
            self.knowledge.log("hypothesis", self._add(construction, example))
        return self._names[_content(construction)]

    def _add(self, construction: Construction, example: str) -> str:
        name = unused_name(construction.name, self.knowledge.grammar.constructions)
        for evoked in (each for each in construction.meaning if isinstance(each, Evoke)):
            self.lexicon.declare(evoked.concept)
        self.knowledge.repertoire.add(replace(construction, name=name, example=example))
        self._names[_content(construction)] = name
        return name

    def _saving(self, shape: Shape, uses: Counter[Words]) -> float:
        """In bits: one construction that picks each word, against one for each pair of words."""
        if len(uses) < 2:
            return 0
        slots, vocabulary = 1 + (shape.side is not None), len(self.knowledge.grammar.constructions)
        link = frozenset([Link(0, shape.role, 1)])
        particular, general = (size(Pattern((each,) * slots, 0, link)) for each in (Filler(("",)), Filler()))
        heads, dependents = (Counter(str(words[slot]) for words in uses.elements()) for slot in (0, 1))
        apart = len(uses) * particular + choice_bits({str(words): n for words, n in uses.items()}, len(uses))
        together = general + sum(choice_bits(table, vocabulary) for table in (heads, dependents)[:slots])
        return apart - together

    def _construction(self, shape: Shape, words: Words | None) -> Construction:
        head, dependent = (Filler((word,)) if word else Filler() for word in words or (None, None))
        if shape.side == 0 and not words:
            head = Filler(classes=(self.lexicon.silent_class(),))
        parts = [Constituent(HEAD, head)]
        meaning: list[Constraint] = []
        _bind(HEAD, shape.role, shape.added, meaning, [HEAD, DEPENDENT])
        # The name reads from left to right, as in ARG0-HEAD.
        titles = [words[0] if words else "SILENT" if shape.side == 0 else "HEAD"]
        said = "-".join([*["shared"] * shape.shared, shape.role, *_things(shape.added)])
        titles.append(f"{said}-{words[1]}" if words and words[1] else said)
        if shape.side is not None:
            parts.append(Constituent(DEPENDENT, dependent, shared=shape.shared))
        if shape.side == -1:
            parts, titles = parts[::-1], titles[::-1]
        order = (Order(tuple(part.name for part in parts), ("before",)),) if shape.side else ()
        return Construction(
            "-".join(titles),
            loose=True,
            constituents=tuple(parts),
            form=order,
            meaning=tuple(meaning),
            designates=HEAD,
        )


def _bind(holder: str, role: str, added: Added | None, meaning: list[Constraint], taken: list[str]) -> None:
    slot = Path((holder,), (role,))
    if added is None:
        meaning.append(Identify(slot, Path((DEPENDENT,))))
    elif added.thing.startswith(CONSTANT):
        meaning.append(Assign(slot, (Constant(added.thing.removeprefix(CONSTANT)),)))
    else:
        taken.append(alias := unused_name("added", taken, separator=""))
        meaning += (Evoke(alias, added.thing), Identify(slot, Path((alias,))))
        for own_role, below in added.roles:
            _bind(alias, own_role, below, meaning, taken)


def _things(added: Added | None) -> list[str]:
    if added is None:
        return []
    return [
        added.thing.removeprefix(CONSTANT),
        *(each for _, below in added.roles for each in _things(below)),
    ]


def _content(construction: Construction) -> object:
    return construction.constituents, construction.form, construction.meaning
