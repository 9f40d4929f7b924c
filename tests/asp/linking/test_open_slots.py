"""Open slots and values in grammars that a person wrote."""

import pickle
from itertools import product

import numpy as np
import pytest

import blick
from asp.linking.arcs import Arc
from asp.linking.factor_graph import FIRST_ARC, MEANT_COLUMN, TOP_COLUMN, FlatFactorGraph, Layout
from asp.linking.overlaps import Overlaps
from blick.nested import as_nested

MUSIC = """
root PLAY
concept Play
role song, artist
word NAME <text>
construction PLAY means Play
  constituents
    verb: "play"
    song: NAME
    by: "by"
    artist: NAME
    optional please: "please"
  form
    verb meets song meets by meets artist meets please
  meaning
    self.song <-> song
    self.artist <-> artist
"""
SETTING = """
root SET
concept Set, Centimetre
role value, unit
word VALUE <number> | <time> | <date>
word CM "cm" means Centimetre
construction SET means Set
  constituents
    verb: "set"
    value: VALUE
    optional unit: CM
  form
    verb meets value meets unit
  meaning
    self.value <-> value
    self.unit <-> unit
"""


def slots(grammar, text, **options):
    return as_nested(blick.Analyzer(blick.loads(grammar)).analyze(text, **options).meaning)


@pytest.mark.parametrize(
    ("song", "artist"),
    [
        ("So What", "Miles Davis"),
        ("Don't Stop (Live)", "AC/DC"),
        ("St. Louis Blues", "W. C. Handy"),
        ("Rock 'n' Roll, Pt. 2", "play it again"),
    ],
)
def test_a_slot_copies_any_stretch_just_as_it_was_written(song, artist):
    found = slots(MUSIC, f"Play {song} by {artist} please.", strict=True)
    assert found == {"action": "Play", "song": song, "artist": artist}


def test_a_slot_can_copy_its_stretch_as_a_string():
    grammar = MUSIC.replace("word NAME <text>", "word NAME <text>\n  meaning\n    self <- <spelling>")
    meaning = blick.Analyzer(blick.loads(grammar)).analyze("play so what by 10cc").meaning
    assert meaning.same_as(blick.read_graph('(p / Play :song "so what" :artist "10cc")'))


def test_a_boundary_that_could_fall_in_two_places_halves_the_confidence():
    analyzer = blick.Analyzer(blick.loads(MUSIC))
    assert analyzer.analyze("play blue by joni").confidence == 1
    assert analyzer.analyze("play stand by me by ben king").confidence == 0.5
    assert analyzer.analyze("play stand by me by ben king", strict=True).meaning is None
    assert analyzer.analyze("play stand by me by ben king", min_confidence=0.5).meaning


def test_a_stretch_is_nothing_without_its_slot():
    analysis = blick.Analyzer(blick.loads(MUSIC)).analyze("what time is it")
    assert (analysis.meaning, analysis.confidence) == (None, 0)


def test_an_analysis_takes_its_confidence_along_when_it_is_pickled():
    analysis = blick.Analyzer(blick.loads(MUSIC)).analyze("play stand by me by ben king")
    assert pickle.loads(pickle.dumps(analysis)).confidence == 0.5


@pytest.mark.parametrize(
    ("said", "value"),
    [
        *[(".5", 0.5), ("-.5", -0.5), ("–3", -3), ("−3", -3), ("+4", 4), ("minus 7", -7), ("2,5", 2.5)],
        *[("1 500", 1500), ("1'500", 1500), ("12,500.75", 12500.75), ("1.234.567", 1234567), ("٤٢", 42)],
        *[("1/2", 0.5), ("1 1/2", 1.5), ("2¾", 2.75), ("1/3", "1/3"), ("007", "007"), ("5cm", 5)],
        *[("1,500", "1,500"), ("6:20", "6:20"), ("2024-02-01", "2024-02-01"), ("1/2/2024", "1/2/2024")],
        *[("6:20 pm", "6:20 pm"), ("7 AM", "7 AM")],
    ],
)
def test_values_as_people_write_them(said, value):
    grammar = SETTING.replace(" | <date>", "") if said in ("1/2", "1/3") else SETTING
    assert slots(grammar, f"set {said}", strict=True)["value"] == value


@pytest.mark.parametrize("said", ["3–5", "3-5", "5k", "1e3", "1.2.3", "6:75", "twenty one", "1 50"])
def test_what_is_no_value_is_not_understood(said):
    assert slots(SETTING, f"set {said}", strict=True) is None


@pytest.mark.parametrize(
    ("setting", "said", "value"),
    [
        ('decimal "."', "1,500", 1500),
        ('decimal ","', "1,500", 1.5),
        ('decimal ","', "1.500", 1500),
        ('numbers "en"', "one hundred and twenty-one", 121),
        ('numbers "en"', "minus three point five", -3.5),
        ('numbers "de"', "einundzwanzig", 21),
    ],
)
def test_a_grammar_says_how_its_numbers_are_written(setting, said, value):
    assert slots(setting + SETTING, f"set {said}", strict=True)["value"] == value
    assert setting in blick.dumps(blick.loads(setting + SETTING))


def test_a_language_whose_numbers_cannot_be_read_is_refused():
    with pytest.raises(blick.BlickError, match='`numbers` takes "en" or'):
        blick.loads('numbers "english"')


@pytest.mark.parametrize(
    ("grammar", "meaning", "said"),
    [
        (SETTING, "(s / Set :value -2.5)", "set -2.5"),
        ('decimal ","' + SETTING, "(s / Set :value 2.5)", "set 2,5"),
        (SETTING, '(s / Set :value "6:20")', "set 6:20"),
        (MUSIC, '(p / Play :song (s / "So What") :artist (m / Miles))', "play So What by Miles"),
    ],
)
def test_values_and_names_are_produced(grammar, meaning, said):
    assert blick.Producer(blick.loads(grammar)).produce(meaning).utterance == said


def test_the_rivals_of_overlapping_senses_are_those_of_a_full_count():
    spans = [(0, 1), (0, 2), (1, 3), (1, 2), (2, 3), (4, 6), (5, 6), (6, 7)]
    worth = np.array([2, 30, 0.5, 4, 1e3, 7, 0.1, 3])
    subsets = ([each for each in range(len(spans)) if bits >> each & 1] for bits in range(1 << len(spans)))
    apart = [own for own in subsets if len(at := [p for i in own for p in range(*spans[i])]) == len(set(at))]
    total = sum(worth[own].prod() for own in apart)
    chances = [sum(worth[own].prod() for own in apart if each in own) / total for each in range(len(spans))]
    rivals = Overlaps(*np.array(spans).T).rivals(worth)
    assert worth / (worth + rivals) == pytest.approx(chances)


def test_the_chances_in_a_flat_grammar_are_those_of_a_full_count():
    spans = [(0, 1), (1, 2), (1, 3), (2, 3), (3, 3)]  # a head, three values and a silent head
    pairs = [(head, value) for head in (0, 4) for value in (1, 2, 3)]
    (starts, ends), (heads, values) = np.array(spans).T, np.array(pairs).T
    is_head, allowed = np.isin(range(5), heads), np.ones((11, 2), bool)
    layout = Layout(
        starts, is_head, heads, values, 0 * heads, allowed, np.maximum(ends, starts + 1), 0 * ends
    )
    scores = np.random.default_rng(0).normal(0, 2, (11, FIRST_ARC + 2))
    worth, total = np.zeros_like(scores), 1  # for no meaning at all
    for head, ties in product((0, 4), product((None, 0, 1), repeat=3)):
        links = [(value, tie) for value, tie in enumerate(ties, 1) if tie is not None]
        if ties[1] is None or len(links) == 1:
            cells = [(head, TOP_COLUMN), (head, MEANT_COLUMN), *((value, MEANT_COLUMN) for value, _ in links)]
            cells += ((5 + pairs.index((head, value)), FIRST_ARC + tie) for value, tie in links)
            worth[*zip(*cells, strict=True)] += (own := np.exp(sum(scores[cell] for cell in cells)))
            total += own
    graph = FlatFactorGraph(layout, [Arc(0, "song"), Arc(0, "artist")])
    meant, chances = graph.beliefs(scores)
    assert meant == pytest.approx(worth[:5, MEANT_COLUMN] / total)
    assert chances == pytest.approx(worth[graph.rows, graph.columns] / total)
