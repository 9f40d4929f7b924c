import pytest

import blick
from blick.pictures.notebook import register


def test_grammars_and_analyses_display_themselves(examples, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = pytest.importorskip("IPython").InteractiveShell
    grammar = blick.load(examples / "throwing.cxg")
    analysis = blick.Analyzer(grammar).analyze("ball")
    register()  # with IPython imported but not running, there is nobody to tell
    try:
        formatter = shell.instance().display_formatter
        register()
        drawn, listed = (formatter.format(each)[0] for each in (analysis, grammar))
    finally:
        shell.clear_instance()
    assert drawn == {
        "image/svg+xml": blick.draw(analysis),
        "text/plain": f"<Analysis of 'ball': (x0 / Ball), complete, cost {analysis.cost}>",
    }
    assert "THROW-TRANSITIVE" in listed["text/html"]
    assert listed["text/plain"].startswith("<Grammar: 8 words, 2 other constructions")
