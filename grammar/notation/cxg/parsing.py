"""Text to a syntax tree, with syntax errors in plain words."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedInput, UnexpectedToken

from grammar.errors import BlickError, Mistakes, Place, did_you_mean
from grammar.notation.cxg.stencils import Stencils, Subtree

SYNTAX_FOLDER = Path(__file__).parent

# A tree, and what to add to the lines of its tokens to place them in the file. Like lines share one tree.
Parsed = tuple[Any, int]

_TABLES = ("counts", "cues")
_WITH_BODY = ("word", "construction", "abstract", "loose", "affix", "frame")
_MARGIN = re.compile(r"\n(?=[^\s#])")
_WRONG_ARROW = re.compile(r"<-{2,}>?|<=*>|< +- *>|<- +>|<[–—−]+>?|[↔⟷←]")
_CONSTANT = re.compile(r"[+-]$|-?[0-9]|'")
_DEFINITIONS = (
    *("concept", "frame", "word", "construction", "abstract", "feature", "role", "class"),
    *("root", "import", "example", "reject", "clitics", "counts", "utterances", "format", "typed"),
    *("affix", "sounds", "alternation", "open"),
)
_BLOCKS = ("constituents", "form", "agreement", "meaning", "inflection", "affixes", "designates")
_IN_A_HEADER = ("construction", "means", "class", "price", "used", "unused", "since", "readings", "breaks")
_IN_A_LINE = ("before", "meets", "weight", "as")
_BEFORE_A_NAME = ("designates", "evokes", "given", "optional", "repeated", "movable", "extraposed", "either")

# Each message, with mistakes that leave the parser where the user's mistake did.
_MISTAKES = {
    'a word needs a name and then its spelling in quotes, as in: word BALL "ball" means Ball.': [
        'word "a"\n',
        "word A a\n",
        "word A\n",
        "word A < B\n",
    ],
    "an example is a sentence in quotes, then `means` and a PENMAN graph.": [
        "example a\n",
        'example "a" means b\n',
        'example "a" (b / c)\n',
    ],
    "`readings` takes a whole number.": ['example "a" readings b\n', 'example "a" readings\n'],
    "a rejected sentence is in quotes, and may be followed by `breaks` and a constraint's name.": [
        "reject a\n",
        'reject "a" b\n',
        'reject "a" breaks\n',
        'reject "a" breaks "b"\n',
    ],
    "write commas between names, and `<` before the parents.": [
        "concept A < B C\n",
        "concept A: B\n",
        "frame A: B\n",
    ],
    "a constituent is a name, a colon and what fills it, as in: who: meaning Human.": [
        "construction A\n a:\n",
        "construction A\n optional a\n",
        "construction A\n optional a B\n",
    ],
    "`<->` joins two slots. To give a slot a value, write `<-`.": [
        'construction A\n a <-> "b"\n',
        "construction A\n a <-> 3\n",
    ],
    'a class of sounds is a name and then its members, as in: sounds Vowel "a e i o u".': [
        "sounds A\n",
        "sounds A b\n",
        "sounds A: b\n",
        'sounds A "b" "c"\n',
    ],
    'an alternation has a name, and then indented lines such as: "k" -> "g" / Vowel _ + Vowel.': [
        "alternation A\n",
        'alternation A "b"\n',
        'alternation A\n "a"\n',
        'alternation A\n "a" ->\n',
        'alternation A\n "a" -> "b" / C\n',
        'alternation A\n "a" -> "b" / C +\n',
    ],
    "`weight` takes a whole number.": ["construction A\n a <-> b weight c\n"],
}

# For any other mistake: good lines of the block, or of the definition, in which it stands.
_MODELS = {
    "constituents": ("who: meaning Human", 'optional article: "the" | "a"'),
    "form": ("who before verb", "article meets noun"),
    "meaning": ("verb.agent <-> who", "verb.polarity <- -", "evokes Motion as motion"),
    "agreement": ("who.number <-> verb.number", "number <- plural"),
    "inflection": ('plural "*s": number <- plural',),
    "word": ('word DOG "dog" | "doggy" < Noun means Dog',),
    "construction": ("construction TRANSITIVE < Clause",),
    "feature": ("feature number: singular | plural",),
}


@cache
def _syntax() -> str:
    return (SYNTAX_FOLDER / "syntax.lark").read_text(encoding="utf-8")


@cache
def parser() -> Lark:
    return Lark(_syntax(), parser="lalr", maybe_placeholders=True, tree_class=Subtree)


def parse(text: str, file: str) -> list[Parsed]:
    """A tree for each definition. Each starts at the margin, so one mistake need not hide the others.

    In place of a `body` stands a list of its lines, each of which is `Parsed` too.
    """
    lines = _LineParser()
    parsed, mistakes, lines_above = [], Mistakes(), 0
    for definition in split_definitions(text):
        try:
            parsed += lines.definition(definition, lines_above)
        except UnexpectedInput as error:
            mistakes.add(_explained(error, definition, Place(file, lines_above)))
        lines_above += definition.count("\n") + 1
    if mistakes.count:
        raise mistakes.error()
    return parsed


def _trees(text: str) -> list[Any]:
    return parser().parse(text + "\n").children


def _in_body(line: str) -> list[Any]:
    (frame,) = _trees("frame A\n" + line)
    return list(frame.children[-1].children)


class _LineParser:
    """Lines are alike far more often than whole definitions are, so the parser is given one at a time."""

    def __init__(self) -> None:
        keywords = set(re.findall("[a-z]+", re.sub("//.*", "", _syntax())))  # and other words, harmlessly
        self._at_margin = Stencils(_trees, keywords).trees
        self._indented = cache(Stencils(_in_body, keywords).trees)

    def definition(self, text: str, lines_above: int) -> list[Parsed]:
        first, _, rest = text.rstrip("\n").partition("\n")
        if first.startswith(_TABLES) or (rest and not first.startswith(_WITH_BODY)):
            return [(tree, lines_above) for tree in _trees(text)]
        try:
            trees = self._at_margin(first)
            if first.startswith(_WITH_BODY):
                lines = enumerate(rest.split("\n"), lines_above) if rest else ()
                body: Any = [(tree, above) for above, line in lines for tree in self._indented(line)]
                *header, _ = trees[0].children
                trees = [Subtree(trees[0].data, [*header, body])]
        except UnexpectedInput:
            _trees(text)  # fails too, and knows what stands around the mistake
            raise
        return [(tree, lines_above) for tree in trees]


def split_definitions(text: str) -> list[str]:
    definitions: list[list[str]] = []
    for part in _MARGIN.split(text):
        # After a comma, a table may go on at the margin.
        above = definitions[-1] if definitions else [""]
        if above[0].startswith(_TABLES) and above[-1].rstrip().endswith(","):
            above.append(part)
        else:
            definitions.append([part])
    return list(map("\n".join, definitions))


def _explained(error: UnexpectedInput, text: str, above: Place) -> BlickError:
    """`above` is the line before the text."""
    lines = (text + "\n").split("\n")
    if isinstance(error, UnexpectedToken) and error.token.type == "_INDENT" and "_NEWLINE" in error.expected:
        number, column = error.token.end_line or error.line, error.token.end_column or 1
        cause = "only a frame, a word or a construction has indented lines below it."
    else:
        number, column = error.line, error.column
        cause = _cause(error, lines[number - 1], _models(lines[:number]))
    return BlickError(cause, Place(above.file, above.line + number, column, lines[number - 1]))


def _models(lines: list[str]) -> str:
    """Good lines of the same kind as the last of these."""
    firsts = ["".join(line.split()[:1]).rstrip(":") for line in lines]
    kinds = firsts if len(lines) == 1 else [first for first in firsts if first in _BLOCKS]
    models = _MODELS.get("".join(kinds[-1:]), ())
    return f" Write a line like {' or '.join(f'`{model}`' for model in models)}." if models else ""


def _cause(error: UnexpectedInput, line: str, models: str) -> str:
    before, rest = line[: error.column - 1], line[error.column - 1 :]
    found = rest.split()[0] if rest.split() else ""
    if not before:
        if found.startswith(("//", "/*", "%", ";")):
            return "a comment starts with #."
        if found.rstrip(":") in _BLOCKS or ":" in found or "<-" in line:
            return "this line belongs to a definition, so indent it."
        hint = did_you_mean(found, _DEFINITIONS)
        return f"a definition cannot start with {found}." + (hint or f" Use {', '.join(_DEFINITIONS[:4])}.")
    if found[:1] in ('"', "`") and rest.count(found[0]) == 1:
        return "this quotation is never closed."
    if arrow := _WRONG_ARROW.search(line):
        return (
            f"{arrow[0]} is not an arrow. Write `<->` to identify two slots, or `<-` to give a slot a value."
        )
    if before.rstrip().endswith(":") and line[0].isspace() and _CONSTANT.match(found):
        slot = before.split("]")[-1].strip(" \t:")
        advice = f"Write `{slot} <- {found}` to give the value, or `{slot} is {found}` to test for it."
        return f"a colon takes a type, and {found} is a value. {advice}"
    if found.startswith(("==", "!=")) and line[0].isspace():
        return "write `is`, `is not` or `differs from` to test a slot."
    if found.startswith(("=", "-", "<=")) and before[0].isspace() and before.strip() and "<->" not in before:
        return "write `<->` to identify two slots, or `<-` to give a slot a value."
    if hint := _misspelt_keyword(before.split(), found, _IN_A_LINE if line[0].isspace() else _IN_A_HEADER):
        return hint
    # With `use_accepts`, lark can fail in its own debug message.
    known = error.match_examples(parser().parse, _MISTAKES, use_accepts=False)
    return known or (f"{found} is not expected here." if found else "this line ends too soon.") + models


def _misspelt_keyword(before: list[str], found: str, possible: tuple[str, ...]) -> str:
    if found and found not in possible and (hint := did_you_mean(found, possible, cutoff=0.75)):
        return f"{found} is not expected here.{hint}"
    keywords = (*_BEFORE_A_NAME, "meaning", "class")
    if before and before[-1] not in keywords and (hint := did_you_mean(before[-1], keywords, cutoff=0.75)):
        return f"{before[-1]} is not a keyword.{hint}"
    return ""
