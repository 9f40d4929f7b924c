"""Finding a language's function words, in an HMM that was trained with none but punctuation."""

from collections import defaultdict

import numpy as np

from grammar.text.tokeniser import Tokeniser
from learner.categories.hmm.device import Array, Device
from learner.categories.hmm.training import CodedCorpus, Training, default_states
from learner.categories.hmm.variational import allowed_states, reserved_states
from learner.categories.labelling import tuning
from learner.categories.labelling.state_labels import NOUN, VERB, seeded_states
from learner.categories.model import Categories
from learner.categories.wordlists import FunctionWords, WordLists, is_word


def find_function_words(corpus: CodedCorpus, lists: WordLists, seed: int, device: Device) -> FunctionWords:
    """The lists' own function words are the punctuation."""
    states = default_states(corpus, reserved_states(lists.function_words) + tuning.FUNCTION_STATES)
    allowed = allowed_states(corpus.words, lists.function_words, states)
    counts = Training(corpus, allowed, device, tuning.TRIAL_PASSES, 1, seed).run(lambda _: None)
    seeds = lists.seeds(corpus.words)
    model = Categories(tuple(corpus.words), counts, seeds, lists.function_words, Tokeniser())
    return _function_words_in(model, _in_questions(corpus) > tuning.QUESTION_WORD)


def _in_questions(corpus: CodedCorpus) -> Array:
    """The share of each word's uses that are in utterances with an unusual last mark, such as questions."""
    said, is_mark = corpus.utterances, np.array([not is_word(word) for word in corpus.words])
    last = said.tokens[said.firsts + said.lengths - 1]
    is_marked = is_mark[last] & (last != np.bincount(last, said.counts).argmax())
    marked = np.bincount(said.tokens, (is_marked * said.counts).repeat(said.lengths))
    shares: Array = marked / corpus.frequencies
    return shares


def _function_words_in(model: Categories, asks: Array) -> FunctionWords:
    """Common words of closed states that need a neighbour, and are no verbs, pronouns or question words.

    Those that have the same favourite state are one class.
    """
    states, labels = model.labeller.states, model.labeller.of_state
    sides = states.beside(labels[:, VERB]).T
    by_verbs, is_seeded = sides.max(axis=1), seeded_states(states, model.labeller.seed_numbers) > 0.5
    is_like_seeds = (np.abs(sides[:, None] - sides[is_seeded]).max(axis=2) < tuning.NEARLY).any(axis=1)
    is_pronoun = (by_verbs > tuning.OFTEN) & (
        is_like_seeds | (states.variety > tuning.LEAST_PRONOUNS) & (by_verbs < tuning.ALWAYS)
    )
    is_pronoun &= (
        states.beside(labels[:, NOUN] * states.is_open(tuning.MOST_VARIETY)).max(axis=0) < tuning.OFTEN
    )
    is_small = (states.variety < tuning.MOST_VARIETY) & states.is_content
    is_bare = states.inflected < np.where(
        labels.argmax(axis=1) == VERB, tuning.AUXILIARY_FORMS, tuning.MOST_FORMS
    )
    is_closed = is_small & (is_bare | (by_verbs > tuning.ALWAYS))
    shares = states.shares * (is_closed & ~is_pronoun & ~is_seeded)

    frequencies, seeds = states.emission.sum(axis=1), {word for seed in model.seeds for word in seed}
    is_likely = (shares.sum(axis=1) > 0.5) & (frequencies > tuning.LEAST_SHARE * frequencies.sum()) & ~asks
    # A language's function words mostly lean one way.
    leaning = (is_likely & (states.shares @ edge < tuning.SELDOM) for edge in (states.last, states.first))
    found = max(leaning, key=lambda words: frequencies[words].sum())
    # The very commonest words are function words wherever they stand, unless they are clearly something else.
    clues = np.c_[labels[:, [NOUN, VERB]], is_pronoun | is_seeded, ~states.is_content]
    is_particle = (states.shares @ clues).max(axis=1) < tuning.CLEARLY
    is_particle &= (frequencies > tuning.COMMONEST * frequencies.sum()) & ~found & ~asks
    classes: dict[object, list[str]] = defaultdict(list)
    for word in sorted(np.flatnonzero(found | is_particle), key=lambda word: -frequencies[word]):
        if (form := model.words[word]) not in seeds:
            classes[form if is_particle[word] else shares[word].argmax()].append(form)
    return {**{f"like {words[0]}": tuple(words) for words in classes.values()}, **model.function_words}
