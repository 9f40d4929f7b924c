"""Syntactic bootstrapping: the constructions around a new word say which thing in the scene it names.

That settles words which co-occurrence cannot, such as two that were each heard once, in the same sentence.
"""

from collections.abc import Iterator

from asp.inquiry import Inquiry
from grammar.utterance import Token
from learner.constructions.knowledge import Knowledge
from learner.constructions.memory import Episode


def words_by_position(knowledge: Knowledge, episode: Episode) -> Iterator[tuple[Token, str]]:
    """Each unknown word with its concept, if guessing them explains the whole pair."""
    tokens, scene = episode.utterance.tokens, episode.scene
    if all(knowledge.repertoire.mentioned[tokens[position].form] for position in episode.skipped):
        return
    analysis = next(Inquiry(knowledge.repertoire, episode.utterance, scene).complete(), None)
    if analysis and analysis.complete and not analysis.remaining_bindings:
        for construct in analysis.constructs:
            thing = construct.referents.get(None)
            if construct.word and construct.word.guess and isinstance(thing, int):
                yield construct.word.token, scene.concepts[thing]
