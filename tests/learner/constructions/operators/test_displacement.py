"""One account of displaced phrases, learned from a few kinds of gap and tried on others."""

import pytest

import blick

from ..languages import counted, exact, gapped_speech, spoken


@pytest.fixture(scope="module", params=[False, True], ids=["filler first", "filler last"])
def pupil(request):
    learner = blick.Learner(without=["cues"])
    list(learner.hear_pairs(gapped_speech(request.param)))
    learner.finish()
    return learner, request.param


NEW = {
    "who did cat gives dog to": "(g / gives :agent (c / cat) :theme (d / dog) :goal (w / who))",
    "who did cat says if dog sees": (
        "(s / says :agent (c / cat) :report (e / sees :agent (d / dog) :theme (w / who)))"
    ),
    "hen that cat sends dog to naps": (
        "(n / naps :agent (h / hen :mod (s / sends :agent (c / cat) :theme (d / dog) :goal h)))"
    ),
    "who got cat hugs by": "(h / hugs :theme (c / cat) :agent (w / who))",
}


@pytest.mark.parametrize("text", NEW)
def test_a_filler_takes_a_gap_that_it_never_had(pupil, text):
    learner, mirrored = pupil
    analysis = blick.Analyzer(blick.loads(blick.dumps(learner.grammar))).analyze(spoken(text, mirrored))
    assert analysis.complete
    assert analysis.meaning.same_as(blick.read_graph(NEW[text]))


def test_filler_constructions_replace_those_with_one_gap_each(pupil):
    learner, _ = pupil
    used = learner.grammar.usage.used
    constructions = learner.grammar.constructions.values()
    fillers = {each.name for each in constructions if any(part.extraposed for part in each.constituents)}
    assert sum(used[name] > 0 for name in fillers) == 2
    displaced = {event.name: event.saving for event in learner.events if event.operator == "displacement"}
    assert all(displaced[name] > 0 for name in fillers if used[name])
    assert fillers <= {event.name for event in learner.events}
    assert all(event.saving > 0 for event in learner.events if event.operator == "merge" and event.saving)


def test_learning_goes_on_with_gaps_in_the_grammar(pupil):
    learner, mirrored = pupil
    again = counted(gapped_speech(mirrored)[:40], learner.grammar)
    assert again.constructions.keys() <= learner.grammar.constructions.keys()
    cases = [(spoken(text, mirrored), meaning) for text, meaning in NEW.items()]
    assert exact(again, cases) == 100


def test_without_displacement_nothing_is_extraposed():
    grammar = blick.learn(gapped_speech(False)[:80], without=["displacement", "cues"])
    assert not any(part.extraposed for each in grammar.constructions.values() for part in each.constituents)
    assert exact(grammar, gapped_speech(False)[:20]) >= 90
