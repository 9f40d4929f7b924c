"""Counting which words follow which, for the speaker's sake."""

from collections import Counter

from asp.costs.sequences import symbol, trigrams
from grammar.compiling.entries import Entry
from grammar.model.usage import SEQUENCES
from learner.constructions.knowledge.memory import Episode
from learner.constructions.knowledge.store import Knowledge

_COMMON, _LEAST_COMMON = 660, 5  # a word stands for itself if it is one in so many, and was heard so often
_MOST_ROWS = 6000


class SequenceCounts:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        # What the starting grammar knew, of pairs that are not remembered.
        self._inherited = Counter(knowledge.grammar.usage.tables.get(SEQUENCES))

    def recount(self) -> None:
        utterances = list(filter(None, map(self._words, self.knowledge.memory.episodes)))
        forms = Counter(form for words in utterances for form, _, _ in words)
        known = Counter({row: count for row, count in self._inherited.items() if " " not in row})
        least = max((forms.total() + known.total()) / _COMMON, _LEAST_COMMON)
        common = {*known, *(form for form, count in forms.items() if count >= least)}
        sums = self.knowledge.statistics
        counts = self._inherited + Counter(
            " ".join(ngram[first:])
            for words in utterances
            for ngram in trigrams([symbol(form, entry, common, sums, state) for form, entry, state in words])
            for first in range(len(ngram))
        )
        # A row's history is at least as common as it, and shorter, so the cut never parts the two.
        ranked = sorted((-count, len(row), row) for row, count in counts.items() if count > 1)
        if kept := Counter({row: counts[row] for _, _, row in ranked[:_MOST_ROWS]}):
            self.knowledge.grammar.usage.tables[SEQUENCES] = kept

    def _words(self, episode: Episode) -> list[tuple[str, Entry | None, str]]:
        """Skipped words are among them, or "he can see" would vouch for "he see"."""
        forms, entries = episode.utterance.forms[: episode.parse.length], self.knowledge.repertoire.entries
        heads = {head.start: head for head in episode.parse.heads if entries[head.name][0].form}
        states = {at: episode.utterance.tokens[at].state for at in episode.parse.skipped}
        inner = {position for head in heads.values() for position in range(head.start + 1, head.end)}
        return [
            ("_".join(forms[at : heads[at].end]), entries[heads[at].name][0], "")
            if at in heads
            else (form, None, states.get(at, ""))
            for at, form in enumerate(forms)
            if at not in inner
        ]
