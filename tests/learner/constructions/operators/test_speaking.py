from functools import cache
from pathlib import Path

import blick
from blick.selection import select_pairs
from grammar.model.usage import PREEMPTED

PAIRS = Path(__file__).parents[4] / "examples/data/causing.jsonl"
MEANING = "(g / giggle :causee (s / speaker) :polarity -)"
ROW = "giggle: head meets causee"


def rows():
    return list(select_pairs(blick.read_pairs(PAIRS), "2;0-2;1"))


@cache
def learned(*without):
    return blick.loads(blick.dumps(blick.learn(rows(), without=["cues", *without])))


def cost_of_the_error(grammar):
    wordings = blick.Producer(grammar).produce(MEANING, 5).wordings
    return next(each.cost for each in wordings if each.utterance == "don't giggle me")


def test_the_order_that_lost_is_dearer_to_say_and_to_judge_but_not_to_understand():
    speaking, silent = learned(), learned("speaking")
    assert speaking.usage.tables[PREEMPTED][ROW] == 1 and PREEMPTED not in silent.usage.tables
    assert cost_of_the_error(speaking) >= cost_of_the_error(silent) + 40
    ours, theirs = (blick.Analyzer(each).analyze("don't giggle me") for each in (speaking, silent))
    assert ours.surprisal >= theirs.surprisal + 4
    assert ours.cost == theirs.cost and ours.meaning.same_as(blick.read_graph(MEANING))


def test_hearing_the_order_after_all_cancels_its_loss():
    learner = blick.Learner()
    for _ in learner.hear_pairs(rows()):
        pass
    assert ROW in learner.grammar.usage.tables[PREEMPTED]
    learner.hear("don't giggle me", MEANING)
    assert ROW not in learner.grammar.usage.tables[PREEMPTED]


def test_a_grammar_knows_the_age_at_each_pair():
    usage = learned().usage
    assert [usage.age_at(pair) for pair in (0, 1, 230, 231)] == [None, 24, 24, 25]
