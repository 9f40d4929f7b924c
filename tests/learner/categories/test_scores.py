import numpy as np

from grammar.model.utterance import Utterance
from learner.categories.curves.scores import argument_agreement, running_scores
from learner.categories.methods import Labelled
from learner.corpora import Sentence


def gold(tags, core_arguments=None):
    return Sentence(Utterance("", ()), tuple(tags.split()), core_arguments)


def test_scores_worked_by_hand():
    ours = [
        Labelled((), ("noun", "verb", "noun", "other"), 1),
        Labelled((), ("verb", "noun"), 0),
        Labelled((), ("other", "function"), None),
    ]
    scores = running_scores(ours, [gold("PRON VERB VERB NOUN"), gold("ADJ PROPN"), gold("VERB PUNCT")])
    np.testing.assert_allclose(scores.noun_f, [50, 200 / 3, 200 / 3])
    np.testing.assert_allclose(scores.verb_precision, [100, 50, 50])
    np.testing.assert_allclose(scores.verb_found, [100, 100, 50])
    np.testing.assert_allclose(scores.verb_f, [200 / 3, 50, 40])
    np.testing.assert_allclose(scores.no_verb, [np.nan, 0, 0])


def test_argument_agreement_joins_contiguous_nouns():
    one_verb = gold("PRON VERB NOUN NOUN", (None, 2, None, None))
    two_verbs = gold("PRON VERB VERB", (None, 2, 1))
    assert argument_agreement([one_verb, two_verbs]) == (100, 200 / 3)
    assert argument_agreement([gold("NOUN")]) is None
