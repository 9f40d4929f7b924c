"""The ICSI grammars, against what their own analyzer made of them."""

import re
from functools import cache

import pytest

import blick
from asp.results.meaning import Unified
from grammar.model.feature_structures import FEATURES, MEANING, parts


@cache
def analyzer_for(preferences):
    return blick.Analyzer(preferences)


@pytest.fixture
def ecg(shared_data):
    return shared_data / "ecg"


def rows(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(
    ("name", "constructions", "accepted"),
    [("starter/starter", 121, 14), ("starter/primero", 182, 5), ("robots/compRobots", 384, 14)],
)
def test_the_example_sentences_fare_as_in_the_reference(ecg, name, constructions, accepted):
    analyzer = analyzer_for(ecg / f"{name}.prefs")
    from_grm = [each for each in analyzer.grammar.constructions.values() if each.place.file.endswith(".grm")]
    assert len(from_grm) == constructions
    expected = {text: result == "ok" for text, result, *_ in rows(ecg / f"{name}.reference.tsv")[1:]}
    assert sum(expected.values()) == accepted
    assert {text: analyzer.analyze(text).complete for text in expected} == expected


def test_the_largest_grammar_reads_back_equal(ecg):
    grammar = analyzer_for(ecg / "robots/compRobots.prefs").grammar
    assert blick.loads(blick.dumps(grammar)) == grammar


def test_verdicts_agree_except_where_two_types_share_a_subtype(ecg):
    analyzer = analyzer_for(ecg / "starter/starter.prefs")
    verdicts = rows(ecg / "starter/starter.verdicts.tsv")
    differing = [row for row in verdicts if analyzer.analyze(row[0]).complete != (row[1] == "accept")]
    # `it` is inanimate and a seer is sentient. The ontology's robots are both.
    assert differing == [["it saw the block", "reject"], ["it saw he", "reject"]]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("i sees the room", "subj.features.person <-> fin.features.person"),
        ("a block saw the blocks", "thinker.ontological-category <- sentient"),
        ("a block entered i", "self.landmark.ontological-category <- container"),
    ],
)
def test_a_rejection_names_the_constraint(ecg, text, reason):
    analysis = analyzer_for(ecg / "starter/starter.prefs").explain(text)
    assert [violation.text for violation in analysis.violations] == [reason]


def test_the_best_analysis_has_the_reference_s_constructions_spans_and_bindings(ecg):
    analyzer = analyzer_for(ecg / "starter/starter.prefs")
    _, *sentences = (ecg / "starter/starter.reference-output.txt").read_text().split("Analyzing Sentence: ")
    assert len(sentences) == 14
    for sentence in sentences:
        text, best = sentence.partition("\n")[0], sentence.split("RETURNED ANALYSIS")[1]
        analysis = analyzer.analyze(text)
        ours = {
            (ecg_name(analyzer.grammar, each), each.start, each.end): each for each in analysis.constructs
        }
        used = re.findall(r"(\S+)\[(\d+)\] \((\d+), (\d+)\)", best)
        theirs = {(name, int(start), int(end)): number for name, number, start, end in used}
        assert ours.keys() == theirs.keys(), text
        constructs = {number: ours[key] for key, number in theirs.items()}
        check_bindings(analysis, constructs, best, analyzer._analyser.repertoire.ontology)


def ecg_name(grammar, construct):
    """The reference shows a token as its type construction."""
    construction = grammar.constructions[construct.name]
    return construction.parents[0] if construction.place.file.endswith(".tokens") else construction.name


def check_bindings(analysis, constructs, printed, ontology):
    """Each group of identified slots is one node of ours, with the same type, and no two groups are one."""
    unified = Unified(list(analysis.fragments), ontology)
    structure = unified.structure
    groups = re.findall(r"((?:\S+\[\d+\]\.\S+\s+(?:<-->\s+)?)+)Filler: @?(\S+)\[(\d+)\]", printed)
    links = [
        (*link, filler) for slots, _, filler in groups for link in re.findall(r"\[(\d+)\]\.(\S+)", slots)
    ]
    nodes = {number: unified.roots[construct] for number, construct in constructs.items()}
    for _ in groups:
        for holder, role, filler in (link for link in links if link[0] in nodes):
            steps = steps_from(constructs[holder], role) if holder in constructs else (role,)
            node = structure.walk(nodes[holder], steps)
            assert nodes.setdefault(filler, node) == node, (analysis.utterance.text, role)
    assert len(set(nodes.values())) == len(nodes) > 2 * len(constructs)
    # The reference also types a slot by a constituent that is absent, where we apply no constraint.
    of_absent = {filler for holder, _, filler in links if holder not in nodes}
    expected = {number: (name,) for _, name, number in groups if number not in of_absent}
    assert {number: structure.values(nodes[number]) for number in expected} == expected


def steps_from(construct, role):
    if role == "m":
        return (MEANING,)
    is_evoked = any(role in rule.mentions for rule in construct.entry.evoked)
    return (*parts((role,)), MEANING) if is_evoked else (FEATURES, role)
