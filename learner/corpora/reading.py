"""Choosing a reader for each file. pylangacq and conllu are imported only for a file that needs them."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from grammar.errors import BlickError
from grammar.files.access import PathLike
from grammar.model.utterance import Utterance
from grammar.text.tokeniser import Tokeniser
from learner.corpora.plain_text import read_plain_text
from learner.corpora.sentence import Sentence
from learner.corpora.sources import CorpusFile, Format, find_sources
from learner.corpora.speakers import EVERYONE, check_speakers
from learner.pairs.ages import within

_log = logging.getLogger(__name__)
_NO_SPEAKERS = "speakers can be chosen only in CHAT transcripts and CoNLL-U, and this corpus has none."


def read_corpus(
    paths: Sequence[PathLike],
    tokeniser: Tokeniser,
    speakers: Sequence[str] | None = None,
    *,
    age: str | None = None,
    gold: bool = True,
    tag_map: PathLike | None = None,
) -> Iterator[Sentence]:
    """The sentences of files, folders and zips in turn. All CHAT recordings come together, in age order.

    `speakers` are codes, roles or "all"; the default is the adults. `age` is a span, as "2;0-2;6".
    In CHAT, `gold=False` leaves `%mor` and `%gra` unread, and `tag_map` replaces the table of tags.
    """
    read = within(age, _read(paths, tokeniser, speakers, gold, tag_map), _age)
    return (Sentence(tokeniser.tokenise(each)) if isinstance(each, str) else each for each in read)


def read_speech(
    paths: Sequence[PathLike],
    tokeniser: Tokeniser,
    speakers: Sequence[str] | None = None,
    age: str | None = None,
) -> Iterator[str | Utterance]:
    """Only what was said. Plain text stays as lines, since a great many are quicker to tokenise together."""
    read = within(age, _read(paths, tokeniser, speakers, False, None), _age)
    return (each if isinstance(each, str) else each.utterance for each in read)


def _age(read: str | Sentence) -> float | None:
    return None if isinstance(read, str) else read.age_in_months


def _read(
    paths: Sequence[PathLike],
    tokeniser: Tokeniser,
    speakers: Sequence[str] | None,
    gold: bool,
    tag_map: PathLike | None,
) -> Iterator[str | Sentence]:
    speakers = [name for listed in speakers or () for name in listed.replace(",", " ").split()]
    with ExitStack() as open_archives:
        sources = [source for path in paths for source in find_sources(Path(path), open_archives)]
        transcripts = [source for source in sources if source.format is Format.CHAT]
        has_speakers = transcripts or any(source.format is Format.CONLLU for source in sources)
        if set(speakers) - {EVERYONE} and not has_speakers:
            raise BlickError(_NO_SPEAKERS)
        met: set[str] = set()
        for source in sources:
            if source.format is Format.CONLLU:
                from learner.corpora.treebank import read_treebank

                yield from _warning_if_empty(read_treebank(source, speakers, met), source)
            elif source.format is not Format.CHAT:
                yield from _warning_if_empty(read_plain_text(source, tokeniser), source)
            elif source is transcripts[0]:
                from learner.corpora.chat import ChatReader

                yield from ChatReader(tokeniser, gold, tag_map).read(transcripts, speakers)
        if not transcripts:
            check_speakers(speakers, met)


def _warning_if_empty(sentences: Iterator[str | Sentence], source: CorpusFile) -> Iterator[str | Sentence]:
    """A failed export leaves an empty file, which would go unnoticed among others."""
    if first := next(sentences, None):
        return chain([first], sentences)
    _log.warning("%s has no utterances.", source.name)
    return sentences
