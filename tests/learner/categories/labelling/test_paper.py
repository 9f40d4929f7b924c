import pytest

from grammar.errors import BlickError
from learner.categories.labelling.paper import PaperLearner, PaperRules

EXAMPLE = [
    "papa/57 wants/58 an/6 apple/39",
    "get/43 the/27 red/79 bicycle/39",
    "come/75 and/21 move/43 horsie/39",
    "i/50 forgot/63 a/6 spoon/39",
    "you/50 're/25 eating/73 the/6 broom/39",
]
SEEDS = tuple((word,) for word in ("apple", "bicycle", "horsie", "spoon", "i", "you"))


def learner(seeds=SEEDS, **rules):
    return PaperLearner(seeds, {6, 21, 25, 27}, PaperRules(**rules))


def hear(listener, *lines):
    pairs = [[token.split("/") for token in line.split()] for line in lines]
    tagged = [(tuple(word for word, _ in each), [int(state) for _, state in each]) for each in pairs]
    return [" ".join(labels) for labels in listener.label(tagged)]


def test_the_papers_example_step_by_step():
    listener = learner()
    assert hear(listener, EXAMPLE[0]) == ["verb other function noun"]  # papa, by the tie
    assert listener.histograms == {57: {1: 1}, 58: {1: 1}}
    assert listener.seeds_heard[39].total() == 1
    hear(listener, *EXAMPLE[1:3])
    assert not listener.noun_states
    hear(listener, EXAMPLE[3])
    assert listener.noun_states == {39}
    assert hear(listener, EXAMPLE[4]) == ["noun function verb function noun"]
    assert listener.histograms[73] == {2: 1}


def test_only_the_batch_learner_uses_what_comes_later():
    assert hear(learner(), EXAMPLE[4], *EXAMPLE)[0] == "noun function verb function other"
    assert hear(learner(batch=True), EXAMPLE[4], *EXAMPLE)[0] == "noun function verb function noun"


def test_contiguous_nouns_are_one_argument():
    listener = learner()
    hear(listener, "i/50 want/58 apple/39 spoon/39")
    assert listener.histograms[58] == {2: 1}


def test_seeds_count_by_occurrence_unless_they_must_be_distinct():
    lines = ["apple/39"] * 4 + ["broom/39"]
    assert hear(learner(), *lines)[-1] == "noun"
    assert hear(learner(distinct_seeds=True), *lines)[-1] == "verb"


def test_aggregation_keeps_a_stable_verb_when_the_argument_count_is_unusual():
    lines = ["i/50 get/43 spoon/39"] * 5 + ["red/79 get/43 spoon/39"] * 2
    lines.insert(0, "i/50 get/43 red/79 spoon/39")
    assert hear(learner(aggregate=False), *lines)[-1] == "verb other noun"
    assert hear(learner(), *lines)[-1] == "other verb noun"


def test_an_utterance_without_a_candidate_has_no_verb():
    assert hear(learner(), "an/6 apple/39 !/70") == ["function noun function"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("fixed", [4, 4, 4]),
        ("linear", [4, 17, 30]),
        ("exponential", [4, 11, 30]),
        ("logarithmic", [4, 26, 30]),
    ],
)
def test_thresholds_rise_with_the_number_of_seeds(name, expected):
    lists = [tuple((str(number),) for number in range(size)) for size in (1, 38, 75)]
    assert [learner(seeds, threshold=name).threshold for seeds in lists] == expected


def test_an_unknown_threshold_gets_a_suggestion():
    with pytest.raises(BlickError, match="Did you mean linear"):
        PaperRules(threshold="linaer")
