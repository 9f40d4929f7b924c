"""New words for a grammar that a person wrote: each goes under the kind of word that fits its sentence."""

from collections import Counter
from collections.abc import Iterator

from asp.cueing.words import find_words, unspelt_words
from asp.results.meaning import UNNAMED
from grammar.model.definitions import Construction
from grammar.model.graph import Graph
from grammar.model.hierarchy import lineage
from grammar.model.utterance import Token
from grammar.text.tokeniser import fold
from learner.constructions.alignment.aligner import is_spelt_like
from learner.constructions.alignment.lexicon import Lexicon
from learner.constructions.knowledge.memory import Episode
from learner.constructions.knowledge.patterns import unused_name
from learner.constructions.knowledge.store import Knowledge

_MOST_KINDS = 6  # the largest are the open classes


class Adoption:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        constructions = knowledge.grammar.constructions
        words = (each for each in constructions.values() if each.forms and each.means and not each.is_affix)
        members = Counter(
            kind
            for word in words
            for kind in lineage(word.name, constructions)
            if constructions[kind].abstract and not constructions[kind].parents
        )
        self.kinds = [kind for kind, _ in members.most_common(_MOST_KINDS)]

    def adopt(self, episode: Episode, lexicon: Lexicon) -> None:
        knowledge = self.knowledge
        for token, concept in self._new_senses(episode) if self.kinds else ():
            is_declared = concept in knowledge.grammar.concepts
            knowledge.declare(concept)
            best, most = None, (0, True)
            for word in self._candidates(token, concept):
                knowledge.repertoire.add(word)
                if (fit := self._fit(episode, concept)) > most:
                    best, most = word, fit
                knowledge.repertoire.remove(word.name)
            if best:
                lexicon.adopt(best)
            elif not is_declared:
                del knowledge.grammar.concepts[concept]

    def _fit(self, episode: Episode, concept: str) -> tuple[int, bool]:
        """How many of the concept's relations the utterance now states, and whether it is whole."""
        analysis = self.knowledge.analyser.best(episode.utterance)
        true = episode.scene.bindings() & (analysis.meaning or Graph()).bindings()
        return sum(concept in (holder, filler) for holder, _, filler in true), analysis.complete

    def _new_senses(self, episode: Episode) -> Iterator[tuple[Token, str]]:
        """Each unknown word with the thing that is spelt like it, or with the only one that has no word."""
        repertoire, tokens = self.knowledge.repertoire, episode.utterance.tokens
        words = find_words(repertoire, tokens, guessing=False)
        named = {each for word in words for each in repertoire.ontology.allowed(word.entry.means[-1:])}
        things = [each for each in dict.fromkeys(episode.scene.concepts) if each not in {*named, UNNAMED}]
        unknown = [each for each in tokens if each.form.isalpha() and not repertoire.knows(each.form)]
        for token in unknown:
            alike = [each for each in things if is_spelt_like(token.form, each)]
            for thing in (things if len(unknown) == len(things) == 1 else alike)[:1]:
                if not repertoire.knows(token.form):  # it may be another form of the word just adopted
                    yield token, thing

    def _candidates(self, token: Token, concept: str) -> list[Construction]:
        """The likeliest first: a stem that is spelt as its concept is, or else the shortest."""
        grammar, morphology = self.knowledge.grammar, self.knowledge.repertoire.morphology
        found: dict[tuple[str, str], Construction] = {}
        for kind in self.kinds:
            for entry in unspelt_words(kind, grammar):
                segmented = morphology.guesses(token.form, entry) if entry.affixes else ()
                forms = [each.morphemes.stem.form for each in segmented if each.morphemes]
                stems = (
                    [form[0] for form in forms if isinstance(form, tuple)] if entry.affixes else [token.form]
                )
                for stem in stems:
                    name = unused_name(stem.upper(), grammar.constructions)
                    found[kind, stem] = Construction(
                        name, (kind,), forms=((stem,),), means=concept, since=self.knowledge.heard
                    )
        return [found[key] for key in sorted(found, key=lambda key: (key[1] != fold(concept), len(key[1])))]
