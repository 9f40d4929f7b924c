"""Word classes: nouns and verbs with a tagger, entities and predicates without, and words for values.

A word's class is the likeliest one given the roles that it has and fills, and its labels (naive Bayes).
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from math import log

from asp.linking.bonds import Bond
from grammar.model.definitions import CONTENT_LABELS, Construction, OpenClass
from learner.constructions import tuning
from learner.constructions.knowledge.memory import Episode
from learner.constructions.knowledge.patterns import ENTITY, PREDICATE, VALUE, unused_name
from learner.constructions.knowledge.store import Knowledge

Signs = frozenset[tuple[str, str | None]]  # of one use of a word: "has", "fills" or "label", with which
_TAKES_ROLES = ("has", None)
_ROUNDS = 4


class Classes:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._inherited: dict[str, Counter[tuple[str, str | None]]] = defaultdict(Counter)
        constructions = knowledge.grammar.constructions
        for name, pattern in knowledge.patterns.items():
            for part, table in zip(pattern.parts, knowledge.tables(name), strict=False):
                signs = (
                    [("fills", part.role)]
                    if isinstance(part, Bond)
                    else [("has", each.role) for each in pattern.bonds]
                )
                for word_class in (each for word in table for each in constructions[word].classes[:1]):
                    self._inherited[word_class].update(signs)
        self._signs = {name: Counter(signs) for name, signs in self._inherited.items()}

    def place_new_words(self, episode: Episode) -> None:
        for word, signs in self._uses(episode):
            if not self.knowledge.repertoire.entries[word][0].classes:
                self.knowledge.set_classes(word, (self._likeliest(signs),))

    def reconsider(self, episodes: list[Episode], settled: set[str]) -> None:
        """Sort the words anew by all their uses, but for those whose class is `settled`."""
        uses = Counter(use for episode in episodes for use in self._uses(episode))
        tallies: dict[str, Counter[str]] = defaultdict(Counter)
        for _ in range(_ROUNDS):
            self._signs = {name: Counter(signs) for name, signs in self._inherited.items()}
            earlier, tallies, likeliest = tallies, defaultdict(Counter), cache(self._likeliest)
            for word, signs in uses if earlier else ():
                own = self.knowledge.repertoire.entries[word][0].classes if word in settled else ()
                word_class = (*own, earlier[word].most_common(1)[0][0])[0]
                self._signs.setdefault(word_class, Counter()).update(signs)
            for (word, signs), count in uses.items():
                tallies[word][likeliest(signs, tuple(earlier[word].items()))] += count
        for word, tally in tallies.items():
            if word not in settled or not self.knowledge.repertoire.entries[word][0].classes:
                usual = (
                    name
                    for name, count in tally.most_common()
                    if count >= tuning.SECOND_CLASS * tally.total()
                )
                self.knowledge.set_classes(word, tuple(usual))

    def _likeliest(self, signs: Signs, earlier: tuple[tuple[str, int], ...] = ()) -> str:
        """`earlier` counts the classes that the word's uses were given."""
        label = next((name for kind, name in signs if kind == "label"), None)
        known = {
            name: own for name, own in self._signs.items() if name not in (VALUE, OpenClass.SILENT.value)
        }
        if len(known) < 2:
            nominal, verbal = (
                CONTENT_LABELS if label or known.keys() & CONTENT_LABELS else (ENTITY, PREDICATE)
            )
            return label if label in CONTENT_LABELS else verbal if _TAKES_ROLES in signs else nominal

        seen = [sign for sign in sorted(signs, key=str) if any(sign in own for own in known.values())]

        def fit(name: str) -> float:
            total = known[name].total() + 1
            by_signs = sum(log((known[name][sign] + 0.1) / total) for sign in seen)
            return by_signs + log(total) + log(dict(earlier).get(name, 0) + 0.1) + log(10) * (name == label)

        return max(sorted(known), key=fit)

    def _uses(self, episode: Episode) -> Iterator[tuple[str, Signs]]:
        reading, scene, entries = episode.reading, episode.scene, self.knowledge.repertoire.entries
        holders = {scene.concepts[holder] for holder, _, filler in scene.edges if isinstance(filler, int)}
        for word, start, end in reading.words if reading else ():
            if start < end and (concepts := entries[word][0].means):
                assert reading is not None
                signs = {("has", link.bond.role) for link in reading.links if link.head == start}
                signs.update(("fills", link.bond.role) for link in reading.links if link.dependent == start)
                signs.update(("label", label) for label, _ in episode.utterance.tokens[end - 1].labels[:1])
                yield word, frozenset((*signs, _TAKES_ROLES if concepts[-1] in holders else ("lacks", None)))


def admit_unknown_words(knowledge: Knowledge, for_cues: bool) -> None:
    """Give each large class an `<unknown>` entry. A tagger's labels need one only for cues to judge."""
    entries = knowledge.repertoire.words[OpenClass.UNKNOWN]
    opened = {name for entry in entries for name in entry.classes}
    if any(not entry.classes for entry in entries):
        return
    for name in sorted({ENTITY, PREDICATE, *(CONTENT_LABELS if for_cues else ())} - opened):
        if knowledge.members[name] >= (1 if for_cues else tuning.LEAST_OPEN):
            entry = unused_name(f"NEW-{name.upper()}", knowledge.grammar.constructions)
            word = Construction(entry, forms=(OpenClass.UNKNOWN,), classes=(name,), since=knowledge.heard)
            knowledge.repertoire.add(word)
            knowledge.log("word", entry)
