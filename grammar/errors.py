"""The one error that users see, with the place and the cause."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

MAX_MISTAKES = 50  # nobody reads further, and each suggestion searches every name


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
        return "\n".join([*map(str, self.errors), f"{len(self.errors)} mistakes.{more}"])


class Mistakes:
    """Notes the error that ends each `with` block and goes on, so that one run can report them all."""

    def __init__(self) -> None:
        self._found: dict[tuple[Place, str], BlickError] = {}

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, BlickError):
            self.add(error)
        return isinstance(error, BlickError)

    def add(self, error: BlickError) -> None:
        for each in error.errors if isinstance(error, SeveralErrors) else [error]:
            self._found.setdefault((each.place, each.cause), each)
        if len(self._found) >= MAX_MISTAKES:
            self.raise_any()

    def error(self) -> BlickError:
        errors = sorted(self._found.values(), key=lambda error: (error.place.file, error.place.line))
        return SeveralErrors(errors) if errors[1:] else errors[0]

    def raise_any(self) -> None:
        if self._found:
            raise self.error() from None


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to append to a message, or nothing when no known name is close."""
    by_folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    close = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=cutoff)
    return f" Did you mean {by_folded[close[0]]}?" if close else ""


def _width(text: str) -> int:
    """Terminal cells, so that the caret lines up in any script."""
    spacing = (letter for letter in text if unicodedata.category(letter) != "Mn")
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)
