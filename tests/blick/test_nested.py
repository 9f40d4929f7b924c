import pytest

import blick
from blick.nested import as_nested


@pytest.mark.parametrize(
    ("penman", "nested"),
    [
        ("(s / stop) (g / go)", [{"action": "stop"}, {"action": "go"}]),
        (
            '(g / get :object (b / box :size (l / big) :size (t / tall) :id "3" :count 3))',
            {"action": "get", "object": {"concept": "box", "size": ["big", "tall"], "id": "3", "count": 3}},
        ),
        (
            "(w / wash :agent (c / cat) :theme c)",
            {"action": "wash", "agent": {"concept": "cat", "@id": 1}, "theme": {"@ref": 1}},
        ),
        (
            "(c / cake :mod (e / eat :theme c))",
            {"action": "cake", "@id": 1, "mod": {"concept": "eat", "theme": {"@ref": 1}}},
        ),
        ("(s / start :action (g / go))", {"@action": "start", "action": "go"}),
    ],
)
def test_nothing_is_lost(penman, nested):
    assert as_nested(blick.read_graph(penman)) == nested


def test_no_meaning_and_another_head():
    assert as_nested(None) is None
    assert as_nested(blick.read_graph("(s / stop)"), head="intent") == {"intent": "stop"}
