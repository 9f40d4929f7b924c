from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

import blick
from blick.pictures.rows import make_rows

EXAMPLES = Path(__file__).parents[3] / "examples"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def analyze():
    return blick.Analyzer(EXAMPLES / "features.cxg").analyze


def boxes(analysis, *kinds):
    """The texts and the rectangle of each box of these kinds, or of every box."""
    groups = (group for group in fromstring(blick.draw(analysis)).iter(SVG + "g") if group.get("class"))
    return [
        (
            [text.text for text in group.iter(SVG + "text")],
            [float(group.find(SVG + "rect").get(side)) for side in ("x", "y", "width", "height")],
        )
        for group in groups
        if not kinds or group.get("class") in kinds
    ]


def texts(analysis, *kinds):
    return [" ".join(lines) for lines, _ in boxes(analysis, *kinds)]


def assert_nothing_overlaps(analysis):
    for (_, (x, y, width, height)), (_, (u, v, wide, high)) in combinations(boxes(analysis), 2):
        assert x + width <= u or u + wide <= x or y + height <= v or v + high <= y


def test_form_is_on_the_left_and_meaning_on_the_right():
    analysis = blick.Analyzer(EXAMPLES / "throwing.cxg").analyze("I throw the ball")
    assert texts(analysis, "token") == ["I", "throw", "the", "ball"]
    assert texts(analysis, "phrase") == ["THROW-TRANSITIVE", "what: OBJECT-PHRASE"]
    assert texts(analysis, "node") == ["Human", "Throw throwee thrower", "Ball"]
    form, middle, meaning = (
        [x for _, (x, *_) in boxes(analysis, kind)] for kind in ("token", "word", "node")
    )
    assert max(form) < min(middle) <= max(middle) < min(meaning)
    assert blick.draw(analysis).count('class="binding"') == 2


def test_each_of_two_like_words_is_linked_to_its_own_node(analyze):
    analysis = analyze("the puppy sees the puppy")
    roles = {edge.role: edge.target for edge in analysis.meaning.edges}
    means = {row.position: row.means for row in make_rows(analysis)}
    assert (means[1], means[4]) == ([roles["agent"]], [roles["theme"]])


def test_a_gap_is_linked_to_the_meaning_of_its_filler(analyze):
    analysis = analyze("what do the people think the puppy sees")
    assert texts(analysis, "gap") == ["object: gap, filled by WHAT"]
    (gap,) = (row for row in make_rows(analysis) if row.is_gap)
    assert [analysis.meaning.concepts[node] for node in gap.means] == ["Wh"]


def test_a_number_is_linked_to_its_constant(analyze):
    assert make_rows(analyze("the 3 boxes"))[2].means == ["3"]


@pytest.mark.parametrize(
    "text",
    ["", "?", "the person picks the ice cream up", "puppy zzz ボール the person .", "the puppy sees " * 8],
)
def test_every_word_and_node_is_drawn_once_in_a_place_of_its_own(analyze, text):
    analysis = analyze(text)
    assert texts(analysis, "token", "skipped", "unheard") == text.split()
    assert texts(analysis, "skipped") == analysis.skipped
    assert len(boxes(analysis, "node")) == len(analysis.meaning.concepts if analysis.meaning else ())
    assert_nothing_overlaps(analysis)


def test_phrases_may_cross(analyze):
    analysis = analyze("the puppy the person")
    left, right = analysis.fragments
    left.parts[1], right.parts[1] = right.parts[1], left.parts[1]
    crossed = replace(analysis)
    rows = make_rows(crossed)
    assert [row.parent.construct for row in rows if row.parent] == [left, right, right, left]
    assert all(row.indent > 0 for row in rows[1:])  # clear of the line from the first phrase to its noun
    assert_nothing_overlaps(crossed)


def test_text_stays_text():
    grammar = blick.loads('concept `<script>`\nword `</svg>&` "x" means `<script>`')
    analysis = blick.Analyzer(grammar).analyze("x \x01<img>")
    assert texts(analysis, "word", "node") == ["</svg>&", "<script>"]
    assert "<script" not in blick.draw(analysis)
