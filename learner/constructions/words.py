"""Learning words across situations: which word goes with which concept, and which marks a constant."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import exp, log

from asp.words import find_words, heard_length
from grammar.graph import Graph
from grammar.model import Concept, Construction
from grammar.spelling import change_of_ending
from grammar.usage import SKIPPED
from grammar.utterance import Token, Utterance
from learner.constructions.classes import first_classes
from learner.constructions.knowledge import Knowledge
from learner.constructions.patterns import unused_name

Sense = str | tuple[str, str]  # a concept, or a role with a constant
Markers = dict[tuple[str, str], str]  # the form that marks each role with a constant

_SPELT_ALIKE = 300  # how many times likelier a concept is to go with a word that is spelt like it
_SURE = 0.9
_MARKER_ODDS = 100
_CAUTION = 5  # scenes' worth of doubt that a form heard every time so far is really that common
_RECENT = 200  # scenes
_OVERWHELMING = 500  # nats; more would overflow


class WordLearner:
    """Shares each concept that no known word names among the words that name nothing yet."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._scenes = knowledge.grammar.usage.utterances
        self._heard: Counter[str] = Counter()
        # Since each sense last got a word: how often it went unnamed, and with which free forms.
        self._unnamed: Counter[Sense] = Counter()
        self._together: dict[Sense, Counter[str]] = defaultdict(Counter)
        self._clutter = 0.0  # the recent share of things that no word named
        self._lower_case: set[str] = set()
        self._capitalised: dict[str, str] = {}  # the forms of words first heard with a capital
        # A saved grammar still says how common each form is, which keeps old words from looking new.
        usage = knowledge.grammar.usage
        self._heard.update(usage.tables.get(SKIPPED, {}))
        for name, entries in knowledge.repertoire.entries.items():
            for entry in entries:
                spellings = entry.form[:1] if isinstance(entry.form, tuple) else ()
                for text in (*spellings, *(literal for slot in entry.slots for literal in slot.literals)):
                    self._heard[knowledge.repertoire.spelling(text)[0]] += usage.used[name]

    def consider(self, utterance: Utterance, scene: Graph, first_time: bool) -> Markers:
        """Add the words that are now sure. Return the likely marker of each role with a constant."""
        tokens, senses = self._unaccounted(utterance, scene)
        if first_time:
            self._observe(utterance, tokens, senses)
        concepts = [sense for sense in senses if isinstance(sense, str)]
        unnamed = len(concepts)
        for (form, sense), chance in list(self._chances(tokens, concepts)):
            if chance >= _SURE:
                self.add_word(tokens.pop(form), sense)
                unnamed -= 1
        # Of several forms that all go with a constant, as "do" and "n't" may, any will serve to mark it.
        markers: Markers = {}
        for constant in senses:
            if isinstance(constant, tuple) and tokens:
                odds, _, form = max((self._odds(form, constant), at, form) for at, form in enumerate(tokens))
                if odds >= _MARKER_ODDS and self._together[constant][form] > 1:
                    markers[constant] = form
        if first_time:
            self._clutter += (unnamed / len(scene.concepts) - self._clutter) / min(self._scenes, _RECENT)
        return markers

    def respell(self) -> None:
        """Write a word in lower case if it was ever heard so: its capital then only began a sentence."""
        constructions = self.knowledge.grammar.constructions
        for name, form in self._capitalised.items():
            if form in self._lower_case:
                self.knowledge.repertoire.add(replace(constructions[name], forms=((form,),)))

    def _unaccounted(self, utterance: Utterance, scene: Graph) -> tuple[dict[str, Token], list[Sense]]:
        repertoire = self.knowledge.repertoire
        tokens = utterance.tokens[: heard_length(repertoire, utterance)]
        free = {token.form: token for token in tokens if not token.is_punctuation}
        senses = dict.fromkeys(_senses(scene))
        for word in find_words(repertoire, tokens, guessing=False):
            meaning = repertoire.layering.types(word.entry, False).get(None, ())
            for concept in repertoire.ontology.allowed(meaning).intersection(scene.concepts):
                senses.pop(concept, None)  # type: ignore[arg-type]
                for token in tokens[word.start : word.end]:
                    free.pop(token.form, None)
        return free, list(senses)

    def _chances(
        self, tokens: dict[str, Token], senses: list[str]
    ) -> Iterator[tuple[tuple[str, str], float]]:
        """A word names one thing and a thing has one word, so a pairing has two kinds of rival."""
        odds = {(form, sense): self._odds(form, sense) for form in tokens for sense in senses}
        of_form = {form: sum(odds[form, sense] for sense in senses) for form in tokens}
        of_sense = {sense: sum(odds[form, sense] for form in tokens) for sense in senses}
        for (form, sense), own in odds.items():
            yield (form, sense), own / (1 + of_form[form] + of_sense[sense] - own)

    def _odds(self, form: str, sense: Sense) -> float:
        """How much likelier their record is if the two go together than if they met by chance."""
        together, scenes = self._together[sense][form], self._unnamed[sense]
        chance = min(self._heard[form], self._scenes) / (self._scenes + _CAUTION)
        evidence = 0.0
        if together > scenes * chance:
            outcomes = ((together, chance), (scenes - together, 1 - chance))
            evidence = sum(count * log(count / (scenes * expected)) for count, expected in outcomes if count)
            # Where most things go unmentioned, one coincidence proves little.
            evidence -= self._clutter * log(1 / chance)
        alike = isinstance(sense, str) and change_of_ending(form, sense) is not None
        return exp(min(evidence, _OVERWHELMING)) * (_SPELT_ALIKE if alike else 1)

    def _observe(self, utterance: Utterance, free: Iterable[str], senses: list[Sense]) -> None:
        self._scenes += 1
        self._heard.update(set(utterance.forms))
        self._lower_case.update(token.form for token in utterance.tokens if token.written == token.form)
        self._unnamed.update(senses)
        for sense in senses:
            self._together[sense].update(iter(free))

    def add_word(self, token: Token, concept: str) -> None:
        knowledge, grammar = self.knowledge, self.knowledge.grammar
        # The new word explains the concept's record so far, so other forms must start theirs afresh.
        del self._unnamed[concept]
        self._together.pop(concept, None)
        grammar.concepts.setdefault(concept, Concept(concept))
        name = token.form.upper()
        if name in grammar.constructions:
            name = unused_name(f"{name}-{concept}", grammar.constructions)
        knowledge.repertoire.add(Construction(name, forms=((token.written,),), means=concept))
        knowledge.set_classes(name, classes := first_classes(knowledge, token))
        if len(classes) > 1:
            knowledge.unsettled.add(name)
        if token.written != token.form:
            self._capitalised[name] = token.form
        knowledge.log("word", name, (concept,))


def _senses(scene: Graph) -> Iterator[Sense]:
    yield from scene.concepts
    yield from ((role, target) for _, role, target in scene.edges if isinstance(target, str))
