"""Highlighting, and that it follows syntax.lark."""

import re

import pygments
from hypothesis import given, settings
from hypothesis import strategies as st
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, Number, String

from blick.editor import tokens
from blick.editor.completion import offers, word_start
from blick.editor.documents import Document
from blick.editor.lexer import CxgLexer
from blick.editor.symbols import Symbols
from grammar.notation.cxg.parsing import SYNTAX_FOLDER, parser


def test_pygments_finds_it():
    assert type(get_lexer_by_name("cxg")) is type(get_lexer_for_filename("a.cxg")) is CxgLexer


def test_a_word_is_coloured_by_its_place():
    text = 'word word "word" means word price 2 # word\n'
    found = [kind for kind, piece in CxgLexer().get_tokens(text) if piece.strip()]
    assert found == [Keyword, Name.Function, String, Keyword, Name.Class, Keyword, Number, Comment.Single]


def test_text_stays_text():
    page = pygments.highlight('word `<b>` "<i>&"', CxgLexer(), HtmlFormatter())
    assert "&lt;b&gt;" in page
    assert "&lt;i&gt;&amp;" in page


def test_every_terminal_can_be_spelt_and_every_keyword_is_known():
    terminals = [
        each.name
        for each in parser().terminals
        if not each.name.startswith(("_INDENT", "_NEWLINE", "__IGNORE"))
    ]
    assert [
        each
        for each in terminals
        if not tokens.pattern(each).match(tokens.spelling(each) + " x:\n") and not tokens.keywords(each)
    ] == []
    syntax = re.sub("//.*", "", (SYNTAX_FOLDER / "syntax.lark").read_text("utf-8"))
    known = {word for each in terminals for word in tokens.keywords(each)}
    assert {*re.findall(r'"([a-z]{2,})"', syntax), "meets", "shared", "inflection", "<silent>"} <= known


@settings(max_examples=150)
@given(data=st.data())
def test_no_damage_loses_text_or_stops_an_answer(pets, tmp_path_factory, data):
    start = data.draw(st.integers(0, len(pets)))
    typed = "".join(data.draw(st.lists(st.sampled_from([*'\n "`#(<:.,|[x1§', "\n  ", "counts ", " means "]))))
    text = pets[:start] + typed + pets[start + data.draw(st.integers(0, 12)) :]
    assert "".join(piece for _, _, piece in CxgLexer().get_tokens_unprocessed(text)) == text
    document, before = Document(tmp_path_factory.getbasetemp(), text), (pets[:start] + typed).split("\n")
    found = offers(Symbols([document]), document, len(before) - 1, word_start(before[-1]))
    assert all(each.text for each in found)
