"""CoNLL-U and CoNLL-U Plus. Its words are taken as they are, never tokenised again."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_line

from grammar.errors import BlickError, Place
from grammar.model.utterance import Token, Utterance
from grammar.text.tokeniser import fold
from learner.corpora.sentence import UNKNOWN_TAG, UPOS, Dependent, Sentence
from learner.corpora.sources import CorpusFile
from learner.corpora.speakers import is_chosen, standing
from learner.pairs.ages import read_age

_log = logging.getLogger(__name__)
_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
_COMMENT = re.compile(r"#\s*([\w .-]+?)\s*[=:]\s*(.*)")
_AGES = ("age", "age_in_months", "child_age", "target_child_age")  # the names of comments
_SPEAKERS, _ROLES = ("speaker", "speaker_code", "speaker_id"), ("speaker_role", "role")
_MOST_NAMED = 5  # faults of one file

_Columns = tuple[str, ...]
_Line = tuple[int, str]  # with its number


class _Row(NamedTuple):
    number: int | None  # None where the file has no such column
    token: Token
    tag: str | None
    core_arguments: int | None
    dependent: Dependent | None
    fault: str  # one that costs only the tag


class _Contraction(NamedTuple):
    """A multiword token, such as `zum` for the words `zu dem`."""

    first: int
    last: int
    written: str


class _Setting(NamedTuple):
    age: float | None = None
    speaker: str | None = None
    role: str | None = None

    def after(self, comment: str, file: str) -> "_Setting":
        """An age holds until the next one, or the next document."""
        if re.match(r"#\s*newdoc\b", comment):
            return self._replace(age=None)
        if not (found := _COMMENT.match(comment)):
            return self
        name, value = found[1].lower().replace(" ", "_"), found[2]
        if name in _AGES:
            return self._replace(age=_age(value, file))
        if name in _SPEAKERS:
            return self._replace(speaker=value or None)
        return self._replace(role=value or None) if name in _ROLES else self


@lru_cache(maxsize=1 << 8)  # so that a fault is named once
def _age(written: str, file: str) -> float | None:
    try:
        return read_age(written, Place(file))
    except BlickError as error:
        _log.warning("%s Those sentences were read without one.", error)
        return None


def read_treebank(
    source: CorpusFile, speakers: Sequence[str] | None = None, met: set[str] | None = None
) -> Iterator[Sentence]:
    """A bad sentence is reported and left out, unless the file has no other. `met` gains its speakers."""
    left_out: list[BlickError] = []
    untagged: list[BlickError] = []
    has_sentence = False
    for columns, lines, (age, speaker, role) in _blocks(source):
        if met is not None:
            met.update(filter(None, (speaker, role)))
        if not is_chosen(speaker, role, speakers):
            continue
        try:
            sentence = _sentence(lines, columns, source.name, untagged)
        except BlickError as error:
            left_out.append(error)
            continue
        if sentence:
            has_sentence = True
            if age is not None or speaker or role:
                who = standing(speaker, role)
                sentence = replace(sentence, speaker=speaker or role, age_in_months=age, standing=who)
            yield sentence
    if left_out and not has_sentence:
        raise left_out[0]
    for faults, outcome in ((left_out, "Sentences left out of"), (untagged, "Tags left out of")):
        for fault in faults[:_MOST_NAMED]:
            _log.warning("%s", fault)
        if faults:
            _log.warning("%s %s: %s.", outcome, source.name, f"{len(faults):,}")


def _blocks(source: CorpusFile) -> Iterator[tuple[_Columns, list[_Line], _Setting]]:
    """The lines of each sentence. One that follows another with no empty line is known by its first word."""
    columns: _Columns = DEFAULT_FIELDS
    lines: list[_Line] = []
    own = coming = _Setting()
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        starts_again = line.startswith(("1\t", "1-")) and lines and not lines[-1][1].startswith(("0.", "1-"))
        if lines and (not line or (starts_again and columns[0] == "id")):
            yield columns, lines, own
            lines = []
        if line and not line.startswith("#"):
            if not lines:
                own, coming = coming, _Setting(coming.age)
            lines.append((number, line))
        elif named := _COLUMNS.match(line):
            columns = tuple(named[1].lower().split())
            if "form" not in columns:
                raise BlickError(
                    "these columns have no FORM, so there are no words.", Place(source.name, number)
                )
        elif line:
            coming = coming.after(line, source.name)
    if lines:
        yield columns, lines, own


def _sentence(
    lines: list[_Line], columns: _Columns, file: str, untagged: list[BlickError]
) -> Sentence | None:
    words: list[_Row] = []
    contractions: list[_Contraction] = []
    for number, line in lines:
        try:
            word = _parse(line, columns)
        except ParseException as error:
            raise BlickError(str(error), Place(file, number)) from None
        if isinstance(word, _Contraction):
            contractions.append(word)
        elif word:
            if word.number not in (None, len(words) + 1):
                raise BlickError(f"expected word {len(words) + 1}, not {word.number}.", Place(file, number))
            if word.fault:
                untagged.append(BlickError(word.fault, Place(file, number)))
            words.append(word)
    if not words:
        return None
    _, tokens, tags, counts, tree, _ = zip(*words, strict=True)
    written = [token.written for token in tokens]
    for first, last, contraction in reversed(contractions):
        written[first - 1 : last] = [contraction]
    return Sentence(
        Utterance(" ".join(written), tokens),
        tags=tuple([tag or UNKNOWN_TAG for tag in tags]) if any(tags) else None,
        core_arguments=None if counts.count(None) == len(counts) else counts,
        tree=tree if all(tree) else None,
    )


@lru_cache(maxsize=1 << 15)  # most lines of transcribed speech have been seen before
def _parse(line: str, columns: _Columns) -> _Row | _Contraction | None:
    """None for an empty node."""
    fields: dict[str, Any] = parse_line(line, columns) if "\t" in line or "  " in line else {columns[0]: line}
    if len(fields) != len(columns):
        raise ParseException(
            f"a word needs {len(columns)} columns with tabs between them, and _ in each empty one."
        )
    form, number = fields["form"].strip(), fields.get("id")
    if isinstance(number, tuple):
        first, joint, last = number
        return _Contraction(first, last, form) if joint == "-" and form not in ("", "_") else None
    if (number is None and "id" in columns) or not form:
        raise ParseException("a word needs its number and its form.")
    lemma, tag, relation = (_filled(fields.get(name)) for name in ("lemma", "upos", "deprel"))
    is_tag = tag.upper() in UPOS
    fault = "" if is_tag or not tag else f"{tag} is not a UPOS tag. Use _ or one of {' '.join(UPOS)}."
    count = (fields.get("misc") or {}).get("CoreArgs")
    if count is not None and not count.isdecimal():
        raise ParseException(f"CoreArgs must be a whole number, not {count!r}.")
    token, dependent = Token(form, fold(form)), None
    if fields.get("head") is not None and relation:
        dependent = Dependent(
            lemma=fold(lemma or form),
            tag=tag.upper() if is_tag else UNKNOWN_TAG,
            head=fields["head"] - 1 if fields["head"] else None,
            relation=relation,
            features=tuple(f"{name}={value}" for name, value in (fields.get("feats") or {}).items()),
            form=token.form,
        )
    return _Row(
        number, token, tag.upper() if is_tag else None, int(count) if count else None, dependent, fault
    )


def _filled(cell: str | None) -> str:
    return "" if cell is None or cell.strip() == "_" else cell.strip()
