"""From a construction and all that it inherits, to one entry for each form and alternative."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product

from grammar.compiling.coordination import coordinated, likenesses
from grammar.compiling.either import alternatives
from grammar.compiling.entries import Entry, Slot
from grammar.compiling.rules import means_rule, own_rules
from grammar.errors import BlickError
from grammar.model.constraints import Check, Differ, Identify, Ignore, Order, Path, Restrict
from grammar.model.definitions import Constituent, Construction, Filler, Form, Grammar
from grammar.model.hierarchy import Rule, inherit, lineage
from grammar.morphology.inflection import inflected_forms, inflections_of, irregular_forms


class Heritage:
    """What some parents pass on. A large lexicon has few sets of parents, so each is worked out once."""

    def __init__(self, parents: tuple[str, ...], grammar: Grammar) -> None:
        known = grammar.constructions
        self.names = tuple(dict.fromkeys(name for parent in parents for name in lineage(parent, known)))
        self.ancestors = [known[name] for name in self.names]
        self._rules = inherit((rule for each in self.ancestors for rule in own_rules(each)), known)
        self._inflections = inflections_of(self.ancestors)
        self._affixes = _slots(affix for each in self.ancestors for affix in each.affixes)
        self._irregular = irregular_forms(self.ancestors)
        self._classes = [name for each in self.ancestors for name in each.classes]
        self._means = [each.means for each in self.ancestors if each.means]
        rules = [*self._rules, *(rule for _, added in self._inflections for rule in added)]
        # Whether a bare word need only add its meaning and its forms.
        self.is_plain = not any(each.constituents for each in self.ancestors) and all(
            isinstance(rule.constraint, Identify | Restrict | Check | Differ) for rule in rules
        )

    def classes_of(self, heir: Construction) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self._classes, *heir.classes]))

    def meanings_of(self, heir: Construction) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self._means, heir.means] if heir.means else self._means))

    def forms(self, word: Construction) -> Iterator[tuple[Form | None, list[Rule]]]:
        """Those of a bare word, each with the rules that its inflection adds."""
        return inflected_forms(word, self._inflections)

    def entries(self, word: Construction) -> list[Entry]:
        kinds = frozenset([*self.names, word.name])
        classes, means = self.classes_of(word), self.meanings_of(word)
        rules = (*self._rules, means_rule(word, word.means)) if word.means else self._rules
        return [
            Entry(
                _key(word, number),
                word.name,
                kinds,
                classes,
                means,
                form,
                rules=(*rules, *added),
                price=word.price,
                affixes=self._affixes,
                irregular=self._irregular,
            )
            for number, (form, added) in enumerate(self.forms(word))
        ]


Heritages = dict[tuple[str, ...], Heritage]  # by parents


def heritage_of(construction: Construction, grammar: Grammar, heritages: Heritages) -> Heritage:
    if construction.parents not in heritages:
        heritages[construction.parents] = Heritage(construction.parents, grammar)
    return heritages[construction.parents]


def make_entries(
    construction: Construction, grammar: Grammar, heritages: Heritages | None = None
) -> list[Entry]:
    """The entries of a construction, which need not be in the grammar, although its parents must be.

    `heritages` saves work from one call to the next, for as long as no parent changes.
    """
    heritage = heritage_of(construction, grammar, {} if heritages is None else heritages)
    if construction.is_bare_word and heritage.is_plain:
        return heritage.entries(construction)
    family = [*heritage.ancestors, construction]
    slots = _slots(each for member in family for each in member.constituents)
    designated = next((each.designates for each in reversed(family) if each.designates), None)
    head = next((slot for slot in slots if slot.name == designated), None)
    rules = inherit((rule for member in family for rule in own_rules(member)), grammar.constructions)
    if head:
        rules += [Rule(construction.name, "designates", each, defining=True) for each in _sharing(head.name)]
    orders = tuple([rule for rule in rules if isinstance(rule.constraint, Order)])
    _check_looseness(construction, slots, head, orders)
    rest = [rule for rule in rules if not isinstance(rule.constraint, (Order, Ignore))]
    ignored = frozenset([rule.constraint.name for rule in rules if isinstance(rule.constraint, Ignore)])
    variants = [
        (form, tuple(replace(rule, waives=ignored) for rule in chosen) if ignored else chosen)
        for form, added in inflected_forms(construction, inflections_of(family))
        for chosen in alternatives(rest + added, construction)
    ]
    alike: Sequence[Filler | None] = [None]
    if conjuncts := [slot for slot in slots if slot.declared.conjunct]:
        alike = likenesses(conjuncts[0].fillers, grammar)
        joined, features = [slot.name for slot in conjuncts], sorted(grammar.features.keys() - ignored)
        variants = [(form, tuple(coordinated(construction, own, joined, features))) for form, own in variants]
    kinds = frozenset([*heritage.names, construction.name, *_projected_kinds(head, grammar)])
    affixes = _slots(each for member in family for each in member.affixes) if construction.forms else ()
    irregular, entries = irregular_forms(family), []
    for number, (likeness, (form, chosen)) in enumerate(product(alike, variants)):
        key = _key(construction, number)
        own = {slot.name: _own_slot(key, slot, likeness) for slot in slots}
        entry = Entry(
            key=key,
            name=construction.name,
            kinds=kinds,
            classes=heritage.classes_of(construction),
            means=heritage.meanings_of(construction),
            form=form,
            slots=tuple(own.values()),
            head=head and own[head.name],
            orders=orders,
            rules=chosen,
            price=construction.price,
            loose=construction.loose,
            is_affix=construction.is_affix,
            affixes=affixes,
            irregular=irregular,
        )
        entries.append(_alike(entry, likeness, grammar) if likeness else entry)
    return entries


def _own_slot(key: str, slot: Slot, likeness: Filler | None) -> Slot:
    fillers = (*slot.fillers, likeness) if likeness and slot.declared.conjunct else slot.fillers
    return Slot(f"{key}.{slot.name}", slot.declared, fillers)


@lru_cache
def _sharing(head: str) -> tuple[Identify, ...]:
    """A phrase has the meaning and the features of its designated constituent."""
    return tuple(Identify(Path(features=pole), Path((head,), features=pole)) for pole in (False, True))


def _alike(entry: Entry, likeness: Filler, grammar: Grammar) -> Entry:
    """A coordination whose conjuncts are all of one kind or class, which it then counts as too."""
    kinds = [kind for name in likeness.constructions for kind in lineage(name, grammar.constructions)]
    classes = (
        name
        for kind in kinds
        if kind in grammar.constructions
        for name in grammar.constructions[kind].classes
    )
    return replace(
        entry, kinds=entry.kinds.union(kinds), classes=(*entry.classes, *classes, *likeness.classes)
    )


def _key(construction: Construction, variant: int) -> str:
    return f"{construction.name}#{variant}" if variant else construction.name


def _check_looseness(
    construction: Construction, slots: tuple[Slot, ...], head: Slot | None, rules: tuple[Rule, ...]
) -> None:
    for slot in slots:
        if slot.declared.shared and (not construction.loose or slot is head):
            cause = "only the dependent of a loose construction can be `shared`."
            raise BlickError(cause, slot.declared.place)
    if not construction.loose:
        return
    orders = [rule.constraint for rule in rules if isinstance(rule.constraint, Order)]
    is_plain = all(
        slot.required and not (slot.literals or slot.declared.repeated or slot.declared.extraposed)
        for slot in slots
    )
    if not head or len(slots) > 2 or not is_plain:
        cause = "a loose construction has one or two required words with entries, and designates one."
        raise BlickError(cause, construction.place)
    if any(order.weight or "meets" in order.links for order in orders):
        raise BlickError("a loose construction's only order is a hard `before`.", construction.place)


def _slots(declarations: Iterable[Constituent]) -> tuple[Slot, ...]:
    slots: dict[str, Slot] = {}
    for declared in declarations:
        inherited = slots[declared.name].fillers if declared.name in slots else ()
        slots[declared.name] = Slot(declared.name, declared, (*inherited, declared.filler))
    return tuple(slots.values())


def _projected_kinds(head: Slot | None, grammar: Grammar) -> Iterator[str]:
    """A phrase still counts as whatever its designated constituent had to be."""
    for filler in head.fillers if head else ():
        lineages = [set(lineage(name, grammar.constructions)) for name in filler.constructions]
        yield from set.intersection(*lineages) if lineages else ()
