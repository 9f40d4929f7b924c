import json
import re

import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app
from blick.pictures.page import summary


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def test_the_page_has_every_construction_and_needs_no_network(examples):
    grammar = blick.load(examples / "caused-motion.cxg")
    page = blick.report(grammar, samples=2)
    data = data_of(page)
    assert {each["name"] for each in data["definitions"]} == set(grammar.constructions)
    assert "DECLARATIVE" in dict(data["hierarchies"][0]["children"])["Clause"]
    assert page.count("<svg") == 2
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:src|href)="(.*?)"', page))


def test_word_classes_are_a_hierarchy_too():
    page = blick.report(blick.loads('concept A\nword noun "a" means A class noun'))
    assert data_of(page)["hierarchies"] == [
        {"title": "Word classes", "roots": ["class noun"], "children": [["class noun", ["noun"]]]}
    ]


def test_text_stays_text():
    name = "</script><!--<img src=x>{{ 1 }}"
    grammar = blick.loads(f'concept A\nword `{name}` "a" means A')
    page = blick.report(grammar, ["a <img>"])
    assert data_of(page)["definitions"][0]["name"] == name
    assert "<img" not in page + summary(grammar)


@pytest.mark.parametrize(
    ("command", "name"), [(["draw", "you throw a ball"], "x.svg"), (["report"], "x.html")]
)
def test_commands(examples, tmp_path, command, name):
    def run(output):
        arguments = [command[0], str(examples / "throwing.cxg"), *command[1:], "-o", str(tmp_path / output)]
        return CliRunner().invoke(app, arguments)

    assert run(name).exit_code == 0
    assert "THROW-TRANSITIVE" in (tmp_path / name).read_text(encoding="utf-8")
    assert "must end in" in run("x.png").exception.cause
