"""Every analysis of a sentence, found naively. This shares no code with the analyser."""

from collections import Counter, defaultdict, namedtuple
from functools import cache
from itertools import islice, product
from math import inf

from .random_grammars import KINDS_OF, Phrase, Word, inflections

UNNAMED, FALSE, NAMED_AGAIN = 300, 200, 1
GAP, EXTRA_FRAGMENT, SKIP = 80, 100, 150
MOST_TREES = 400

Tree = namedtuple("Tree", "source start parts gaps")  # parts are (slot number, tree), with None for a gap


def head_of(tree):
    return head_of(dict(tree.parts)[1]) if isinstance(tree.source, Phrase) and tree.source.head else tree


def counts_as(tree, kind):
    source, head = tree.source, head_of(tree).source
    return kind in (source.kind, head.kind) or (tree.parts and source.head and source.slots[1].kind == kind)


def chart(words, phrases, forms, most_gaps):
    """A function from a start and an end to the trees over them."""

    @cache
    def trees(start, end):
        heard = (each for word in words if word.form and end == start + 1 for each in inflections(word))
        found = [Tree(word, start, (), ()) for word in heard if word.form == forms[start]]
        for phrase in phrases:
            built = (build(phrase, start, parts) for parts in sequences(phrase, 0, start, end, end - start))
            found += islice((tree for tree in built if tree and len(tree.gaps) <= most_gaps), MOST_TREES + 1)
        if len(found) > MOST_TREES:
            raise OverflowError
        return found

    def sequences(phrase, number, start, end, width):
        if number == len(phrase.slots):
            yield from [()] * (start == end)
            return
        slot = phrase.slots[number]
        options = [((), start)] * (slot.modifier == "optional") + [(((number, None),), start)] * (
            slot.modifier == "movable"
        )
        options += [
            (((number, Tree(word, start, (), ())),), start)
            for word in words
            if word.kind == slot.kind == "Empty"
        ]
        for middle in range(start + 1, min(end, start + width - 1) + 1):
            for tree in trees(start, middle):
                if slot.modifier == "idiomatic" and tree.source.name == slot.kind:
                    options.append(
                        (((number, tree._replace(source=tree.source._replace(means=None))),), middle)
                    )
                elif counts_as(tree, slot.kind):
                    options.append((((number, tree),), middle))
        for (own, middle), following in product(
            options, range(number + ("repeated" not in slot.modifier), number + 2)
        ):
            yield from (own + rest for rest in sequences(phrase, following, middle, end, width))

    return trees


def cheapest_patchwork(trees, length):
    """The least cost of fragments side by side, with any words skipped between them."""

    @cache
    def fragment(start, end):
        return min((each.cost for each in map(Unifier, trees(start, end)) if each.holds()), default=inf)

    @cache
    def rest(start, has_begun):
        if start == length:
            return 0 if has_begun else EXTRA_FRAGMENT
        costs = [SKIP + rest(start + 1, has_begun)]
        for end in range(start + 1, length + 1):
            costs.append(fragment(start, end) + EXTRA_FRAGMENT * has_begun + rest(end, True))
        return min(costs)

    return rest(0, False)


def build(phrase, start, parts):
    """Each of a tree's `gaps` is the kinds that its filler must be of."""
    below = [part.gaps if part else ((phrase.slots[number].kind,),) for number, part in parts]
    gaps = sum(below, ())
    if phrase.means == "And":
        merged = tuple(sum(each, ()) for each in zip(*below, strict=False))
        return Tree(phrase, start, parts, merged) if len(set(map(len, below))) == 1 else None
    if phrase.slots[0].modifier == "extraposed":
        fits = not below[0] and len(gaps) == 1 and all(counts_as(parts[0][1], kind) for kind in gaps[0])
        return Tree(phrase, start, parts, ()) if fits else None
    return Tree(phrase, start, parts, gaps)


class Unifier:
    """A thing is any object. Its `number`, its `mark` and its roles are things too."""

    def __init__(self, tree):
        self.same, self.roles, self.limits, self.filled = {}, {}, [], []
        self.conjuncts, self.tests, self.bound, self.words, self.cost = [], [], [], {}, 0
        self.visit(tree, None)
        self.is_shared = False
        for _, (whole, part), role in product(self.conjuncts, self.conjuncts, "rs"):
            if (self.find(whole), role) in self.roles:
                self.join(self.role(whole, role), self.role(part, role))
                self.is_shared = True

    def find(self, node):
        return self.find(self.same[node]) if node in self.same else node

    def role(self, node, role):
        return self.roles.setdefault((self.find(node), role), object())

    def join(self, one, other):
        one, other = self.find(one), self.find(other)
        if one is not other:
            self.same[one] = other
            for (holder, role), filler in list(self.roles.items()):
                if holder is one:
                    self.join(filler, self.roles.setdefault((self.find(other), role), filler))

    def fill(self, node, values):
        self.limits.append((node, values))
        self.filled.append(node)

    def visit(self, tree, filler):
        """Returns the tree's meaning and its number."""
        source, meaning, number, parts = tree.source, object(), object(), defaultdict(list)
        self.cost += source.price
        if source.means in KINDS_OF:
            self.fill(meaning, KINDS_OF[source.means])
        if isinstance(source, Word):
            self.words[meaning] = tree
            if source.number:
                self.fill(number, {source.number})
            if source.marked:
                self.fill(self.role(meaning, "mark"), {"+"})
            return meaning, number
        for slot, part in tree.parts:
            if not part and not filler:
                self.cost += GAP
                continue
            parts[slot].append(self.visit(part, filler) if part else filler)
            filler = parts[slot][0] if source.slots[slot].modifier == "extraposed" else filler
        meaning, number = parts[1][0] if source.head else (meaning, number)
        for part, own_number in (each for own in parts.values() for each in own if source.means == "And"):
            self.filled.append(meaning)
            self.conjuncts.append((meaning, part))
            if all(rule.sort != "resolve" for rule in source.rules):
                self.join(number, own_number)
        for rule in source.rules:
            others = parts[rule.other] if rule.sort in ("agree", "differs") else [(None, None)]
            for part, (_, other_number) in product(parts[rule.slot], others):
                self.apply(rule, meaning, number, *part, other_number)
                self.bound += [(meaning, rule.value, part[0])] * bool(source.head and rule.sort == "bind")
        return meaning, number

    def apply(self, rule, meaning, number, part, part_number, other_number):
        if rule.sort == "bind":
            self.join(object() if rule.value == "m" else self.role(meaning, rule.value), part)
        elif rule.sort == "share":
            self.join(meaning, part)
        elif rule.sort == "agree":
            self.join(part_number, other_number)
        elif rule.sort == "limit":
            self.limits.append((part, KINDS_OF[rule.value]))
        elif rule.sort in ("mark", "resolve"):
            self.fill(
                *((number, {rule.value}) if rule.sort == "resolve" else (self.role(part, "mark"), {"+"}))
            )
        else:
            self.tests.append((rule, part, part_number, other_number))

    def values(self, node):
        """None if anything will do."""
        sets = [values for each, values in self.limits if self.find(each) is self.find(node)]
        sets += (self.values(whole) for whole, part in self.conjuncts if self.find(part) is self.find(node))
        sets = [each for each in sets if each is not None]
        return set.intersection(*sets) if sets else None

    def content(self, node):
        return self.values(node) if self.find(node) in map(self.find, self.filled) else None

    def holds(self):
        once = Counter((holder, role) for holder, role, _ in self.bound if role != "m")
        nodes = [*(node for node, _ in self.limits), *(part for _, part in self.conjuncts)]
        is_sound = max(once.values(), default=0) < 2 and all(self.values(node) != set() for node in nodes)
        return is_sound and all(self.passes(*test) for test in self.tests)

    def passes(self, rule, part, number, other_number):
        if rule.sort == "differs":
            is_same_value = self.content(number) and self.content(number) == self.content(other_number)
            return self.find(number) is not self.find(other_number) and not is_same_value
        if rule.sort == "typed":
            return not (self.content(part) and self.content(part) <= KINDS_OF[rule.value])
        return bool(self.content(self.role(part, "mark"))) == (rule.sort == "is")


def scene_cost(unifier, words, things, relations):
    """The least, over every way for the words to refer."""
    heads = sorted(unifier.words, key=lambda head: unifier.words[head].start)

    def matching(word):
        return [thing for thing, concept in enumerate(things) if concept in KINDS_OF[word.means]]

    def cost(chosen):
        refers, named = dict(zip(heads, chosen, strict=True)), [each for each in chosen if each is not None]
        idle = (unifier.words[head].source.form for head in heads if refers[head] is None)
        could_name = (
            any(matching(word) for word in words for each in inflections(word) if each.form == form)
            for form in idle
        )
        stated = ((refers[head], role, refers[part]) for head, role, part in set(unifier.bound))
        false = sum(None not in each and each not in relations for each in stated)
        return UNNAMED * sum(could_name) + NAMED_AGAIN * (len(named) - len(set(named))) + FALSE * false

    return min(map(cost, product(*([None, *matching(unifier.words[head].source)] for head in heads))))
