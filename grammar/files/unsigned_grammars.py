"""How to know a grammar that 0.1.0 or 0.2.0 wrote, which has no checksum.

Those wrote no comment or import, and put everything in one order with one spacing. A person seldom does.
"""

import re

from grammar.notation.cxg.reader import read_grammar

_QUOTED = re.compile(r""""(?:[^"\\\n]|\\.)*"|`(?:[^`\\\n]|\\.)*`|(?<!\S)'(?:[^'\\\n]|\\.)*'""")
_WORD = "(?:abstract |loose )?word"
_PARTS = r"(?:  .*\n)*+"


def _lines(*keywords: str) -> str:
    return "".join(rf"(?:{keyword}\b.*\n{_PARTS})*+" for keyword in keywords)


def _paragraph(*keywords: str) -> str:
    return rf"(?:\n(?=(?:{'|'.join(keywords)}) ){_lines(*keywords)})"


_LAYOUT = re.compile(
    r"format [12]\n"
    + _lines("clitics", "typed", "root", "class", "unique", "role", "feature")
    + rf"(?:\n(?:abstract |loose )?construction .*\n{_PARTS})*+"
    + rf"{_paragraph(_WORD)}*+"
    + rf"(?:\nframe .*\n{_PARTS})*+"
    + rf"{_paragraph('concept')}?{_paragraph('(?:example|reject)')}?"
    + rf"{_paragraph('utterances', 'counts')}?{_paragraph('cues')}?"
)


def has_written_layout(text: str) -> bool:
    bare = _QUOTED.sub('""', text) + "\n"
    if re.search(r"#|\t|\S  | $", bare, re.M) or not _LAYOUT.fullmatch(bare):
        return False
    grammar = read_grammar(text)  # whose tables keep the order of the file
    constructions, concepts = grammar.constructions.values(), grammar.concepts.values()
    phrases = [(-grammar.usage.used[each.name], each.name) for each in constructions if not each.forms]
    words = [(each.classes, each.name) for each in constructions if each.forms]
    plain = [(each.parents, each.name) for each in concepts if not (each.roles or each.constraints)]
    return (phrases, words, plain) == (sorted(phrases), sorted(words), sorted(plain))
