"""From a construction and all that it inherits, to one entry for each form and alternative."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from grammar.compiling.coordination import coordinated, likenesses
from grammar.compiling.either import alternatives
from grammar.compiling.entries import Entry, Slot
from grammar.compiling.rules import means_rule, own_rules
from grammar.errors import BlickError
from grammar.model.constraints import Check, Differ, Identify, Ignore, Order, Path, Restrict
from grammar.model.definitions import Constituent, Construction, Filler, Grammar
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

    def entries(self, word: Construction) -> list[Entry]:
        kinds = frozenset([*self.names, word.name])
        classes = tuple(dict.fromkeys([*self._classes, *word.classes]))
        means = tuple(dict.fromkeys([*self._means, word.means] if word.means else self._means))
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
            for number, (form, added) in enumerate(inflected_forms(word, self._inflections))
        ]


Heritages = dict[tuple[str, ...], Heritage]  # by parents


def make_entries(
    construction: Construction, grammar: Grammar, heritages: Heritages | None = None
) -> list[Entry]:
    """The entries of a construction, which need not be in the grammar, although its parents must be.

    `heritages` saves work from one call to the next, for as long as no parent changes.
    """
    heritages = {} if heritages is None else heritages
    if construction.parents not in heritages:
        heritages[construction.parents] = Heritage(construction.parents, grammar)
    heritage = heritages[construction.parents]
    if construction.is_bare_word and heritage.is_plain:
        return heritage.entries(construction)
    names, family = heritage.names, [*heritage.ancestors, construction]
    slots = _slots(each for member in family for each in member.constituents)
    designated = next((each.designates for each in reversed(family) if each.designates), None)
    head = next((slot for slot in slots if slot.name == designated), None)
    rules = inherit((rule for member in family for rule in own_rules(member)), grammar.constructions)
    if head:
        shared = (Identify(Path(features=pole), Path((head.name,), features=pole)) for pole in (False, True))
        rules += (Rule(construction.name, "designates", constraint, defining=True) for constraint in shared)
    plain = Entry(
        key=construction.name,
        name=construction.name,
        kinds=frozenset([*names, construction.name, *_projected_kinds(head, grammar)]),
        classes=tuple(dict.fromkeys(name for member in family for name in member.classes)),
        means=tuple(dict.fromkeys(member.means for member in family if member.means)),
        slots=slots,
        head=head,
        price=construction.price,
        loose=construction.loose,
        is_affix=construction.is_affix,
        affixes=_slots(each for member in family for each in member.affixes) if construction.forms else (),
        irregular=irregular_forms(family),
        orders=tuple(rule for rule in rules if isinstance(rule.constraint, Order)),
    )
    _check_looseness(plain, construction)
    rest = [rule for rule in rules if not isinstance(rule.constraint, Order | Ignore)]
    ignored = frozenset(rule.constraint.name for rule in rules if isinstance(rule.constraint, Ignore))
    variants = [
        (form, tuple(replace(rule, waives=ignored) for rule in chosen) if ignored else chosen)
        for form, added in inflected_forms(construction, inflections_of(family))
        for chosen in alternatives(rest + added, construction)
    ]
    shapes = [plain]
    if conjuncts := [slot for slot in slots if slot.declared.conjunct]:
        shapes = [_alike(plain, likeness, grammar) for likeness in likenesses(conjuncts[0].fillers, grammar)]
        joined, features = [slot.name for slot in conjuncts], sorted(grammar.features.keys() - ignored)
        variants = [(form, tuple(coordinated(construction, own, joined, features))) for form, own in variants]
    entries = []
    for number, (shape, (form, chosen)) in enumerate(product(shapes, variants)):
        key = _key(construction, number)
        own = {slot.name: Slot(f"{key}.{slot.name}", slot.declared, slot.fillers) for slot in shape.slots}
        designated_slot = head and own[head.name]
        entries.append(
            replace(shape, key=key, form=form, slots=tuple(own.values()), head=designated_slot, rules=chosen)
        )
    return entries


def _alike(entry: Entry, likeness: Filler, grammar: Grammar) -> Entry:
    """A coordination whose conjuncts are all of one kind or class, which it then counts as too."""
    kinds = [kind for name in likeness.constructions for kind in lineage(name, grammar.constructions)]
    classes = (
        name
        for kind in kinds
        if kind in grammar.constructions
        for name in grammar.constructions[kind].classes
    )
    slots = (
        replace(slot, fillers=(*slot.fillers, likeness)) if slot.declared.conjunct else slot
        for slot in entry.slots
    )
    return replace(
        entry,
        kinds=entry.kinds.union(kinds),
        classes=(*entry.classes, *classes, *likeness.classes),
        slots=tuple(slots),
    )


def _key(construction: Construction, variant: int) -> str:
    return f"{construction.name}#{variant}" if variant else construction.name


def _check_looseness(entry: Entry, construction: Construction) -> None:
    for slot in entry.slots:
        if slot.declared.shared and (not entry.loose or slot is entry.head):
            cause = "only the dependent of a loose construction can be `shared`."
            raise BlickError(cause, slot.declared.place)
    if not entry.loose:
        return
    orders = [rule.constraint for rule in entry.orders if isinstance(rule.constraint, Order)]
    is_plain = all(
        slot.required and not (slot.literals or slot.declared.repeated or slot.declared.extraposed)
        for slot in entry.slots
    )
    if not entry.head or len(entry.slots) > 2 or not is_plain:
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
