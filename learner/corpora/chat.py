"""CHAT transcripts, the format of CHILDES and TalkBank."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from grammar.files.access import PathLike
from grammar.model.utterance import Utterance
from grammar.text.tokeniser import Tokeniser
from learner.corpora.chat_tiers import DEFAULT_TAG_MAP, TagMap, align_tags, build_tree
from learner.corpora.chat_words import ChatWord, prepare, read_word, without_stray_commas
from learner.corpora.recording import Recording, parse_transcript, read_recording
from learner.corpora.sentence import UNKNOWN_TAG, Sentence
from learner.corpora.sources import CorpusFile
from learner.corpora.speakers import check_speakers
from learner.corpora.tables import tally

_log = logging.getLogger(__name__)


class ChatReader:
    """Reads one recording at a time, so that a whole collection need not fit in memory."""

    def __init__(self, tokeniser: Tokeniser, gold: bool, tag_map: PathLike | None) -> None:
        self._word = lru_cache(maxsize=1 << 16)(lambda item: read_word(item, tokeniser))
        self._tag_map = TagMap(tag_map or DEFAULT_TAG_MAP) if gold else None
        self._misaligned: Counter[str] = Counter()

    def read(self, sources: Sequence[CorpusFile], speakers: Sequence[str] | None) -> Iterator[Sentence]:
        """Youngest child first. Recordings with no age come last."""
        recordings = [read_recording(source) for source in sources]
        names = (name for recording in recordings for both in recording.roles.items() for name in both)
        check_speakers(speakers or (), set(filter(None, names)))
        recordings.sort(key=lambda recording: (recording.age_in_months is None, recording.age_in_months))
        heard = False
        for recording in recordings:
            for sentence in self._sentences(recording, recording.chosen(speakers)):
                heard = True
                yield sentence
        if not heard:
            codes = ", ".join(sorted({code for recording in recordings for code in recording.roles}))
            who = ", ".join(speakers or ["adults"])
            _log.warning("The transcripts have no words from %s. Their speakers are: %s.", who, codes)
        self._report(recordings)

    def _sentences(self, recording: Recording, speakers: set[str]) -> Iterator[Sentence]:
        for turn in parse_transcript(prepare("\n".join(recording.source.lines()))).utterances():
            speaker = (turn.participant or "").strip()
            if speaker not in speakers:
                continue
            words = without_stray_commas([self._word(token.word) for token in turn.tokens or ()])
            if any(word.is_spoken for word in words):
                yield self._sentence(words, turn.tiers or {}, speaker, recording)

    def _sentence(
        self, words: list[ChatWord], tiers: Mapping[str, str], speaker: str, recording: Recording
    ) -> Sentence:
        tags = tree = None
        if self._tag_map and "%mor" in tiers:
            items = self._tag_map.read(tiers["%mor"])
            tags = align_tags(words, items)
            tree = build_tree(items, tiers["%gra"]) if tags and "%gra" in tiers else None
            if not tags or ("%gra" in tiers and not tree):
                self._misaligned[recording.source.name] += 1
        tokens = tuple([token for word in words for token in word.tokens])
        utterance = Utterance(" ".join([word.text for word in words]), tokens)
        age, standing = recording.age_in_months, recording.standing(speaker)
        return Sentence(utterance, tags, None, tree, speaker, age, standing, recording.child)

    def _report(self, recordings: Sequence[Recording]) -> None:
        ageless = [recording.source.name for recording in recordings if recording.age_in_months is None]
        if 0 < len(ageless) < len(recordings):
            _log.warning("Recordings with no age for the child were read last: %s.", _some_of(ageless))
        if self._misaligned:
            _log.warning(
                "Utterances whose %%mor or %%gra does not match their words were read without it: %s in %s.",
                f"{self._misaligned.total():,}",
                _some_of(list(self._misaligned)),
            )
        if self._tag_map and self._tag_map.unmapped:
            _log.warning(
                "Unmapped %%mor tags were read as %s: %s. Add them to a copy of %s and give it"
                " as the tag map.",
                UNKNOWN_TAG,
                tally(self._tag_map.unmapped),
                self._tag_map.path,
            )


def _some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")
