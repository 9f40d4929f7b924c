import pytest

import blick
from grammar.model.definitions import Example

TEXT = """word A "a"
example "a" readings 2
example "a a" readings 3 means
  (x / y)
reject "a" breaks AGREEMENT, `C: a before b`
reject "b"
"""


def test_an_example_states_readings_and_constraints_and_reads_back_equal():
    grammar = blick.loads(TEXT)
    assert grammar.examples == {
        Example("a", readings=2),
        Example("a a", "(x / y)", readings=3),
        Example("a", rejected=True, breaks=("AGREEMENT", "C: a before b")),
        Example("b", rejected=True),
    }
    assert blick.loads(blick.dumps(grammar)) == grammar


def test_the_new_keywords_are_still_names():
    grammar = blick.loads('concept readings\nword breaks "breaks" means readings\nreject "x" breaks breaks')
    assert blick.loads(blick.dumps(grammar)) == grammar


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('example "a" readings 0', "write `reject`"),
        ('example "a" readings two', "takes a whole number"),
        ('example "a" reading 2', "Did you mean readings?"),
        ('example "a" means (a / b) readings 2', "goes before `means`"),
        ('reject "a" because AGREEMENT', "`breaks` and a constraint's name"),
        ('reject "a" means (a / b)', "`breaks` and a constraint's name"),
    ],
)
def test_mistakes_in_examples_are_explained(line, cause):
    with pytest.raises(blick.BlickError, match=cause):
        blick.loads(line)
