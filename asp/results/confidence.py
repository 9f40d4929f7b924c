"""The chance that a meaning is exactly right: logistic regression on signs of being right or wrong.

A learned grammar has its own weights for the signs. docs/confidence.md explains each.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import exp, log, prod
from typing import TYPE_CHECKING

from asp import tuning
from asp.costs.prices import PER_NAT
from asp.costs.statistics import MARKED, USES
from asp.cueing.fillers import idle_and_meant, is_filler
from asp.cueing.heard_values import HeardValues
from asp.cueing.misspellings import misspelt
from asp.cueing.words import Word
from asp.linking.bonds import constant_of
from asp.repertoire import Repertoire
from asp.results.analysis import Analysis
from grammar.model.graph import Graph
from grammar.model.usage import ALONE, FRAGMENTS, LAST
from grammar.model.utterance import Token

if TYPE_CHECKING:  # it needs numpy, which is slow to import
    from asp.linking.arcs import Arc
    from asp.linking.options import Links

_MOST_REPEATS, _MOST_TIES = 6, 200  # analyses with the same meaning, before the search for a rival ends
_NEGLIGIBLE = 1e-3
_Claim = tuple[str, ...]  # a top, or a head with its role and filler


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
        total = sum(n * weights.get(sign, tuning.SIGNS[sign][0]) for sign, n in self.signs().items())
        return 1 / (1 + exp(min(-total / PER_NAT, 700)))

    @property
    def has_counts(self) -> bool:
        usage = self.repertoire.grammar.usage
        return bool(usage.confidence) or usage.utterances >= tuning.LEAST_HEARD

    @property
    def is_vouched_for(self) -> bool:
        """Whether it uses a phrase that somebody wrote, of which neither counts nor cues know."""
        constructs = self.analysis.constructs
        return any(each.parts and not self.repertoire.is_learned(each.entry) for each in constructs)

    @property
    def goes_by_cues(self) -> bool:
        """Whether their beliefs can stand in for a search for the next meaning."""
        were_fitted = self.links is not None and len(self.links.linker.weights.rows) > tuning.MANY_CUES
        has_say = self.has_counts and self.repertoire.grammar.usage.trust <= tuning.MOST_TRUST
        return were_fitted and has_say and self.analysis.scene is None and not self.is_vouched_for

    @cached_property
    def lead(self) -> int | None:
        """How much dearer the best other meaning is. None if there is none near enough to matter."""
        own, has_counts = self.analysis, self.has_counts
        for other in islice(self.others, _MOST_REPEATS if has_counts else _MOST_TIES):
            if other.cost - own.cost > tuning.HORIZON * has_counts:
                break
            if other.named != own.named or not (own.meaning or Graph()).same_as(other.meaning or Graph()):
                return other.cost - own.cost
        return None

    def signs(self) -> dict[str, float]:
        analysis = self.analysis
        faults = Counter(_of_words(analysis, self.repertoire))
        faults.update(() if self.is_vouched_for else _of_meaning(analysis, self.repertoire))
        faults["extra fragment"] = len(analysis.fragments[1:])
        found: dict[str, float] = {"unproved": not analysis.optimal, **faults}
        if not (self.links and self.goes_by_cues):
            lead = tuning.HORIZON if self.lead is None else max(self.lead, -tuning.HORIZON)
            return found | {"any": 1, "lead": lead / 10}
        base, odds = ("any exact", "exact odds") if self.links.linker.finder.is_flat else ("any", "log odds")
        chance, most = _chance(analysis.meaning or Graph(), self.links), tuning.SUREST[odds]
        return found | {base: 1, odds: max(-most, min(log((chance + 1e-9) / (1 - chance + 1e-9)), most))}


def _chance(meaning: Graph, links: "Links") -> float:
    """That the meaning is right to have or lack each top and binding, as the cues see it."""
    named = {_name(sense.word) for sense in links.lattice.senses}
    found = Counter[_Claim](each for each in meaning.bindings().elements() if each[0] in named)
    found.update((meaning.concepts[top],) for top in meaning.tops)
    believed: dict[_Claim, float] = defaultdict(float)
    factors: dict[Word, dict[_Claim, float]] = defaultdict(lambda: defaultdict(float))
    choices = zip(links.beliefs(_NEGLIGIBLE), links.factors(_NEGLIGIBLE), strict=True)
    for (head, arc, dependent, chance), factor in choices:
        if claim := _claim(head.word, arc, dependent and dependent.word):
            believed[claim] += chance
            factors[head.word][claim] += factor
    if not (links.linker.finder.is_flat and found):
        return prod(max(1 - abs(believed[key] - found[key]), 0) for key in sorted({*believed, *found}))
    chance = sum(prod(own[claim] for claim in found.elements()) for own in factors.values())
    # Those chances let a role have two fillers. At least this much went to such meanings.
    for role in sorted({claim[:2] for claim in found if claim[1:] and claim[1] not in links.linker.many}):
        surplus = sum(each for claim, each in believed.items() if claim[:2] == role) - believed[role[:1]]
        chance /= 1 - min(max(surplus, 0), 1 - _NEGLIGIBLE)
    return min(chance, 1)


def _claim(head: Word, arc: "Arc | None", dependent: Word | None) -> _Claim:
    if not arc:
        return (_name(head),)
    filler = arc.added[0] if arc.added else dependent and _name(dependent)
    return (_name(head), arc.role, filler) if arc.role and filler else ()


def _name(word: Word) -> str:
    return word.entry.means[-1] if word.entry.means else constant_of(word.entry) or ""


def ending(tokens: tuple[Token, ...], meant_until: int, role: str | None) -> str:
    """The role that the last word filled, or else its form."""
    last = max((at for at, token in enumerate(tokens) if not token.is_punctuation), default=-1)
    return f":{role}" if role and last < meant_until else tokens[last].form if tokens else ""


def _of_words(analysis: Analysis, repertoire: Repertoire) -> Iterator[str]:
    usage, values = repertoire.grammar.usage, repertoire.derived(HeardValues)
    tokens = analysis.utterance.tokens[: analysis.heard]
    words = [each.word for each in analysis.constructs if each.word and each.word.entry.has_meaning]
    yield from ("guess" for word in words if word.guess and not word.is_stretch)
    stretches = [word for word in words if word.is_stretch]
    if stretches and sum(word.end - word.start for word in stretches) == len(analysis.used_positions):
        yield "guess"  # Any words at all would have fitted.
    for word in stretches:
        yield "new value"
        end, own = values.tally(tokens[word.end - 1].form), tokens[word.start : word.end]
        if (end.inside > 1 and not end.last) or (len(own) == 1 and any(misspelt(repertoire, own, []))):
            yield "doubtful name"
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
    role, endings = next(roles, None), usage.tables.get(LAST, Counter())
    key = ending(tokens, last.end if last else 0, role)
    met = values.role_uses[role] if role and key == f":{role}" else sum(idle_and_meant(repertoire, key))
    # A file may have ":" for all the heads that have ended an utterance.
    has_ended = endings[key] or (last and last.token.form == key and endings[":"])
    if met * endings.total() >= tuning.OFTEN * usage.utterances and not has_ended:
        yield "unfinished"


def _of_meaning(analysis: Analysis, repertoire: Repertoire) -> Iterator[str]:
    """What the counts have never seen, of a concept that they have often seen."""
    raw, values = repertoire.statistics.raw, repertoire.derived(HeardValues)
    meaning = analysis.meaning or Graph()
    for top in (each.head.entry for each in analysis.fragments):
        group = ("concept", top.means[-1] if top.means else top.name)
        yield from ["unusual top"] * (raw[USES, group] >= tuning.OFTEN and not raw[FRAGMENTS, group])
    for node, concept in enumerate(meaning.concepts):
        if (uses := raw[USES, (group := ("concept", concept))]) < tuning.OFTEN:
            continue
        usual, own = values.roles_of(concept), {edge.role for edge in meaning.edges if edge.source == node}
        yield from ("unusual role" for role in own if values.role_uses[role] and not usual[role])
        due = {role for role in usual if usual[role] >= tuning.NEARLY_ALWAYS * uses}
        yield from ["missing role"] * len(due - own)
        if not own and uses >= 2 * tuning.OFTEN and not raw[ALONE, group] + raw[MARKED, group]:
            yield "missing role"
    for _, role, filler in meaning.bindings():
        # What fills one role may fill another that shares fillers with it, as a source may be a goal.
        filled = values.filled_by_concept(filler)
        if filled.total() >= tuning.OFTEN and values.role_uses[role] and not values.akin[role] & filled:
            yield "unusual filler"
