"""The first look at an utterance: its words, and what the cues make of them."""

from typing import TYPE_CHECKING, NamedTuple

from asp import tuning
from asp.cueing.misspellings import misspelt
from asp.cueing.stretches import written_stretches
from asp.cueing.words import Word, find_words, heard_length
from asp.repertoire import Repertoire
from grammar.model.usage import FULL_TRUST
from grammar.model.utterance import Token, Utterance

if TYPE_CHECKING:
    from asp.linking.options import Links


class Hearing(NamedTuple):
    words: list[Word]
    links: "Links | None"  # None if there is nothing to weigh


def is_untried(repertoire: Repertoire, word: Word) -> bool:
    """Whether somebody wrote its entry, and neither counts nor cues know anything of it."""
    entry = word.entry
    return not (word.guess or repertoire.is_learned(entry) or repertoire.grammar.usage.used[entry.name])


def _with_guesses(repertoire: Repertoire, tokens: tuple[Token, ...]) -> list[Word]:
    found = find_words(repertoire, tokens, guessing=True)
    return [*found, *misspelt(repertoire, tokens, found)]


def hear(repertoire: Repertoire, utterance: Utterance, in_scene: bool) -> Hearing:
    tokens = utterance.tokens[: heard_length(repertoire, utterance)]
    stretches = list(written_stretches(repertoire, tokens))
    if not repertoire.has_links:
        return Hearing(_with_guesses(repertoire, tokens) + stretches, None)
    from asp.linking.linker import Linker  # needs numpy, which is slow to import
    from asp.linking.options import Links

    linker = repertoire.derived(Linker)
    found = (
        find_words(repertoire, tokens, guessing=False)
        if linker.finder.guesses
        else _with_guesses(repertoire, tokens)
    )
    lattice = linker.finder.find(tokens, found)
    words = [word for word in found if not word.entry.has_meaning]
    words += (word for sense in lattice.senses for word in sense.words)
    # For the cues, a longer word hides those inside it. A word that somebody wrote is tried all the same.
    spans = {(place.start, place.end) for place in lattice.places}
    hidden = (word for word in found if word.entry.has_meaning and (word.start, word.end) not in spans)
    words += (word for word in hidden if word.start < word.end and is_untried(repertoire, word))
    least_chance = tuning.CONCEIVABLE if in_scene else tuning.LIKELY
    if linker.has_counts:  # cues rule links out only as far as the counts leave the decision to them
        for_length = 1 if in_scene else min(1 + 2 * max(len(tokens) - tuning.FEW_WORDS, 0), tuning.STRICTEST)
        least_chance *= (1 - repertoire.grammar.usage.trust / FULL_TRUST) * for_length
    links = Links(linker, lattice, least_chance) if lattice.senses else None
    hopeless = links.hopeless_stretches() if links else ()
    return Hearing([word for word in dict.fromkeys(words) if word not in hopeless] + stretches, links)
