"""From lines of text to the texts of commands, which may run over several lines."""

import re
from collections.abc import Iterable, Iterator

from blick.workbench.arguments import QUOTED
from blick.workbench.language import command_words, first_word, forms_begun

# "#5" and "C#" are words, so a comment at the end of a line has a space on both sides of its sign.
_QUOTED_OR_COMMENT = re.compile(rf"({QUOTED})|^\s*#.*|\s#(?:\s.*|$)")
_GRAPHS = {"SCENE", "THINGS", "MEANING"}


def without_comment(line: str) -> str:
    return _QUOTED_OR_COMMENT.sub(lambda found: found[1] or "", line).strip()


def is_unfinished(text: str) -> bool:
    """Whether a scene or a meaning goes on in the next line."""
    if not any(_GRAPHS & set(form.arguments) for form in forms_begun(text)):
        return False
    bare = re.sub(QUOTED, "", text)
    waiting = bare.endswith(";") or re.search(r"\s(means|meaning)$", bare)
    return bare.count("(") > bare.count(")") or bool(waiting)


def split_commands(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each command, and each comment between them, with the number of its first line.

    It reads no further than it must, so that a program at the other end of a pipe gets its answer.
    """
    start, text = 0, ""
    for number, line in enumerate(lines, 1):
        line = line.lstrip("\ufeff")
        if text and (not line.strip() or (not line[0].isspace() and first_word(line) in command_words())):
            yield start, text.strip()
            text = ""
        if text:
            text += "\n" + without_comment(line)
        elif line.lstrip().startswith("#"):
            yield number, line.strip()
        else:
            start, text = number, without_comment(line)
        if text and not is_unfinished(text.strip()):
            yield start, text
            text = ""
    if text:
        yield start, text.strip()
