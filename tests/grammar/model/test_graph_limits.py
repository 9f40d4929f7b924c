import pytest

import blick
from grammar.model.graph import MAX_NESTING, MAX_THINGS


def penman_chain(depth):
    return "".join(f"(x{level} / a :b " for level in range(depth)) + "1" + ")" * depth


def scene_chain(depth):
    return "A(b: " * depth + "1" + ")" * depth


@pytest.mark.parametrize("chain", [penman_chain, scene_chain])
def test_nesting(chain):
    deepest = blick.read_scene(chain(MAX_NESTING))
    assert len(blick.read_graph(blick.write_graph(deepest)).concepts) == MAX_NESTING
    with pytest.raises(blick.BlickError, match="limit is 200 levels"):
        blick.read_scene(chain(MAX_NESTING + 1))


def test_brackets_in_a_string_are_not_nesting():
    assert blick.read_graph(f'(a / b :c "{"(" * 500}")').edges


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(a / b) " * (MAX_THINGS + 1), "2,001 things, and the limit is 2,000"),
        ("A()\n" * (MAX_THINGS + 1), "2,001 things"),
        ("(a / b" + "".join(f" :c {number}" for number in range(10_001)) + ")", "10,001 bindings"),
        ("(" * 600_000, "600,000 characters"),
    ],
    ids=["PENMAN", "scene notation", "bindings", "characters"],
)
def test_size(text, cause):
    with pytest.raises(blick.BlickError, match=cause):
        blick.read_scene(text)
