"""What may be typed at the cursor: the keywords that the parser would take, and names of the right kind."""

import re
from typing import NamedTuple

from blick.editor.definitions import IMPORT, KEYWORD, PENMAN, UNREAD, DefinitionText, Mention, Span
from blick.editor.documents import Document
from blick.editor.symbols import Symbols
from blick.editor.tokens import ANY_NAME, NAME, expected, keywords, pattern, spelling
from blick.editor.uses import CLASSES, CONSTRAINTS, FEATURES, ROLES, SELF, VALUES
from grammar.model.definitions import LABELS
from grammar.notation.atoms import atom, role_name
from grammar.notation.cxg import quoting
from grammar.notation.cxg.library import shipped_names


class Offer(NamedTuple):
    text: str
    kind: str


def word_start(line: str) -> int:
    """Where the name that is being typed at the end of the line begins."""
    begun = re.compile(rf"(?P<word>(?:{pattern(NAME).pattern})$|`[^`]*$)|{pattern('STRING').pattern}|`[^`]*`")
    return next((found.start() for found in begun.finditer(line) if found["word"]), len(line))


def offers(symbols: Symbols, document: Document, line: int, column: int) -> list[Offer]:
    """For a word that starts at the column."""
    first, _ = document.definition_at(line)
    typed = document.lines[line][:column]
    before = "\n".join([*document.lines[first:line], typed]) if column else ""
    words = sorted(word for terminal in expected(before) for word in keywords(terminal))
    # The bracket of `<number>` has been typed already, or else it has not.
    words += [word[1:] for each in expected(before[:-1]) for word in keywords(each) if word[0] == typed[-1:]]
    if before.split() == [IMPORT]:
        return [Offer(name, KEYWORD) for name in shipped_names()]
    found = [offer for trial in _trials(before) for offer in _names(symbols, trial)]
    if (typing := document.occurrence_at(line, column)) and len(symbols.named(typing.mention.name)) == 1:
        found = [each for each in found if each.text != typing.mention.name]  # it would only offer itself
    return list(dict.fromkeys([*found, *(Offer(word, KEYWORD) for word in words)]))


def _trials(before: str) -> list[list[Mention]]:
    """The mentions of the line up to a name at the cursor, for each thing that such a name could be.

    That may depend on what follows it: in `agreement`, `x` is a feature unless a dot comes next.
    """
    cursor = before.count("\n"), len(before.rpartition("\n")[2])
    start, trials = before + ANY_NAME, {}
    for ending in ["", *sorted(map(spelling, expected(start + " ")))]:
        mentions = DefinitionText(f"{start} {ending}").mentions
        so_far = [
            (span, each) for span, each in mentions if span.line == cursor[0] and _place(span) <= cursor
        ]
        if so_far and _place(so_far[-1][0]) == cursor and so_far[-1][1].use != UNREAD:
            trials[so_far[-1][1]] = [mention for _, mention in so_far]
    return list(trials.values())


def _place(span: Span) -> tuple[int, int]:
    return span.line, span.start


def _names(symbols: Symbols, line: list[Mention]) -> list[Offer]:
    wanted = line[-1]
    if wanted.use.defines and wanted.use.field == "name" and not _may_be_declared_again(wanted):
        return []
    found = _values_of_feature(symbols, line) or symbols.visible(wanted)
    names = [Offer(each.name, each.use.kinds[0]) for each in found]
    names += (Offer(label, CLASSES) for label in LABELS if CLASSES in wanted.use.kinds)
    if wanted.terminal == PENMAN:
        return [Offer(role_name(name) if kind == ROLES else atom(name), kind) for name, kind in names]
    written = [Offer(quoting.name(name), kind) for name, kind in names]
    return written + [Offer(SELF, KEYWORD)] * (wanted.use.field == "owner" and wanted.use.is_local)


def _may_be_declared_again(mention: Mention) -> bool:
    return mention.use.is_local or CONSTRAINTS in mention.use.kinds


def _values_of_feature(symbols: Symbols, line: list[Mention]) -> list[Mention]:
    """After `number <-`, only the values that `number` lists."""
    slot = next((each for each in reversed(line) if VALUES not in each.use.kinds), None)
    if VALUES not in line[-1].use.kinds or not slot or FEATURES not in slot.use.kinds or slot.use.defines:
        return []
    declared = (each for feature in symbols.definitions(slot) for _, each in feature.definition.defined)
    return [each for each in declared if VALUES in each.use.kinds]
