"""The solver's optimum against plain enumeration, on small random grammars.

The enumeration shares no code with the analyser: it builds every tree, and unifies each one naively.
"""

from collections import Counter, defaultdict, namedtuple
from functools import cache
from itertools import combinations, pairwise, permutations, product
from math import log2

from hypothesis import given, settings
from hypothesis import strategies as st

import blick

EXTRA_FRAGMENT, SKIP = 100, 150
KINDS_OF = {"Thing": {"Thing", "A", "B", "AB", "C"}, "A": {"A", "AB"}, "B": {"B", "AB"}, "C": {"C"}}
PREAMBLE = """
concept Thing
concept A, B, C < Thing
concept AB < A, B
role r, s
feature number: one | two | three
abstract construction N
abstract construction V
"""

Word = namedtuple("Word", "form kind means numbers")
Slot = namedtuple("Slot", "sort wants optional")
Phrase = namedtuple("Phrase", "kind slots links order_weight head means rules used")
Rule = namedtuple("Rule", "sort first second role value weight")
Tree = namedtuple("Tree", "source start end parts order_cost")


def random_grammar(random):
    choose, weight = random.choice, lambda: random.choice([None, None, 7, 30, 120])
    words = [
        Word(form, choose("NV"), choose([*KINDS_OF]), choose([(), ("one",), ("two",), ("one", "three")]))
        for form in "aabbc"
    ]
    phrases = []
    for _ in range(random.randint(2, 4)):
        size = choose([2, 2, 3])
        sorts = [("kind", choose("NV")), ("meaning", choose([*KINDS_OF])), ("meaning", "Thing")]
        slots = [Slot(*choose(sorts), optional=False) for _ in range(size)]
        if random.random() < 0.25:
            slots[1] = Slot("word", "x", optional=False)
        if size == 3 and random.random() < 0.5:
            slots[2] = slots[2]._replace(optional=True)
        random.shuffle(slots)
        content = [index for index, slot in enumerate(slots) if slot.sort != "word"]
        head = choose([None, *(index for index in content for _ in "twice" if not slots[index].optional)])
        rules = []
        for sort in random.sample(["bind", "bind", "agree", "limit"], 2) if len(content) > 1 else ():
            price = None if sort == "bind" else weight()
            rules.append(Rule(sort, *random.sample(content, 2), choose("rs"), choose([*KINDS_OF]), price))
        links = choose([None, *[[choose(["before", "before", "meets"]) for _ in slots[1:]]] * 5])
        means = choose([*KINDS_OF]) if head is None else None
        phrases.append(Phrase(choose("NV "), slots, links, weight(), head, means, rules, choose([0, 0, 3])))
    return words, phrases, choose([None, "N", "V"])


def as_text(words, phrases, root):
    def weight(amount):
        return f" weight {amount}" if amount else ""

    lines = [PREAMBLE, f"root {root}" if root else ""]
    for number, word in enumerate(words):
        lines.append(f'word W{number} "{word.form}" < {word.kind} means {word.means}')
        lines += ["  agreement", f"    number <- {'|'.join(word.numbers)}"] if word.numbers else []
    for number, phrase in enumerate(phrases):
        parent, means = (
            f"< {phrase.kind}" * (phrase.kind != " "),
            f"means {phrase.means}" * bool(phrase.means),
        )
        lines += [f"construction P{number} {parent} {means} used {phrase.used}", "  constituents"]
        for index, slot in enumerate(phrase.slots):
            filler = {"kind": slot.wants, "meaning": f"meaning {slot.wants}", "word": f'"{slot.wants}"'}
            lines.append(f"    {'optional ' * slot.optional}c{index}: {filler[slot.sort]}")
        if phrase.links:
            chain = "".join(f" {link} c{index}" for index, link in enumerate(phrase.links, 1))
            lines += ["  form", f"    c0{chain}{weight(phrase.order_weight)}"]
        for sort, first, second, role, value, amount in phrase.rules:
            lines += {
                "bind": ["  meaning", f"    c{first}.{role} <-> c{second}"],
                "limit": ["  meaning", f"    c{first}.{role}: {value}{weight(amount)}"],
                "agree": ["  agreement", f"    c{first}.number <-> c{second}.number{weight(amount)}"],
            }[sort]
        lines += [f"  designates c{phrase.head}"] if phrase.head is not None else []
    return "\n".join(lines)


def head_of(tree):
    is_projection = isinstance(tree.source, Phrase) and tree.source.head is not None
    return head_of(tree.parts[tree.source.head]) if is_projection else tree


def counts_as(tree, kind):
    source = tree.source
    designated = source.slots[source.head] if isinstance(source, Phrase) and source.head is not None else None
    return kind in (source.kind, head_of(tree).source.kind) or designated == Slot("kind", kind, False)


def subtrees(tree):
    return [tree, *(below for part in tree.parts.values() for below in subtrees(part))]


def order_cost(phrase, parts):
    """0, the weight of a broken order, or None if a hard order is broken."""
    present = sorted(parts)
    for left, right in pairwise(present) if phrase.links else ():
        must_touch = set(phrase.links[left:right]) == {"meets"}
        gap = parts[right].start - parts[left].end
        if gap < 0 or (must_touch and gap):
            return phrase.order_weight
    return 0


def unifies(tree, waived):
    same, roles, limits, fillers = {}, {}, [], Counter()

    def find(node):
        return find(same[node]) if node in same else node

    def join(one, other):
        one, other = find(one), find(other)
        if one != other:
            same[one] = other
            for role in "rs":
                if (one, role) in roles:
                    join(roles[one, role], roles.setdefault((find(other), role), roles[one, role]))

    def role_of(node, role):
        return roles.setdefault((find(node), role), object())

    for each in subtrees(tree):
        source, meaning = each.source, id(head_of(each))
        if source and source.means:
            limits.append((meaning, KINDS_OF[source.means]))
        if isinstance(source, Word) and source.numbers:
            limits.append((-meaning, set(source.numbers)))
        if not isinstance(source, Phrase):
            continue
        nodes = {index: id(head_of(part)) for index, part in each.parts.items()}
        limits += [
            (nodes[i], KINDS_OF[source.slots[i].wants]) for i in nodes if source.slots[i].sort == "meaning"
        ]
        filled = set()
        if source.head is not None and len(source.slots) - 1 == sum(
            slot.sort == "word" for slot in source.slots
        ):
            filled.add((meaning, id(source)))
        for rule in source.rules:
            if applies(rule, each) and (id(each), rule) not in waived:
                if rule.sort == "bind":
                    join(role_of(nodes[rule.first], rule.role), nodes[rule.second])
                    filled.add((nodes[rule.first], rule.role))
                elif rule.sort == "agree":
                    join(-nodes[rule.first], -nodes[rule.second])
                else:
                    limits.append((role_of(nodes[rule.first], rule.role), KINDS_OF[rule.value]))
        fillers.update(filled)
    merged = defaultdict(list)
    for node, allowed in limits:
        merged[find(node)].append(allowed)
    return all(set.intersection(*sets) for sets in merged.values()) and max(fillers.values(), default=0) < 2


def applies(rule, tree):
    return rule.first in tree.parts and (rule.sort == "limit" or rule.second in tree.parts)


def price(tree, most_used):
    """(cost, whether a constraint is broken) for each way to make the tree unify."""
    phrases = [each for each in subtrees(tree) if isinstance(each.source, Phrase)]
    orders = sum(each.order_cost for each in phrases)
    fixed = orders + sum(round(-10 * log2((each.source.used + 1) / (most_used + 1))) for each in phrases)
    soft = [
        (id(each), rule)
        for each in phrases
        for rule in each.source.rules
        if rule.weight and applies(rule, each)
    ]
    choices = (waived for size in range(len(soft) + 1) for waived in combinations(soft, size))
    return [
        (fixed + sum(rule.weight for _, rule in waived), bool(orders or waived))
        for waived in choices
        if unifies(tree, waived)
    ]


def enumerate_best(words, phrases, root, forms):
    """The least (incomplete where a root is named, cost)."""

    @cache
    def trees(start, end):
        found = [
            Tree(word, start, end, {}, 0) for word in words if (end - start, word.form) == (1, forms[start])
        ]
        for phrase in phrases:
            required = [index for index, slot in enumerate(phrase.slots) if not slot.optional]
            for present in {tuple(required), tuple(range(len(phrase.slots)))}:
                for order, spans in product(permutations(present), layouts(start, end, len(present))):
                    options = [
                        fillers(phrase.slots[index], *span) for index, span in zip(order, spans, strict=True)
                    ]
                    for chosen in product(*options):
                        parts = dict(zip(order, chosen, strict=True))
                        if (cost := order_cost(phrase, parts)) is not None:
                            found.append(Tree(phrase, start, end, parts, cost))
        return found

    def fillers(slot, start, end):
        if slot.sort == "word":
            return [Tree(None, start, end, {}, 0)] if forms[start:end] == [slot.wants] else []
        return [tree for tree in trees(start, end) if slot.sort == "meaning" or counts_as(tree, slot.wants)]

    def layouts(start, end, count):
        spans = combinations(range(start, end + 1), 2)
        for chosen in combinations(spans, count):
            if (
                chosen[0][0] == start
                and chosen[-1][1] == end
                and all(a[1] <= b[0] for a, b in pairwise(chosen))
            ):
                yield chosen

    @cache
    def phrasal(start, end):
        """The cheapest phrase for each set of words used, root status and brokenness."""
        best = {}
        for tree in (tree for tree in trees(start, end) if tree.parts):
            used = frozenset(each.start for each in subtrees(tree) if not each.parts)
            for cost, broken in price(tree, max(phrase.used for phrase in phrases)):
                key = (used, not broken and (not root or counts_as(tree, root)))
                best[key] = min(cost, best.get(key, cost))
        return best

    def tilings(start):
        if start == len(forms):
            yield []
            return
        yield from tilings(start + 1)
        for end in range(start + 2, len(forms) + 1):
            for (used, sound), cost in phrasal(start, end).items():
                yield from ([(used, sound, cost), *rest] for rest in tilings(end))

    results = []
    for tiling in tilings(0):
        free = [at for at in range(len(forms)) if not any(at in used for used, _, _ in tiling)]
        lone = [[None, *(word for word in words if word.form == forms[at])] for at in free]
        for chosen in product(*lone):
            sound = [flag for _, flag, _ in tiling] + [root in (None, word.kind) for word in chosen if word]
            cost = sum(cost for *_, cost in tiling) + SKIP * chosen.count(None)
            cost += EXTRA_FRAGMENT * abs(len(sound) - 1)
            results.append((bool(root) and (sound != [True] or None in chosen), cost))
    return min(results)


@settings(max_examples=75)
@given(st.randoms(use_true_random=True), st.lists(st.sampled_from("aabbcxz"), min_size=2, max_size=4))
def test_the_optimum_is_the_cheapest_of_all_analyses(random, forms):
    grammar = random_grammar(random)
    try:
        analyzer = blick.Analyzer(blick.loads(as_text(*grammar)))
    except blick.BlickError as error:
        assert "can never be used" in error.cause
        return
    analysis = analyzer.analyze(" ".join(forms))
    incomplete, cost = enumerate_best(*grammar, forms)
    assert analysis.optimal
    assert (bool(grammar[2]) and not analysis.complete, analysis.cost) == (incomplete, cost)
