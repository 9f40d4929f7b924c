"""When is syntax productive? Experiments with made-up words, as they are run on English-speaking children.

The frames are model-written. Their nouns are those that the corpus's first month most often has after "the".
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, product

from blick.analyzer import Analyzer
from blick.learning import Learner
from blick.production import Producer
from blick.studies.bigrams import Bigrams, Said
from blick.studies.measures import Measure, percentage
from blick.studies.speech import utterance_for
from grammar.model.graph import Graph
from learner.categories import Categories

_VERBS = ("gorp", "dack", "pilk")
_NEW_WORDS = {
    "noun": ("dax", "wug", "toma", "fep", "modi", "zav"),
    "verb": ("tam", "keef", "glorp", "vorn", "mip", "sib"),
}
_NOUNS = 6
# The parses in CHILDES mostly give a recipient as one more object, and the learner can know no better.
_ROLES = (("ARG0",), ("ARG1",), ("ARG2", "ARG1"))
# Each sentence with its subject, object and recipient.
_FRAMES = {
    "transitive": (
        ("the {a} is {verb}ing the {b} .", "{a} {b}"),
        ("the {a} {verb}ed the {b} .", "{a} {b}"),
        ("he 's {verb}ing it .", "he it"),
        ("will you {verb} the {a} ?", "you {a}"),
    ),
    "intransitive": (
        ("the {a} is {verb}ing .", "{a}"),
        ("the {a} {verb}ed .", "{a}"),
        ("he 's {verb}ing .", "he"),
        ("did the {a} {verb} ?", "{a}"),
    ),
    "ditransitive": (
        ("the {a} is {verb}ing the {b} a {c} .", "{a} {c} {b}"),
        ("the {a} {verb}ed the {b} a {c} .", "{a} {c} {b}"),
        ("he 's {verb}ing you a {a} .", "he {a} you"),
        ("will you {verb} me the {a} ?", "you {a} me"),
    ),
}
_USUAL_ORDER = "the {a} {verb}ed the {b} ."
_WEIRD_ORDERS = ("the {a} the {b} {verb}ed .", "{verb}ed the {a} the {b} .")
# The one exposure, and then other sentences. A new word's concept is not spelt like it.
_EXPOSURES = {
    "noun": ("you want the {word} .", "(w / want :ARG0 (y / you) :ARG1 (n / {thing}))"),
    "verb": ("you {word} the {a} .", "(n / {thing} :ARG0 (y / you) :ARG1 (a / {a}))"),
}
_LATER = {
    "noun": (
        ("the {word} likes you .", "like ARG0 {thing}"),
        ("will you find a {word} ?", "find ARG1 {thing}"),
    ),
    "verb": (("the {b} will {word} .", "{thing} ARG0 {b}"), ("do n't {word} it .", "{thing} ARG1 it")),
}


def familiar_nouns(heard: Sequence[Said], roles: set[str]) -> tuple[str, ...]:
    """None if the corpus is not English, or its roles are not those of the frames."""
    last = (
        each.forms[-1] for each in heard if each.forms[-2:-1] == ("the",) and each.forms[-1] in each.things
    )
    nouns = tuple(noun for noun, _ in Counter(filter(str.isalpha, last)).most_common(_NOUNS))
    return nouns if len(nouns) == _NOUNS and roles >= {"ARG0", "ARG1"} else ()


class Experiments:
    def __init__(
        self,
        analyzer: Analyzer,
        producer: Producer,
        model: Categories | None,
        bigrams: Bigrams,
        nouns: Sequence[str],
    ) -> None:
        self._analyzer, self._producer, self._model, self._bigrams = analyzer, producer, model, bigrams
        self._casts = [
            dict(zip("abc", [*nouns, *nouns][first:], strict=False)) for first in range(len(nouns))
        ]
        self._trials = [cast | {"verb": verb} for verb, cast in zip(cycle(_VERBS), self._casts)]

    def measures(self) -> Iterator[Measure]:
        for frame, sentences in _FRAMES.items():
            outcomes = (
                self._understands(text.format_map(trial), roles.format_map(trial).split(), trial["verb"])
                for trial, (text, roles) in product(self._trials, sentences)
            )
            yield Measure(f"novel_{frame}", percentage(outcomes))
        yield Measure("order_preferred", percentage(map(self._prefers_the_usual_order, self._trials)))
        yield Measure("order_said", percentage(map(self._says_the_usual_order, self._trials)))
        yield from self._after_one_exposure()

    def _understands(self, text: str, words: list[str], verb: str) -> bool:
        """Whether the new verb gets just these roles, whatever stem is guessed for it."""
        meaning = self._analyzer.analyze(text).meaning or Graph()
        found = [(role, filler) for holder, role, filler in meaning.bindings() if holder.startswith(verb)]
        return len(found) == len(words) and all(
            any(role in roles and self._bigrams.names(word, filler) for role, filler in found)
            for word, roles in zip(words, _ROLES, strict=False)
        )

    def _finds(self, analyzer: Analyzer, text: str, binding: str) -> bool:
        holder, role, word = binding.split()
        found = (analyzer.analyze(text).meaning or Graph()).bindings()
        return any(each[:2] == (holder, role) and self._bigrams.names(word, each[2]) for each in found)

    def _prefers_the_usual_order(self, trial: dict[str, str]) -> bool:
        orders = (text.format_map(trial) for text in (_USUAL_ORDER, *_WEIRD_ORDERS))
        usual, *weird = (self._analyzer.analyze(text).surprisal or 0 for text in orders)
        return usual < min(weird)

    def _says_the_usual_order(self, trial: dict[str, str]) -> bool:
        meaning = "(v / {verb} :ARG0 (a / {a}) :ARG1 (b / {b}))".format_map(trial)
        wanted = [trial[part] for part in ("a", "verb", "b")]
        return (
            self._bigrams.in_order(utterance_for(meaning, self._producer).lower().split(), wanted) == wanted
        )

    def _after_one_exposure(self) -> Iterator[Measure]:
        """A copy of the learner hears each word once, with its scene, and must then find its role anew."""
        learner, lessons = Learner(self._analyzer.grammar, self._model, without=["cues"]), {}
        for kind, words in _NEW_WORDS.items():
            lessons[kind] = [
                cast | {"word": word, "thing": f"unnamed-{kind}-{number}"}
                for number, (word, cast) in enumerate(zip(words, self._casts, strict=True))
            ]
            for lesson in lessons[kind]:
                learner.hear(*(text.format_map(lesson) for text in _EXPOSURES[kind]))
        analyzer = Analyzer(learner.grammar, self._model)
        for kind, own in lessons.items():
            outcomes = (
                self._finds(analyzer, text.format_map(lesson), binding.format_map(lesson))
                for lesson, (text, binding) in product(own, _LATER[kind])
            )
            yield Measure(f"one_exposure_{kind}", percentage(outcomes))
