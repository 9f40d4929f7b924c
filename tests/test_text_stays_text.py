"""Text that means something to ASP, .cxg, PENMAN, rich, HTML or a spreadsheet is inert in all of them."""

import csv
import json
from html.parser import HTMLParser
from xml.etree import ElementTree

import clingo
import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app
from blick.nested import as_nested
from grammar.notation.cxg.quoting import name as quote_name
from grammar.notation.cxg.quoting import quote as quote_text

TEXTS = [
    'say"hi"',
    "it's",
    "back\\slash\\",
    "\\n",
    "#script(python)",
    "50%*",
    "[red]x[/blink]",
    "<script>x</script>",
    "=1+A1",
    "`{{0}}`&amp;",
]


@pytest.fixture(params=TEXTS)
def text(request):
    return request.param


@pytest.fixture
def grammar(text, tmp_path):
    """The text is a word, and the name of a concept, a role, a word and a constituent."""
    name = quote_name(text)
    path = tmp_path / "g.cxg"
    path.write_text(
        f"concept {name}\nframe See\n  {name}: {name}\n"
        f'word {quote_name(text + "W")} {quote_text(text)} means {name}\nword SEE "see" means See\n'
        f"construction {quote_name(text + 'C')}\n  constituents\n    verb: SEE\n    {name}: meaning {name}\n"
        f"  form\n    verb before {name}\n  meaning\n    verb.{name} <-> {name}\n  designates verb\n"
    )
    return path


@pytest.fixture
def analysis(text, grammar):
    return blick.Analyzer(grammar).analyze(f"see {text}")


def run(*arguments, status=0):
    done = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == status
    return done.output


def test_asp_and_saved_grammars(text, grammar, analysis):
    assert analysis.complete and analysis.meaning.bindings() == {("See", text, text): 1}
    control = clingo.Control(["--warn=none"])
    control.add(str(analysis.program))
    control.ground()
    costs = []
    control.solve(on_model=lambda model: costs.append(model.cost[-1]))
    assert costs[-1] == analysis.cost
    assert blick.loads(blick.dumps(blick.load(grammar))) == blick.load(grammar)


def test_penman_and_nested_json(text, analysis):
    assert as_nested(analysis.meaning) == {"action": "See", text: text}
    # PENMAN cannot quote a role, so that alone may be respelt.
    read_back = as_nested(blick.read_graph(blick.write_graph(analysis.meaning)))
    assert list(read_back.values()) == ["See", text]


def test_production(text, grammar, analysis):
    said = blick.Producer(grammar).produce(analysis.meaning).utterance
    assert blick.Analyzer(grammar).analyze(said).meaning.same_as(analysis.meaning)


def test_the_terminal(text, grammar, tmp_path):
    assert f"{text}C" in run("analyze", grammar, f"see {text}")
    pairs = tmp_path / "pairs.jsonl"
    pairs.write_text(json.dumps({"utterance": f"see {text}", "meaning": "(s / See)", "kind": f"{text}K"}))
    assert f"{text}W" in run("analyze", grammar, "--input", pairs)
    shown = run("evaluate", grammar, pairs)
    assert f"{text}K" in shown and f"line 1: see {text}" in shown


def test_svg(text, analysis):
    picture = ElementTree.fromstring(blick.draw(analysis))
    assert f"{text}C" in "".join(picture.itertext())
    assert not [element for element in picture.iter() if element.tag.endswith("script")]


def test_html(text, grammar):
    class Page(HTMLParser):
        def __init__(self, html):
            super().__init__()
            self.scripts, self.words = [], ""
            self.feed(html)

        def handle_data(self, data):
            if self.cdata_elem == "script":
                self.scripts.append(data)
            else:
                self.words += data

    page = Page(blick.report(grammar, [f"see {text}"]))
    data, _ = page.scripts  # the constructions, and the page's own code
    assert f"{text}C" in page.words and json.dumps(f"{text}C") in json.dumps(json.loads(data))


def test_sheets_and_what_is_learned_from_them(text, tmp_path):
    (tmp_path / "speech.txt").write_text(f"{text} now\n")
    blick.write_pairs(tmp_path / "speech.txt", tmp_path / "blank.csv")
    with open(tmp_path / "blank.csv", encoding="utf-8-sig", newline="") as sheet:
        header, (said, _) = csv.reader(sheet)
    assert not said.startswith("=")
    with open(tmp_path / "filled.csv", "w", newline="") as sheet:
        csv.writer(sheet).writerows([[header[0], "action", "object"], [said, "go", text]])
    (pair,) = blick.read_pairs(tmp_path / "filled.csv")
    assert pair.utterance == f"{text} now"
    assert as_nested(pair.meaning_graph()) == {"action": "go", "object": text}
    learner = blick.Learner()
    learner.hear(pair.utterance, pair.meaning)
    learned = learner.finish()
    assert blick.loads(blick.dumps(learned)) == learned
