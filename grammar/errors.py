"""The one error that users see, with the place and the cause."""

import difflib
import errno
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
MAX_MISTAKES = 100  # nobody reads further
_MOST_COMPARED = 2000
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Place:
    """Where something was written. Lines and columns count from 1; 0 means not known."""

    file: str = ""
    line: int = 0
    column: int = 0
    text: str = field(default="", repr=False)  # the whole line, for the caret

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)

    def at(self, name: str) -> "Place":
        """The same line, with the caret under the name if the name stands on it."""
        found = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])").search(
            self.text, max(self.column - 1, 0)
        )
        return replace(self, column=found.start() + 1) if found else self


NOWHERE = Place()


class BlickError(Exception):
    """Bad input. Its text names the file, the line and the cause."""

    def __init__(self, cause: str, place: Place = NOWHERE) -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        place = self.place
        message = f"{place}: {self.cause}" if str(place) else self.cause
        if place.text and place.column:
            indent = _width(place.text[: place.column - 1].expandtabs(4))
            message += f"\n  {place.text.expandtabs(4)}\n  {' ' * indent}^"
        return message


class SeveralErrors(BlickError):
    """All the mistakes that one run found. Its own cause and place are those of the first."""

    def __init__(self, errors: list[BlickError]) -> None:
        super().__init__(errors[0].cause, errors[0].place)
        self.args = (errors,)
        self.errors = errors

    def __str__(self) -> str:
        more = " There may be more." if len(self.errors) >= MAX_MISTAKES else ""
        total = [f"{len(self.errors)} mistakes.{more}"] if self.errors[1:] else []
        return "\n".join([*map(str, self.errors), *total])


class Mistakes:
    """Notes the error that ends each `with` block and goes on, so that one run can report them all."""

    def __init__(self) -> None:
        self.count = 0  # with repeats, which inheritance makes
        self._found: dict[tuple[Place, str], BlickError] = {}

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, BlickError):
            self.add(error)
        return isinstance(error, BlickError)

    def add(self, error: BlickError) -> None:
        for each in error.errors if isinstance(error, SeveralErrors) else [error]:
            self.count += 1
            self._found.setdefault((each.place, each.cause), each)
        if len(self._found) >= MAX_MISTAKES:
            raise self.error() from None

    def error(self) -> SeveralErrors:
        return SeveralErrors(
            sorted(self._found.values(), key=lambda each: (each.place.file, each.place.line))
        )


def check_unicode(text: str, place: Place = NOWHERE) -> None:
    """Python and JSON can hold half of a character, which no file and no solver can."""
    if not text.isascii() and (found := _SURROGATE.search(text)):
        raise BlickError(f"this text is not Unicode: it holds {found[0]!a}.", place)


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to append to a message, or nothing when no known name is close."""
    by_folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    if len(by_folded) > _MOST_COMPARED:  # neighbours in the alphabet, forwards and backwards, will have to do
        by_folded = {near: by_folded[near] for near in _neighbours(name.casefold(), list(by_folded))}
    close = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=cutoff)
    return f" Did you mean {by_folded[close[0]]}?" if close else ""


def _neighbours(name: str, names: list[str]) -> Iterator[str]:
    for step in (1, -1):
        ordered = sorted(each[::step] for each in names)
        start = max(bisect(ordered, name[::step]) - _MOST_COMPARED // 4, 0)
        yield from (each[::step] for each in ordered[start : start + _MOST_COMPARED // 2])


def _width(text: str) -> int:
    """Terminal cells, so that the caret lines up in any script."""
    spacing = (letter for letter in text if unicodedata.category(letter) != "Mn")
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)
