"""The tokens of a definition that may be half typed, and what could come next, by syntax.lark's own parser.

>>> [(each.text, each.is_made_up) for each in lex("concept Dog <")]
[('concept', False), ('Dog', False), ('<', False), ('x', True)]
"""

import re
from collections import deque
from functools import cache
from typing import NamedTuple

from lark import Token, UnexpectedInput
from lark.parsers.lalr_interactive_parser import InteractiveParser

from grammar.notation.cxg.parsing import parser

NAME, INDENT, NEWLINE = "NAME", "_INDENT", "_NEWLINE"
ANY_NAME = "x"
_SAMPLES = (ANY_NAME, '"x"', "'x'", "1", ".", "+", "(x / x)", "x 1")  # for terminals that spell no word
_WORD = re.compile(r"(?<!\\)[a-z]{2,}")


class Lexeme(NamedTuple):
    terminal: str
    text: str
    start: int
    is_made_up: bool = False  # it stands in for the missing end of a line

    @property
    def end(self) -> int:
        return self.start + (0 if self.is_made_up else len(self.text))


def lex(definition: str) -> list[Lexeme]:
    """Tokens that the parser accepts. A line is cut at its mistake, and given the shortest end that fits."""
    return _Scan(definition + "\n").lexemes


def expected(start: str) -> set[str]:
    """The terminals that may follow the start of a definition. None may, inside a string or a comment."""
    scan = _Scan(start + ANY_NAME, stop=len(start))
    return _accepted(scan.parser) - {INDENT, NEWLINE} if scan.has_stopped else set()


@cache
def pattern(terminal: str) -> re.Pattern[str]:
    return re.compile(parser().get_terminal(terminal).pattern.to_regexp())


@cache
def keywords(terminal: str) -> tuple[str, ...]:
    """The words that a terminal spells out, such as `before` and `meets`, or `<number>`."""
    regex = pattern(terminal)
    words = (form for word in _WORD.findall(regex.pattern) for form in (word, f"<{word}>"))
    # Some are keywords only before a name, and some only at the end of a line.
    matches = ((word, regex.match(word + after)) for word in words for after in (" x:", "\n"))
    return tuple(dict.fromkeys(word for word, match in matches if match and match[0] == word))


@cache
def spelling(terminal: str) -> str:
    """One way to write the terminal."""
    fitting = [*keywords(terminal), *filter(pattern(terminal).fullmatch, _SAMPLES)]
    return fitting[0] if fitting else parser().get_terminal(terminal).pattern.value


class _Scan:
    def __init__(self, text: str, stop: int | None = None) -> None:
        self.parser = parser().parse_interactive("")
        self.lexemes: list[Lexeme] = []
        self.has_stopped = False
        start = 0
        while start < len(text):
            mistake = self._feed(text, start, stop)
            if mistake is None or self.has_stopped:
                break
            was_unfinished = self._end_line()
            # A line that only ended too soon has no rest to pass over.
            start = mistake if was_unfinished and text[mistake] == "\n" else text.find("\n", mistake + 1)
            if start < 0:
                break

    def _feed(self, text: str, start: int, stop: int | None) -> int | None:
        """Give the parser tokens from `start` on, and say where that failed."""
        lexer = parser().parse_interactive(text[start:]).lexer_thread
        try:
            for token in lexer.lex(self.parser.parser_state):  # type: ignore[no-untyped-call]
                self.has_stopped = start + token.start_pos == stop
                if self.has_stopped or token.type == NEWLINE:
                    break
                self.parser.feed_token(token)
                self.lexemes.append(Lexeme(token.type, token.value, start + token.start_pos))
        except UnexpectedInput as error:
            mistake = start + (error.pos_in_stream or 0)
            self.has_stopped = mistake == stop
            return mistake
        if not self.has_stopped:
            self._end_line()
        return None

    def _end_line(self) -> bool:
        ending = _shortest_ending(self.parser)
        for terminal in ending:
            self.parser.feed_token(Token(terminal, ""))
            self.lexemes.append(Lexeme(terminal, spelling(terminal), self.lexemes[-1].end, is_made_up=True))
        return bool(ending)


_ACCEPTED: dict[tuple[object, ...], set[str]] = {}


def _accepted(state: InteractiveParser) -> set[str]:
    """lark finds them by trying each, and a large lexicon has few states."""
    stack = tuple(state.parser_state.state_stack)
    if stack not in _ACCEPTED:
        _ACCEPTED[stack] = state.accepts() - {"$END"}  # type: ignore[no-untyped-call]
    return _ACCEPTED[stack]


def _shortest_ending(start: InteractiveParser) -> list[str]:
    waiting = deque[tuple[InteractiveParser, list[str]]]([(start, [])])
    while True:
        state, ending = waiting.popleft()
        if NEWLINE in (terminals := _accepted(state)):
            return ending
        # A name goes first: a made-up keyword could start a block, and change the lines below it.
        for terminal in sorted(terminals, key=lambda each: (each != NAME, each)):
            following = state.copy(deepcopy_values=False)  # type: ignore[no-untyped-call]
            following.feed_token(Token(terminal, ""))
            waiting.append((following, [*ending, terminal]))
