import random
from pathlib import Path

import pytest
from lark import Token, UnexpectedInput

from grammar.errors import BlickError
from grammar.notation.cxg.parsing import parse, parser

TEXT = """\
concept Ball, Toy < Thing
word BALL "ball" means Ball class noun used 3  # NAME
example "a ball" means (b / NAME :size 3)
counts skipped: "a" 3,
"the" 4
construction A-BALL price 2
  constituents
    optional who: "a" | "an"
    `the head`: meaning Ball weight 4

  form
    who before `the head`
  meaning
    self.size <- -3 | 2.5 | 7
"""
SWAPS = {
    "Ball": ["Cup", "Ñandú-2", "any", "classy", "3", '"x"'],
    "BALL": ["B", "LONGER_NAME", "NAME", "word"],
    "NAME": ["other", "STRING"],
    "who": ["beforehand", "optional", "x", "form"],
    '"a"': ['""', '"two words # here"', r'"\""', "a"],
    "3": ["12345", "x"],
}


def placed(node, lines_above=0):
    if isinstance(node, Token):
        return node.type, node.value, lines_above + node.line, node.column
    if isinstance(node, list):
        return "body", [placed(*line) for line in node]
    return node and (node.data, [placed(child, lines_above) for child in node.children])


@pytest.mark.parametrize("seed", range(4))
def test_stencils_give_just_what_the_parser_would(seed):
    rng, accepted = random.Random(seed), 0
    for _ in range(25):
        text = variant = TEXT
        for _ in range(2):
            old = rng.choice(list(SWAPS))
            text += (variant := variant.replace(old, rng.choice(SWAPS[old])))
        try:
            expected = parser().parse(text + "\n").children
        except UnexpectedInput:
            with pytest.raises(BlickError):
                parse(text, "f")
        else:
            assert [placed(*each) for each in parse(text, "f")] == list(map(placed, expected))
            accepted += 1
    assert accepted > 5


def test_every_example_grammar_is_read_as_the_parser_reads_it():
    for path in (Path(__file__).parents[3] / "examples").rglob("*.cxg"):
        text = path.read_text(encoding="utf-8")
        expected = parser().parse(text + "\n").children
        assert [placed(*each) for each in parse(text, "f")] == list(map(placed, expected))
