"""A repertoire seen from the side of meaning: which entries a target calls up, and what they could say."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain

from asp.constraints.layers import Demand
from asp.cueing.constructions import is_kind_for
from asp.cueing.stretches import stretch_word
from asp.cueing.words import Word, find_words
from asp.production.coining import Coiner
from asp.production.patterns import OWN, MeaningPattern, meaningful_paths
from asp.production.target import Target
from asp.repertoire import Repertoire
from grammar.compiling.entries import SELF, Entry
from grammar.model.constraints import CONJUNCTION, Assign, Constant, Path, Value
from grammar.model.definitions import OpenClass
from grammar.model.feature_structures import FEATURES
from grammar.model.ontology import Values
from grammar.model.utterance import Token
from grammar.text.tokeniser import fold
from grammar.text.values import as_said

# No word has a position yet. All stand at this one, so that no price depends on a word's neighbours.
NO_TOKENS = (Token("", ""),)
_RARE = (
    0.02  # uses for each utterance heard. Rarer function words go only with words that they were heard with.
)


@lru_cache(maxsize=1 << 12)
def as_word(entry: Entry, literal: bool = False) -> Word:
    written = entry.form[0] if isinstance(entry.form, tuple) else ""
    return Word(entry, 0, 0, Token(written, fold(written)), literal=literal)


class Vocabulary:
    def __init__(self, repertoire: Repertoire) -> None:
        self.repertoire = repertoire
        root = repertoire.root
        self.root = repertoire.layering.root_demand(root) if root else None
        entries = [entry for own in repertoire.entries.values() for entry in own]
        self._paths = meaningful_paths(chain(entries, *repertoire.affixes.values()))
        # An empty constituent is said as part of its phrase.
        unspoken = {name for entry in entries for _, empty in entry.unspoken for name in empty.names}
        entries = [
            each for each in entries if not (each.form and each.name in unspoken) and not is_sharing(each)
        ]
        in_idioms = +repertoire.in_idioms
        entries += [each.in_idiom for each in entries if each.form and not each.kinds.isdisjoint(in_idioms)]
        self.patterns = cache(self._patterns)
        self.demands = cache(lambda entry: repertoire.layering.of(entry, False).demands)
        self.head_roles = cache(self._head_roles)
        self._takes, self._is_kind = cache(self._can_take), cache(is_kind_for)
        self._may_be_silent = cache(self._takes_something_silent)
        self._open_words, self._coined = cache(self._spell), cache(Coiner(repertoire).words)
        # An entry is filed under the rarest thing that it states, or under None if it states nothing.
        listed = (
            each for each in entries if each.form is OpenClass.SILENT or not isinstance(each.form, OpenClass)
        )
        stated = {entry: self._stated(entry) for entry in listed}
        self._projecting = [entry for entry in entries if entry.head]
        self._silent = [entry for entry in entries if not entry.head and not _is_sure_to_mean(entry)]
        frequency = Counter(values for own in stated.values() for values in own)
        self._stating: dict[Value | None, list[Entry]] = defaultdict(list)
        for entry, own in stated.items():
            for value in min(own, key=frequency.__getitem__, default=(None,)):
                self._stating[value].append(entry)

    def _stated(self, entry: Entry) -> list[Values]:
        sure = {slot.name for slot in entry.slots if slot.required}
        return [
            self.repertoire.ontology.resolve(rule.constraint.values)
            for rule in entry.rules
            if isinstance(rule.constraint, Assign) and not rule.constraint.path.features
            if not rule.breakable(False) and rule.mentions <= sure
        ]

    def called_up(self, target: Target) -> list[Entry]:
        ontology = self.repertoire.ontology
        if None in target.values:  # a slot whose type is not shown could have been given any
            values: set[Value | None] = set(self._stating)
        else:
            values = {
                None,
                *(wider for own in target.values for each in own or () for wider in ontology.ancestors(each)),
            }
        entries = {entry for value in values for entry in self._stating.get(value, ())}
        constants = {each for own in target.values for each in own or () if isinstance(each, Constant)}
        spelt = [entry for constant in sorted(constants) for entry in self._open_words(constant)]
        names = {kind for entry in (*entries, *spelt) for kind in entry.kinds}
        entries = {
            entry
            for entry in entries
            if not self.repertoire.is_learned(entry) or self._is_called(entry, names, target)
        }

        @cache
        def is_true(affix: Entry) -> bool:
            return None in target.values or all(not values.isdisjoint(own) for own in self._stated(affix))

        for stem in [entry for entry in entries if entry.affixes]:
            entries.remove(stem)
            entries.update(self.repertoire.morphology.paradigm(stem, is_true))
        concepts = dict.fromkeys(each for own in target.values for each in own or () if isinstance(each, str))
        coined = (entry for concept in concepts for entry in self._coined(concept, concept in self._stating))
        return [*sorted(entries, key=lambda entry: entry.key), *spelt, *coined]

    def _is_called(self, entry: Entry, names: set[str], target: Target) -> bool:
        """Whether the roles and words that a learned construction needs are at hand. Most are not."""
        usage, table = self.repertoire.grammar.usage, (entry.name, entry.head.name if entry.head else "")
        only_marks = table in self.repertoire.statistics.marking_tables and not entry.bindings
        words = [each.constructions for slot in entry.slots for each in slot.fillers if each.constructions]
        if only_marks and usage.used[entry.name] < _RARE * usage.utterances:
            words.append(tuple(usage.tables.get(table, ())))
        has_roles = all(each.role in target.having for each in entry.bindings)
        return has_roles and not any(map(names.isdisjoint, words))

    def _spell(self, constant: Constant) -> list[Entry]:
        """The members of open classes that could state the constant, each as a word with that form."""
        text = as_said(constant, self.repertoire.grammar.numerals)
        tokens = self.repertoire.tokeniser.tokenise(text).tokens
        words = find_words(self.repertoire, tokens, guessing=False)
        texts = self.repertoire.words.get(OpenClass.TEXT, ()) if tokens else ()
        words += (stretch_word(each, tokens, 0, len(tokens)) for each in texts)
        return [
            replace(word.entry, key=f"{word.entry.key}={constant.text}", form=(text,))
            for word in words
            if isinstance(word.entry.form, OpenClass) and not word.guess
            if (word.start, word.end) == (0, len(tokens))
        ]

    def _patterns(self, entry: Entry) -> list[MeaningPattern]:
        """The firm layer's first. Layers that cannot bear on the meaning have none."""
        ontology = self.repertoire.ontology
        firm, *others = self.repertoire.layering.layers(entry, False)
        base = MeaningPattern(entry, firm, self._paths, ontology)
        for slot, demand in self.demands(entry).items():
            base.at[slot, OWN].expected |= slot.required and not self._may_be_silent(demand)
        features_matter = any(FEATURES in path for path in self._paths)
        return [base] + [
            MeaningPattern(entry, layer, self._paths, ontology, base)
            for layer in others
            if features_matter
            or any(not path.features for rule in layer.rules for path in rule.constraint.paths)
        ]

    def _head_roles(self, entry: Entry) -> frozenset[str]:
        """The roles that the construction is sure to fill, of the constituent that it designates."""
        firm = self.repertoire.layering.layers(entry, False)[0].rules
        return frozenset(
            role
            for holder, role, _, rule in entry.bindings
            if entry.head and holder == entry.head.name and rule in firm
            if not self.repertoire.ontology.takes_many(role)
        )

    def taken(self, demand: Demand | None, around: Entry, heads: Iterable[Entry]) -> list[Entry]:
        """The heads with which a phrase of the construction `around` meets the demand."""
        if demand is None:
            return list(heads)
        return [head for head in heads if self._takes(demand, self._is_kind(around, demand.slot), head)]

    def _takes_something_silent(self, demand: Demand) -> bool:
        is_kind = any(is_kind_for(entry, demand.slot) for entry in self._projecting)
        return any(self._takes(demand, is_kind, head) for head in self._silent)

    def _can_take(self, demand: Demand, is_in_kind: bool, head: Entry) -> bool:
        slot, own = demand.slot, self.repertoire.layering.of(head, False).outlines[None]
        return (
            all(not each.classes or not set(each.classes).isdisjoint(head.classes) for each in slot.fillers)
            and (is_in_kind or is_kind_for(head, slot))
            and (head.has_meaning or not demand.by_meaning)
            and demand.outline.fits(own, False)
        )


def is_sharing(entry: Entry) -> bool:
    """Whether its dependent is said in another place, so that it has nothing to say itself."""
    return any(slot.declared.shared for slot in entry.slots)


def _is_sure_to_mean(entry: Entry) -> bool:
    assigned = (rule.constraint for rule in entry.rules if not rule.breakable(False))
    return isinstance(entry.form, OpenClass) or any(
        isinstance(each, Assign) and each.path in (SELF, Path(roles=(CONJUNCTION,))) for each in assigned
    )
