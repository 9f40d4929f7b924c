"""One account of displaced phrases, learned from a few kinds of gap and tried on others."""

import random
from itertools import count

import pytest

import blick

NOUNS = ("cat", "dog", "hen", "pig", "cow", "fox")
VERBS = {"agent": ("runs", "naps"), "theme": ("sees", "bites", "hugs"), "goal": ("gives", "sends")}


def examples(mirrored):
    """Statements of each kind, but only direct questions about a theme, and relatives with two gaps."""
    pick, variables = random.Random(0).choice, (f"x{number}" for number in count())

    def noun(relative=False):
        word, name = pick(NOUNS), next(variables)
        if not relative:
            return word, f"({name} / {word})"
        text, meaning = clause("theme", **{pick(["agent", "theme"]): ("", name)})
        return f"{word} that {text}", f"({name} / {word} :mod {meaning})"

    def clause(kind, **given):
        agent, theme, goal = (given.get(role) or noun() for role in ("agent", "theme", "goal"))
        verb = pick(VERBS.get(kind, ("says", "hopes")))
        text, roles = f"{agent[0]} {verb}", f":agent {agent[1]}"
        if kind in ("theme", "goal"):
            text, roles = f"{text} {theme[0]}", f"{roles} :theme {theme[1]}"
        if kind == "goal":
            text, roles = f"{text} to {goal[0]}", f"{roles} :goal {goal[1]}"
        if kind == "report":
            inner = clause(pick(list(VERBS)))
            text, roles = f"{text} if {inner[0]}", f"{roles} :report {inner[1]}"
        return text, f"({next(variables)} / {verb} {roles})"

    def passive():
        theme, verb = noun(), pick(VERBS["theme"])
        agent = noun()
        return f"{theme[0]} got {verb} by {agent[0]}", f"(v / {verb} :theme {theme[1]} :agent {agent[1]})"

    def question():
        text, meaning = clause("theme", theme=("", "(w / who)"))
        return f"who did {text}", meaning

    kinds = [lambda: clause(pick([*VERBS, "report"]))] * 3
    kinds += [passive, question, lambda: clause("theme", theme=noun(relative=True))]
    return [(spoken(text, mirrored), meaning) for text, meaning in (pick(kinds)() for _ in range(300))]


def spoken(text, mirrored):
    return " ".join(text.split()[:: -1 if mirrored else 1])


@pytest.fixture(scope="module", params=[False, True], ids=["filler first", "filler last"])
def pupil(request):
    learner = blick.Learner()
    list(learner.hear_pairs(examples(request.param)))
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
    assert fillers <= {event.name for event in learner.events}
    assert all(event.saving > 0 for event in learner.events if event.operator == "merge" and event.saving)


def test_learning_goes_on_with_gaps_in_the_grammar(pupil):
    learner, mirrored = pupil
    again = blick.learn(examples(mirrored)[:40], learner.grammar)
    assert again.constructions.keys() <= learner.grammar.constructions.keys()
    cases = [(spoken(text, mirrored), meaning) for text, meaning in NEW.items()]
    assert blick.evaluate(again, cases).overall.exact == 100
