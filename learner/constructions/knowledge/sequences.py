"""Counting what stands beside words and constructions, for the speaker's sake."""

from collections import Counter, defaultdict
from typing import NamedTuple

from asp.costs.sequences import rows_between, symbols_for, trigrams
from asp.costs.settings import EMBEDDED, WITH
from grammar.model.usage import BETWEEN, SEQUENCES, SETTINGS
from learner.constructions.knowledge.memory import Episode
from learner.constructions.knowledge.store import Knowledge

_COMMON, _LEAST_COMMON = 660, 5  # a word stands for itself if it is one in so many, and was heard so often
_MOST_ROWS = 5200
_USUALLY = 0.75  # of a construction's uses


class _Said(NamedTuple):
    form: str
    kind: str  # the symbol that it has if it is rare
    is_skipped: bool


class SequenceCounts:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        # What the starting grammar knew, of pairs that are not remembered.
        tables = knowledge.grammar.usage.tables
        self._inherited = {table: Counter(tables.get(table)) for table in (SEQUENCES, BETWEEN, SETTINGS)}

    def recount(self) -> None:
        utterances = list(filter(None, map(self._words, self.knowledge.memory.episodes)))
        forms = Counter(word.form for words in utterances for word in words)
        known = Counter({row: count for row, count in self._inherited[SEQUENCES].items() if " " not in row})
        least = max((forms.total() + known.total()) / _COMMON, _LEAST_COMMON)
        common = {*known, *(form for form, count in forms.items() if count >= least)}
        for words in utterances:
            words[:] = [word._replace(kind=word.form) if word.form in common else word for word in words]
        counts = self._inherited[SEQUENCES] + Counter(
            " ".join(ngram[first:])
            for words in utterances
            for ngram in trigrams([word.kind for word in words])
            for first in range(len(ngram))
        )
        # A row's history is at least as common as it, and shorter, so the cut never parts the two.
        ranked = sorted((-count, len(row), row) for row, count in counts.items() if count > 1)
        tables = {
            SEQUENCES: Counter({row: counts[row] for _, _, row in ranked[:_MOST_ROWS]}),
            BETWEEN: self._inherited[BETWEEN] + _between(utterances),
            SETTINGS: self._inherited[SETTINGS] + self._settings(),
        }
        for table, rows in tables.items():
            self.knowledge.grammar.usage.tables.pop(table, None)
            self.knowledge.grammar.usage.tables |= {table: rows} if rows else {}

    def _words(self, episode: Episode) -> list[_Said]:
        """Skipped words are among them, or "he can see" would vouch for "he see"."""
        parse, entries, words = episode.parse, self.knowledge.repertoire.entries, []
        heads = {head.start: head for head in parse.heads if entries[head.name][0].form}
        inner = {position for head in heads.values() for position in range(head.start + 1, head.end)}
        tokens = episode.utterance.tokens
        for at in (at for at in range(parse.length) if at not in inner):
            end, entry = (heads[at].end, entries[heads[at].name][0]) if at in heads else (at + 1, None)
            text, state = " ".join(each.form for each in tokens[at:end]), tokens[at].state
            form, kind, *_ = symbols_for(
                text, entry, self.knowledge.statistics, state * (at in parse.skipped)
            )
            words.append(_Said(form, kind, at in parse.skipped))
        return words

    def _settings(self) -> Counter[str]:
        """How often each construction was embedded, and the roles that others usually gave its head."""
        counts = Counter[str]()
        for name, uses in self.knowledge.memory.uses.items():
            entry, roles = self.knowledge.repertoire.entries[name][0] if uses else None, Counter[str]()
            if not entry or not entry.head or entry.loose:
                continue
            for use, episode in uses.items():
                head = next((part.start for slot, part in use.parts if slot == entry.head.name), None)
                links = [link for link in episode.reading.links if not link.shared] if episode.reading else []
                counts[name + EMBEDDED] += any(link.dependent == head for link in links)
                roles.update({link.bond.role for link in links if link.head == head and link.bond.role})
            for role, count in roles.items():
                if count > _USUALLY * len(uses) and all(role != each.role for each in entry.bindings):
                    counts[name + WITH + role] = count
        return +counts


def _between(utterances: list[list[_Said]]) -> Counter[str]:
    """The places where one common word was skipped more often than nothing was."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for words in utterances:
        said = [at for at, word in enumerate(words) if not word.is_skipped]
        places = rows_between([words[at].form for at in said], [words[at].kind for at in said])
        for start, end, rows in zip(said, (*said[1:], len(words)), places, strict=False):
            skipped = words[start + 1 : end]
            if not skipped or (len(skipped) == 1 and skipped[0].form == skipped[0].kind):
                for row in rows:
                    found[row][skipped[0].form if skipped else ""] += 1
    usual = ((row, *max(sorted(own.items()), key=lambda each: each[1])) for row, own in found.items())
    return Counter(
        {row.replace(" [] ", f" [{form}] "): count for row, form, count in usual if form and count > 1}
    )
