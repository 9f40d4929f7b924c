"""clingo gets only the rules that matter, and they have the answer sets of the whole program."""

import clingo
import pytest

import blick
from asp.solving.rules import text_of


@pytest.fixture(scope="module")
def analyzer():
    return blick.Analyzer("english")


def answer_sets(text):
    control, found = clingo.Control(["--warn=none", "--models=0", "--opt-mode=enum"]), []
    control.add(text)
    control.ground()
    control.solve(on_model=lambda model: found.append((sorted(model.symbols(shown=True)), model.cost)))
    return sorted(found)


@pytest.mark.parametrize("text", ["dogs bark", "what did you see and chase", "pick it up", "the the dog"])
def test_the_answer_sets_are_those_of_the_whole_program(analyzer, text):
    program = analyzer.analyze(text).program
    assert answer_sets(text_of(program)) == answer_sets(str(program)) != []


def test_a_rule_is_sent_only_if_it_can_fire_and_is_read(analyzer):
    whole, partial = (text_of(analyzer.analyze(text).program) for text in ("dogs bark", "the the dog"))
    assert "claimed(" in partial and "claimed(" not in whole
    assert "idiomatic(" not in partial
