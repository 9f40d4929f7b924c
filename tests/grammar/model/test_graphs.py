"""Graphs and their two notations."""

import penman
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blick import BlickError, Graph, read_graph, read_scene, write_graph
from grammar.model.graph import Edge


@st.composite
def graphs(draw):
    concepts = draw(
        st.lists(
            st.sampled_from(["a", "b", "new york", '"old york"', 'a"b', "a:b/c", "#"]), min_size=1, max_size=5
        )
    )
    node = st.integers(0, len(concepts) - 1)
    roles = st.sampled_from(["r", "s", "part-of", "consist-of", "has part"])
    edge = st.builds(Edge, node, roles, node | st.sampled_from(["-", "x0", '"a b"', "c d"]))
    return Graph(tuple(concepts), tuple(draw(st.lists(edge, max_size=6, unique=True))))


@given(graphs())
def test_any_graph_survives_penman(graph):
    text = write_graph(graph)
    assert read_graph(text).same_as(graph)
    assert sum(len(each.instances()) for each in penman.iterdecode(text)) == len(graph.concepts)


def test_each_graph_has_its_own_variables_and_inverted_roles_are_turned():
    graph = read_graph("(x / a :r-of (y / b)) (x / c~e.2 :s y)")
    assert graph == Graph(("a", "b", "c"), (Edge(1, "r", 0), Edge(2, "s", "y")))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ball",
        "throw(ball)",
        "(a / b",
        "(a / b))",
        "(a / b) junk",
        "()",
        "(a)",
        "(a / b :r)",
        "(a / b :r (a / c))",
    ],
)
def test_what_is_not_penman_is_an_error(text):
    with pytest.raises(BlickError):
        read_graph(text)


def test_graphs_that_only_look_alike_differ():
    def rings(*sizes):
        starts = [sum(sizes[:index]) for index in range(len(sizes))]
        edges = (
            Edge(s + n, "r", s + (n + 1) % size)
            for s, size in zip(starts, sizes, strict=True)
            for n in range(size)
        )
        return Graph(("a",) * sum(sizes), tuple(edges))

    assert rings(2, 4).same_as(rings(4, 2))
    assert not rings(3, 3).same_as(rings(6))


def test_the_scene_notation_says_what_penman_does():
    scene = read_scene("""
        # Names may be used before they are given.
        Throw(thrower: kid,
              throwee: toy = Ball(color: Red, count: 2, definite: +))
        kid = Child(holds: toy); Block()
    """)
    expected = """
        (t / Throw :thrower (k / Child :holds (b / Ball :color (r / Red) :count 2 :definite +)) :throwee b)
        (c / Block)
    """
    assert scene.same_as(read_scene(expected))
    assert {"kid", "toy"} < set(scene.names)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a ball", "not a scene"),
        ("ball", "not a scene"),
        ("a = Ball\na = Block", "two things are called a"),
        ("child = Child\nThrow(thrower: chlid)", "Did you mean child?"),
    ],
)
def test_mistakes_in_scenes(text, cause):
    with pytest.raises(BlickError, match=cause):
        read_scene(text)


def test_either_normal_form_gives_the_same_concept():
    assert read_graph("(c / cafe\u0301)").concepts == read_scene("cafe\u0301()").concepts == ("caf\u00e9",)
