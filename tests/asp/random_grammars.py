"""Small random grammars, as data and as text, and sentences to try them on."""

from collections import namedtuple

KINDS_OF = {"Thing": {"Thing", "A", "B", "AB"}, "A": {"A", "AB"}, "B": {"B", "AB"}}
PREAMBLE = """
root N | V
concept Thing, And
concept A, B < Thing
concept AB < A, B
role r, s, mark
role many m
feature number: one | two
abstract construction N
abstract construction V
abstract construction Empty
abstract construction Stem
  affixes
    optional ending: TWO | MARK
affix TWO "-x" price 3
  agreement
    number <- two
affix MARK "-y" price 5
  meaning
    self.mark <- +
alternation FRONTING
  "a" -> "e" / _ + "x"
"""

Word = namedtuple("Word", "name form kind means number marked price")  # a silent one has no form
Slot = namedtuple("Slot", "modifier kind")
Phrase = namedtuple("Phrase", "name kind slots head means rules price")
Rule = namedtuple("Rule", "sort slot other value")


def random_grammar(random, for_scenes, dearest):
    choose, price = random.choice, lambda: random.randint(1, dearest)
    words = [
        Word(
            f"W{n}",
            form,
            kind,
            choose([*KINDS_OF]),
            choose([None, None, "one", "two"]),
            choose([0, 0, 1]),
            price(),
        )
        for n, (form, kind) in enumerate(
            [*zip("abcc", "NVNV", strict=True), (None, "Empty"), (None, "Empty")]
        )
    ]
    shapes = ["movable", "extraposed", choose(["optional", "repeated"])]
    shapes += [] if for_scenes else ["conjunct", choose(["idiomatic", "empty"])]
    phrases = [random_phrase(random, f"P{n}", shape, for_scenes, price()) for n, shape in enumerate(shapes)]
    if not for_scenes and random.random() < 0.5:  # so that a filler can reach into a coordination
        gapped, filling, _, joining, _ = phrases
        phrases[0] = gapped._replace(kind=joining.kind)
        phrases[1] = filling._replace(
            slots=(Slot("extraposed", gapped.slots[2].kind), Slot("", joining.kind))
        )
    return [word._replace(marked=0) for word in words[:4]] if for_scenes else words, phrases


def random_phrase(random, name, shape, for_scenes, price):
    choose = random.choice
    if shape == "conjunct":
        slots = (
            Slot(choose(["conjunct", "repeated conjunct"]), kind := choose("NV")),
            Slot("conjunct", kind),
        )
        rules = (
            Rule("bind", 0, None, "m"),
            Rule("bind", 1, None, "m"),
            *[Rule("resolve", 0, None, "two")] * choose([0, 1]),
        )
        return Phrase(name, kind, slots, None, "And", rules, price)
    slots = [Slot("extraposed" if shape == "extraposed" else "", choose("NV")), Slot("", choose("NV"))]
    if shape != "extraposed":
        slots.append(
            Slot("", "Empty")
            if shape == "empty"
            else Slot(shape, "W1" if shape == "idiomatic" else choose("NV"))
        )
    head = 1 if for_scenes or (shape != "idiomatic" and random.random() < 0.4) else None
    rules = [Rule("share", 2, None, None)] * (shape == "idiomatic")
    for slot, role in ((0, choose("rs")), (2, "m" if shape == "repeated" else "s"))[: len(slots)]:
        if (
            slot < len(slots)
            and shape != "idiomatic"
            and all(role != rule.value for rule in rules)
            and random.random() < 0.8
        ):
            rules.append(Rule("bind", slot, None, role))
    for sort in (
        () if for_scenes else random.sample(["agree", "limit", "is", "is not", "typed", "differs", "mark"], 2)
    ):
        slot, other = random.sample(range(len(slots)), 2)
        slot = 0 if sort == "mark" else slot  # never a head or a gap, whose role another phrase may fill too
        rules += [Rule(sort, slot, other, choose("AB"))] * (random.random() < 0.6)
    return Phrase(
        name,
        choose("NV"),
        tuple(slots),
        head,
        choose([*KINDS_OF]) if head is None else None,
        tuple(rules),
        price,
    )


def as_text(words, phrases):
    lines = [PREAMBLE]
    for word in words:
        form = f'"{word.form}" < Stem,' if word.form else "<silent> <"
        lines.append(f"word {word.name} {form} {word.kind} means {word.means} price {word.price}")
        lines += [f" agreement\n  number <- {word.number}"] * bool(word.number)
        lines += [" meaning\n  self.mark <- +"] * word.marked
    for phrase in phrases:
        means = f"means {phrase.means}" * bool(phrase.means)
        kind = f"< {phrase.kind}" * (phrase.means != "And")  # a coordination is of its conjuncts' kind
        lines.append(f"construction {phrase.name} {kind} {means} price {phrase.price}\n constituents")
        lines += [f"  {slot.modifier} c{n}: {slot.kind}" for n, slot in enumerate(phrase.slots)]
        lines.append(" form\n  " + " meets ".join(f"c{n}" for n in range(len(phrase.slots))))
        for sort, slot, other, value in phrase.rules:
            lines.append(
                {
                    "bind": f" meaning\n  {'self' if phrase.head is None else 'c1'}.{value} <-> c{slot}",
                    "share": f" meaning\n  self <-> c{slot}",
                    "limit": f" meaning\n  c{slot}: {value}",
                    "mark": f" meaning\n  c{slot}.mark <- +",
                    "is": f" meaning\n  c{slot}.mark is +",
                    "is not": f" meaning\n  c{slot}.mark is not filled",
                    "typed": f" meaning\n  c{slot} is not {value}",
                    "agree": f" agreement\n  c{slot}.number <-> c{other}.number",
                    "differs": f" agreement\n  c{slot}.number differs from c{other}.number",
                    "resolve": f" agreement\n  number <- {value}",
                }[sort]
            )
        lines += [" designates c1"] * (phrase.head is not None)
    return "\n".join(lines)


def inflections(word):
    yield word
    if word.number != "one":
        yield word._replace(form=word.form.replace("a", "e") + "x", number="two", price=word.price + 3)
    yield word._replace(form=word.form + "y", marked=1, price=word.price + 5)


def random_sentence(random, words, phrases, kind, depth=0):
    """Mostly what the constituents allow, whatever the constraints say."""
    fitting = [phrase for phrase in phrases if phrase.kind == kind]
    if not fitting or random.random() < (0, 0.5, 0.8, 1)[depth]:
        word = random.choice([word for word in words if kind in (word.kind, word.name)])
        return [random.choice([word, word, *inflections(word)]).form] if word.form else []
    times = {"optional": (0, 1), "movable": (0, 0, 1), "repeated": (1, 2), "repeated conjunct": (1, 1, 2)}
    slots = (
        each
        for each in random.choice(fitting).slots
        for _ in range(random.choice(times.get(each.modifier, (1,))))
    )
    return [form for slot in slots for form in random_sentence(random, words, phrases, slot.kind, depth + 1)]


def across_the_board(random, words, phrases):
    """A filler, and then twice the phrase that has a gap."""
    first, second, gap = (slot.kind for slot in phrases[0].slots)
    kinds = (gap, first, second, first, second)
    return [random.choice([word.form for word in words if word.kind == kind]) for kind in kinds]
