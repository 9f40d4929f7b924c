"""The lines that a learner writes: counts, cues and remembered pairs."""

import re
from operator import itemgetter

from lark import Token

from grammar.errors import BlickError, Place
from grammar.model.definitions import Grammar
from grammar.model.usage import FULL_TRUST, OF_TEXT, OF_WORDS, Table
from grammar.notation.cxg.lines import MAX_DIGITS, TOO_LONG, SourceText
from grammar.notation.cxg.quoting import unquote

_WEIGHT_DIGITS = 4
ROW = re.compile(r'(`(?:[^`\\]|\\.)+`|"[^"\\]*(?:\\.[^"\\]*)*"|[^\s,`"]+)\s+(-?[0-9]+)')


class UsageReader:
    """One method for each kind of line, named as in syntax.lark."""

    def __init__(self) -> None:
        self.grammar = Grammar()
        self.table_places: dict[Table, Place] = {}
        self._open: list[SourceText] = []

    @property
    def _source(self) -> SourceText:
        return self._open[-1]

    def _utterances(self, number: Token) -> None:
        self.grammar.usage.utterances += self._source.whole_number(number)

    def _age(self, months: Token, pair: Token) -> None:
        self.grammar.usage.ages[self._source.whole_number(pair)] = float(months)

    def _trust(self, number: Token) -> None:
        self.grammar.usage.trust = self._source.whole_number(number)
        if self.grammar.usage.trust > FULL_TRUST:
            raise BlickError(f"trust runs from 0 to {FULL_TRUST} per cent.", self._source.place(number))

    def _heard(self, text: Token, scene: Token) -> None:
        """Only a learner reads the scene."""
        self.grammar.usage.heard.append((unquote(str(text)), str(scene)))

    def _counts(self, first: Token, second: Token | None, rows: Token) -> None:
        table = (unquote(str(first)), unquote(str(second))) if second else ("", str(first))
        self.table_places[table] = self._source.place(first)
        if not second and table not in (*OF_WORDS, *OF_TEXT):
            tables = ", ".join(name for _, name in (*OF_WORDS, *OF_TEXT))
            cause = f"counts are for CONSTRUCTION.constituent, or one of {tables}."
            raise BlickError(cause, self.table_places[table])
        for word, count in ROW.findall(rows):
            if count[0] == "-":
                raise BlickError("a count cannot be negative.", self.table_places[table])
            if len(count) > MAX_DIGITS:
                raise BlickError(TOO_LONG, self.table_places[table])
            self.grammar.usage.add(table, unquote(word), int(count))

    def _cues(self, outcome: Token, rows: Token) -> None:
        self.grammar.usage.cues.setdefault(unquote(str(outcome)), {}).update(self._weights(rows, outcome))

    def _confidence(self, rows: Token) -> None:
        self.grammar.usage.confidence.update(self._weights(rows, rows))

    def _weights(self, rows: Token, title: Token) -> dict[str, int]:
        found = ROW.findall(rows)
        if any(len(weight.lstrip("-")) > _WEIGHT_DIGITS for weight in set(map(itemgetter(1), found))):
            raise BlickError(
                f"a cue's weight has at most {_WEIGHT_DIGITS} digits.", self._source.place(title)
            )
        return {unquote(cue): int(weight) for cue, weight in found}
