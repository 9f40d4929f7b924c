"""Plain text: one utterance a line."""

import re
from collections.abc import Iterator

from grammar.errors import BlickError, Place
from grammar.text.tokeniser import Tokeniser
from learner.corpora.sources import CorpusFile

# Read as speech, these would give nonsense and no error.
_OTHER_FORMATS = {
    r"@(UTF8|Begin|Font:|PID:)|\*\w+:\t": "this looks like a CHAT transcript. End its name in .cha.",
    r"# ?(sent_id|text|newdoc|newpar|global\.columns)\b|1(-\d)?(\t.*){9}": (
        "this looks like CoNLL-U. End its name in .conllu."
    ),
    r'(?i)(\[\s*)?\{\s*"|\[$|#\s*::\w|"?utterance"?[,;\t]': (
        "this looks like a pair file. A corpus has one utterance a line."
    ),
    r".*\x00": "this file is not UTF-8 text. Save it as UTF-8.",
}


def read_plain_text(source: CorpusFile, tokeniser: Tokeniser) -> Iterator[str]:
    """The lines that hold a token."""
    checked = False
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if line and (line.isprintable() or tokeniser.tokenise(line).tokens):
            if not checked:
                _refuse_other_formats(line, Place(source.name, number))
                checked = True
            yield line


def _refuse_other_formats(first_line: str, place: Place) -> None:
    for pattern, cause in _OTHER_FORMATS.items():
        if re.match(pattern, first_line):
            raise BlickError(cause, place)
