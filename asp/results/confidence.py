"""The chance that a meaning is exactly right: logistic regression on signs of being right or wrong.

A learned grammar has its own weights for the signs. Those here are where the learner starts, and so they
still hold for what its pairs never showed, such as a command that breaks off.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import exp, log, prod
from typing import TYPE_CHECKING

from asp.costs.statistics import MARKED, USES
from asp.cueing.fillers import idle_and_meant, is_filler
from asp.cueing.heard_values import HeardValues
from asp.cueing.words import Word
from asp.linking.bonds import constant_of
from asp.repertoire import Repertoire
from asp.results.analysis import Analysis
from grammar.model.graph import Graph
from grammar.model.usage import ALONE, FRAGMENTS, LAST
from grammar.model.utterance import Token

if TYPE_CHECKING:  # it needs numpy, which is slow to import
    from asp.linking.options import Links

SURE = 0.93  # what `--strict` asks for, so that 95% of what it passes are right
PER_NAT = 10 / log(2)
# In tenths of a bit of log odds. docs/confidence.md explains each.
USUAL_WEIGHTS = {
    "any": 20,
    "odds": 3,
    "weakest odds": 4,
    "lead": 10,
    "ten words": 0,
    "new value": -5,
    "rare word": -5,
    "wordless top": 0,
    "unusual skip": -45,
    "unlikely value": -70,
    "guess": -95,
    "unknown word": -95,
    "word left out": -100,
    "extra fragment": -90,
    "unusual top": -130,
    "unusual role": -110,
    "unusual filler": -110,
    "missing role": -120,
    "unfinished": -120,
    "unproved": -15,
}
_SUREST = 7  # nats, past which the odds of the cues tell nothing more
_HORIZON = 50  # tenths of a bit, past which another meaning is no rival
_MOST_REPEATS, _MOST_TIES = 6, 200  # analyses with the same meaning, before the search for a rival ends
_NEGLIGIBLE = 1e-3
_LEAST_HEARD = 15  # pairs, below which counts are no ground for a figure
_MANY_CUES = 100  # more than a person would write
_MOST_TRUST = 60  # per cent in the counts, past which they decide more than the cues do
_OFTEN, _SELDOM, _NEARLY_ALWAYS = 5, 0.03, 0.95


@dataclass
class Judge:
    analysis: Analysis
    repertoire: Repertoire
    links: "Links | None"
    others: Iterator[Analysis]  # cheapest first. They are asked for only if need be.

    def confidence(self) -> float:
        analysis, weights = self.analysis, self.repertoire.grammar.usage.confidence
        if analysis.meaning is None and not analysis.complete:
            return 0
        if not self.has_counts:  # nothing can be calibrated, so each doubt halves it
            rival = 0 if self.lead is None else 1 if self.lead == 0 else 2
            return 0.5 ** (len(analysis.reasons) + len(analysis.guessed) + (not analysis.optimal) + rival)
        total = sum(amount * weights.get(sign, USUAL_WEIGHTS[sign]) for sign, amount in self.signs().items())
        return 1 / (1 + exp(min(-total / PER_NAT, 700)))

    @property
    def has_counts(self) -> bool:
        usage = self.repertoire.grammar.usage
        return bool(usage.confidence) or usage.utterances >= _LEAST_HEARD

    @property
    def is_vouched_for(self) -> bool:
        """Whether it uses a phrase that somebody wrote, of which neither counts nor cues know."""
        constructs = self.analysis.constructs
        return any(each.parts and not self.repertoire.is_learned(each.entry) for each in constructs)

    @property
    def goes_by_cues(self) -> bool:
        """Whether their beliefs can stand in for a search for the next meaning."""
        were_fitted = self.links is not None and len(self.links.linker.weights.rows) > _MANY_CUES
        has_say = self.has_counts and self.repertoire.grammar.usage.trust <= _MOST_TRUST
        return were_fitted and has_say and self.analysis.scene is None and not self.is_vouched_for

    @cached_property
    def lead(self) -> int | None:
        """How much dearer the best other meaning is. None if there is none near enough to matter."""
        own, has_counts = self.analysis, self.has_counts
        for other in islice(self.others, _MOST_REPEATS if has_counts else _MOST_TIES):
            if other.cost - own.cost > _HORIZON * has_counts:
                break
            if other.named != own.named or not (own.meaning or Graph()).same_as(other.meaning or Graph()):
                return other.cost - own.cost
        return None

    def signs(self) -> dict[str, float]:
        analysis = self.analysis
        found = Counter(_of_words(analysis, self.repertoire))
        found.update(() if self.is_vouched_for else _of_meaning(analysis, self.repertoire))
        found["extra fragment"] = max(len(analysis.fragments) - 1, 0)
        found["unproved"] = not analysis.optimal
        if self.links and self.goes_by_cues:
            chances = _chances(analysis.meaning or Graph(), self.links)
            odds = {"odds": _log_odds(prod(chances)), "weakest odds": _log_odds(min(chances, default=1))}
        else:
            odds = {"lead": (_HORIZON if self.lead is None else max(self.lead, -_HORIZON)) / 10}
        return {"any": 1, "ten words": analysis.heard / 10, **odds, **+found}


def _chances(meaning: Graph, links: "Links") -> list[float]:
    """For each top and binding, how likely the cues think it that the meaning is right to have or lack it."""
    believed: dict[tuple[str, ...], float] = defaultdict(float)
    for head, tie, dependent, chance in links.beliefs(_NEGLIGIBLE):
        if tie is None:
            believed[_name(head.word),] += chance
        elif tie.role and (tie.added or dependent):
            filler = _name(dependent.word) if dependent and not tie.added else tie.added[0]
            believed[_name(head.word), tie.role, filler] += chance
    named = {_name(sense.word) for sense in links.sketch.senses}
    found = Counter[tuple[str, ...]](each for each in meaning.bindings().elements() if each[0] in named)
    found.update((meaning.concepts[top],) for top in meaning.tops)
    return [max(1 - abs(believed[key] - found[key]), _NEGLIGIBLE) for key in sorted({*believed, *found})]


def _name(word: Word) -> str:
    return word.entry.means[-1] if word.entry.means else constant_of(word.entry) or ""


def _log_odds(chance: float) -> float:
    return max(-_SUREST, min(log((chance + 1e-9) / (1 - chance + 1e-9)), _SUREST))


def ending(tokens: tuple[Token, ...], meant_until: int, role: str | None) -> str:
    """The last word if it meant nothing, and otherwise the role that it filled."""
    spoken = [at for at, token in enumerate(tokens) if not token.is_punctuation]
    return tokens[spoken[-1]].form if spoken and spoken[-1] >= meant_until else f":{role or ''}"


def _of_words(analysis: Analysis, repertoire: Repertoire) -> Iterator[str]:
    usage, values = repertoire.grammar.usage, repertoire.derived(HeardValues)
    tokens = analysis.utterance.tokens[: analysis.heard]
    words = [each.word for each in analysis.constructs if each.word and each.word.entry.has_meaning]
    for word in words:
        if word.guess or word.is_stretch:
            yield "new value" if word.is_stretch else "guess"
        elif word.start == word.end:
            yield "wordless top"
        elif usage.used[word.entry.name] == 1:
            yield "rare word"
    for at in set(range(len(tokens))) - analysis.used_positions:
        if is_filler(repertoire, tokens[at]):
            continue
        idle, meant = idle_and_meant(repertoire, tokens[at].form)
        is_content = meant > idle or (not idle and values.tally(tokens[at].form).inside)
        yield "word left out" if is_content else "unusual skip" if idle else "unknown word"

    last = max((word for word in words if word.start < word.end), key=lambda word: word.end, default=None)
    roles = (
        binding.role
        for each in analysis.constructs
        for slot, part in each.parts
        for binding in each.entry.bindings
        if part.head.word is last and binding.filler == slot.name and repertoire.is_learned(each.entry)
    )
    role = next(roles, None)
    key = ending(tokens, last.end if last else 0, role)
    met = values.role_uses[role] if role and key == f":{role}" else idle_and_meant(repertoire, key)[0]
    endings = usage.tables.get(LAST, Counter())
    if met * endings.total() >= _OFTEN * usage.utterances and not endings[key]:
        yield "unfinished"


def _of_meaning(analysis: Analysis, repertoire: Repertoire) -> Iterator[str]:
    """What the counts have never seen, of a concept that they have often seen."""
    raw, values = repertoire.statistics.raw, repertoire.derived(HeardValues)
    meaning, words = analysis.meaning or Graph(), (each.word for each in analysis.constructs)
    new = {_name(word) for word in words if word and word.is_stretch}
    fillers = {edge.target for edge in meaning.edges}
    for node, concept in enumerate(meaning.concepts):
        if (uses := raw[USES, ("concept", concept)]) < _OFTEN:
            continue
        if node not in fillers and not raw[FRAGMENTS, ("concept", concept)]:
            yield "unusual top"
        usual, own = values.roles_of(concept), {edge.role for edge in meaning.edges if edge.source == node}
        yield from ("unusual role" for role in own if values.role_uses[role] and not usual[role])
        yield from ("missing role" for role in usual.keys() - own if usual[role] >= _NEARLY_ALWAYS * uses)
        if (
            not own
            and uses >= 2 * _OFTEN
            and not raw[ALONE, ("concept", concept)] + raw[MARKED, ("concept", concept)]
        ):
            yield "missing role"
    for _, role, filler in meaning.bindings():
        if filler in new and values.novelty[role] < _SELDOM:
            yield "unlikely value"
        # What fills one role may fill another that shares fillers with it, as a source may be a goal.
        filled = values.filled_by_concept(filler)
        if filled.total() >= _OFTEN and values.role_uses[role] and values.akin[role].isdisjoint(filled):
            yield "unusual filler"
