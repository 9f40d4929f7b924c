"""A Pygments lexer, which is installed under the name `cxg`."""

from collections.abc import Iterator

from pygments.lexer import Lexer
from pygments.token import Text, _TokenType

from blick.editor.definitions import coloured
from blick.editor.styles import style


class CxgLexer(Lexer):
    name = "blick construction grammar"
    aliases = ("cxg",)
    filenames = ("*.cxg",)

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        done = 0
        for start, end, kind in coloured(text):
            if start > done:
                yield done, Text, text[done:start]
            yield start, style(kind).pygments, text[start:end]
            done = end
        if done < len(text):
            yield done, Text, text[done:]
