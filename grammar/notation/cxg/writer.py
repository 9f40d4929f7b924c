"""Writing a Grammar as `.cxg` text that reads back equal. The same grammar always gives the same text."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from grammar.compiling.collector import in_bulk
from grammar.model.constraints import (
    Assign,
    Check,
    Constraint,
    Differ,
    Distribute,
    Either,
    Evoke,
    Identify,
    Ignore,
    Order,
    Path,
    Restrict,
)
from grammar.model.definitions import (
    Alternation,
    Concept,
    Constituent,
    Construction,
    Context,
    Filler,
    Form,
    Grammar,
    Inflection,
    Mark,
    OpenClass,
)
from grammar.model.usage import FULL_TRUST, OF_TEXT, Usage
from grammar.notation.cxg.quoting import name, quote, value
from grammar.text.tokeniser import DEFAULT_CLITICS

FORMAT = 3
_WIDTH = 100


@in_bulk()
def write_grammar(grammar: Grammar) -> str:
    usage = grammar.usage
    ranked = sorted(grammar.constructions.values(), key=lambda each: (-usage.used[each.name], each.name))
    words = sorted((each for each in ranked if each.forms), key=lambda word: (word.classes, word.name))
    concepts = sorted(grammar.concepts.values(), key=lambda concept: (concept.parents, concept.name))
    sections = [
        "\n".join(_declarations(grammar)),
        *(_alternation(each) for _, each in sorted(grammar.alternations.items())),
        *(write_construction(each, usage) for each in ranked if not each.forms),
        *(
            "\n".join(write_construction(word, usage) for word in alike)
            for _, alike in groupby(words, key=lambda word: word.classes)
        ),
        *(_frame(concept) for concept in concepts if concept.roles or concept.constraints),
        "\n".join(
            _concepts(concept for concept in concepts if not concept.roles and not concept.constraints)
        ),
        "\n".join(_examples(grammar)),
        "\n".join(_counts(usage)),
        "\n".join(f"heard {quote(text)} means {scene}" for text, scene in usage.heard),
        "\n".join(_cues(usage)),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def write_construction(construction: Construction, usage: Usage | None = None) -> str:
    """One definition, with its counts if `usage` is given."""
    header = [
        "abstract" if construction.abstract else "loose" if construction.loose else "",
        "affix" if construction.is_affix else "word" if construction.forms else "construction",
        name(construction.name),
        " | ".join(map(_form, construction.forms)),
        _parents(construction.parents),
        f"means {name(construction.means)}" if construction.means else "",
        f"class {_choices(construction.classes)}" if construction.classes else "",
        f"price {construction.price}" if construction.price else "",
        f"used {usage.used[construction.name]}" if usage and usage.used[construction.name] else "",
        f"unused {usage.unused[construction.name]}" if usage and usage.unused[construction.name] else "",
        "" if construction.since is None else f"since {construction.since}",
    ]
    lines = [" ".join(filter(None, header))]
    if construction.example is not None:
        lines.append(f"  example {quote(construction.example)}")
    blocks = {
        "constituents": [_constituent(constituent) for constituent in construction.constituents],
        "affixes": [_constituent(affix) for affix in construction.affixes],
        "form": _lines(construction.form, "form"),
        "agreement": _lines(construction.agreement, "agreement"),
        "meaning": _lines(construction.meaning, "meaning"),
        "inflection": [_inflection(inflection) for inflection in construction.inflections],
    }
    for block, content in blocks.items():
        if content:
            lines += [f"  {block}", *(f"    {line}" for line in content)]
    if construction.designates:
        lines.append(f"  designates {name(construction.designates)}")
    return "\n".join(lines)


def write_constraint(constraint: Constraint, block: str) -> str:
    """The constraint as it is written in that block, without its name and weight."""
    match constraint:
        case Order(names, links):
            chain = zip(links, names[1:], strict=True)
            return name(names[0]) + "".join(f" {link} {name(following)}" for link, following in chain)
        case Identify(left, right):
            return f"{_path(left, block)} <-> {_path(right, block)}"
        case Restrict(path, values):
            sign = " <-" if isinstance(constraint, Assign) else ":"
            return f"{_path(path, block)}{sign} {' | '.join(map(value, values))}"
        case Check(path, values, negated):
            listed = (f"`{each}`" if each in ("not", "filled") else value(each) for each in values)
            return f"{_path(path, block)} is {'not ' * negated}{' | '.join(listed) or 'filled'}"
        case Differ(left, right):
            return f"{_path(left, block)} differs from {_path(right, block)}"
        case Distribute(conjunct):
            return f"conjunct {name(conjunct)}"
        case Evoke(alias, concept, given):
            return f"{'given' if given else 'evokes'} {name(concept)} as {name(alias)}"
        case Ignore():
            return f"ignore {name(constraint.name)}"
        case Either(options):
            return "either " + "\n    or ".join(_statements(option, block) for option in options)
    raise TypeError(constraint)


def _lines(constraints: Iterable[Constraint], block: str) -> list[str]:
    return [
        (f"[{name(each.name)}] " if each.name and not isinstance(each, Ignore) else "")
        + write_constraint(each, block)
        + _weight(each.weight)
        for each in constraints
    ]


def _statements(constraints: Iterable[Constraint], block: str) -> str:
    return ", ".join(write_constraint(constraint, block) for constraint in constraints)


def _path(path: Path, block: str) -> str:
    roles = ".".join(map(name, path.roles))
    if block == "frame":
        return roles or "self"
    if block in ("agreement", "inflection") and path.features and not path.owner and len(path.roles) == 1:
        return roles
    owner = "/".join(map(name, path.owner)) or "self"
    if not roles:
        return owner
    return owner + ("@" if path.features and block != "agreement" else ".") + roles


def _weight(weight: int | None) -> str:
    return "" if weight is None else f" weight {weight}"


def _choices(names: Iterable[str]) -> str:
    return " | ".join(map(name, names))


def _parents(parents: tuple[str, ...]) -> str:
    return "< " + ", ".join(map(name, parents)) if parents else ""


def _form(form: Form) -> str:
    return f"<{form.value}>" if isinstance(form, OpenClass) else " ... ".join(map(quote, form))


def _filler(filler: Filler) -> str:
    kinds = [
        _choices(filler.constructions),
        f"meaning {_choices(filler.meanings)}" if filler.meanings else "",
        f"class {_choices(filler.classes)}" if filler.classes else "",
        " | ".join(map(quote, filler.words)),
    ]
    return ", ".join(filter(None, kinds)) or "any"


def _constituent(constituent: Constituent) -> str:
    modifiers = ("optional", "repeated", "movable", "extraposed", "shared", "conjunct", "idiomatic")
    prefix = "".join(f"{modifier} " for modifier in modifiers if getattr(constituent, modifier))
    prices = _weight(constituent.weight) + (f" price {constituent.price}" if constituent.price else "")
    return f"{prefix}{name(constituent.name)}: {_filler(constituent.filler)}{prices}"


def _inflection(inflection: Inflection) -> str:
    patterns = (
        ("" if stem == "*" else f"{quote(stem)} -> ") + quote(form) for stem, form in inflection.patterns
    )
    adds = f": {_statements(inflection.constraints, 'inflection')}" if inflection.constraints else ""
    return f"{name(inflection.name)} {' | '.join(patterns)}{adds}"


def _alternation(alternation: Alternation) -> str:
    lines = [f"alternation {name(alternation.name)}"]
    for keyword, names in (("for", alternation.only), ("unless", alternation.unless)):
        lines[0] += f" {keyword} {', '.join(map(name, names))}" if names else ""
    for change in alternation.changes:
        context = ["/", *_sounds(change.before), "_", *_sounds(change.after)]
        parts = [*_sounds((change.old,)), "->", *_sounds(change.new), *(context if len(context) > 2 else ())]
        lines.append(" ".join(parts))
    return "\n  ".join(lines)


def _sounds(context: Context) -> Iterator[str]:
    for each in context:
        if isinstance(each, Mark):
            yield each.value
        else:
            written = quote(each.text, "`") if each.text == "_" else name(each.text)
            yield (written if each.is_class else quote(each.text)) + "*" * each.repeated


def _frame(frame: Concept) -> str:
    typed = {each.path.roles for each in frame.constraints if type(each) is Restrict}
    typed |= {(each.alias,) for each in frame.constraints if isinstance(each, Evoke)}
    untyped = [name(role) for role in frame.roles if (role,) not in typed]
    header = f"frame {name(frame.name)} {_parents(frame.parents)}".rstrip()
    return "\n  ".join([header, *untyped, *_lines(frame.constraints, "frame")])


def _concepts(concepts: Iterable[Concept]) -> Iterator[str]:
    for parents, siblings in groupby(concepts, key=lambda concept: concept.parents):
        for row in _rows(name(concept.name) for concept in siblings):
            yield f"concept {row} {_parents(parents)}".rstrip()


def _declarations(grammar: Grammar) -> Iterator[str]:
    yield f"format {FORMAT}"
    if grammar.clitics != DEFAULT_CLITICS:
        yield " ".join(["clitics", *map(quote, grammar.clitics)])
    if grammar.typed_constants:
        yield "typed constants"
    if grammar.open_concepts:
        yield "open concepts"
    if grammar.numerals.language:
        yield f"numbers {quote(grammar.numerals.language)}"
    if grammar.numerals.decimal_mark:
        yield f"decimal {quote(grammar.numerals.decimal_mark)}"
    if grammar.root:
        yield f"root {_filler(grammar.root)}"
    yield from (f"class {row}" for row in _rows(map(name, sorted(grammar.classes))))
    yield from (f"unique {row}" for row in _rows(map(name, sorted(grammar.unique))))
    for keyword, many in (("role", False), ("role many", True)):
        roles = sorted(role.name for role in grammar.roles.values() if role.many == many)
        yield from (f"{keyword} {row}" for row in _rows(map(name, roles)))
    yield from (f"open roles {row}" for row in _rows(map(name, sorted(grammar.open_roles))))
    for _, feature in sorted(grammar.features.items()):
        yield f"feature {name(feature.name)}" + (f": {_choices(feature.values)}" if feature.values else "")
    for _, sounds in sorted(grammar.sounds.items()):
        yield f"sounds {name(sounds.name)} {quote(' '.join(sounds.members))}"


def _examples(grammar: Grammar) -> Iterator[str]:
    for example in sorted(grammar.examples):
        parts = [
            f"{'reject' if example.rejected else 'example'} {quote(example.text)}",
            f"breaks {', '.join(map(name, example.breaks))}" if example.breaks else "",
            f"readings {example.readings}" if example.readings else "",
            f"means {example.meaning}" if example.meaning else "",
        ]
        yield " ".join(filter(None, parts))


def _counts(usage: Usage) -> Iterator[str]:
    if usage.utterances:
        yield f"utterances {usage.utterances}"
    yield from (f"age {months:g} from {pair}" for pair, months in sorted(usage.ages.items()))
    for table, counts in sorted(usage.tables.items()):
        title = ".".join(map(name, table)) if table[0] else table[1]
        written = quote if table in OF_TEXT else name
        ranked = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
        yield f"counts {title}: " + ",\n  ".join(_rows(f"{written(word)} {count}" for word, count in ranked))


def _cues(usage: Usage) -> Iterator[str]:
    if usage.confidence:
        signs = _rows(f"{quote(sign)} {weight}" for sign, weight in sorted(usage.confidence.items()))
        yield "confidence: " + ",\n  ".join(signs)
    if usage.trust != FULL_TRUST:
        yield f"trust counts {usage.trust}"
    for outcome, weights in sorted(usage.cues.items()):
        ranked = sorted(weights.items(), key=lambda row: (-row[1], row[0]))
        rows = _rows(f"{quote(cue)} {weight}" for cue, weight in ranked)
        yield f"cues {quote(outcome)}: " + ",\n  ".join(rows)


def _rows(items: Iterable[str]) -> Iterator[str]:
    """Comma-separated items, a line's worth at a time."""
    row = ""
    for item in items:
        if row and len(row) + len(item) > _WIDTH:
            yield row
            row = ""
        row += f", {item}" if row else item
    if row:
        yield row
