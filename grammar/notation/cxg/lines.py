"""The indented lines of one definition, from syntax tree to model."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from lark import Token

from grammar.errors import BlickError, Place, did_you_mean
from grammar.model.constraints import (
    Assign,
    Check,
    Constraint,
    Differ,
    Either,
    Evoke,
    Identify,
    Ignore,
    Order,
    Path,
    Restrict,
    Value,
)
from grammar.model.definitions import Constituent, Context, Filler, Inflection, Mark, Sound, SoundChange
from grammar.notation.cxg.parsing import Parsed
from grammar.notation.cxg.quoting import read_constant, unquote

Node = Any  # a lark Tree, whose children's types only syntax.lark knows
MAX_WEIGHT = 1_000_000  # sums of weights must fit the solver's 32 bits
MAX_DIGITS = 15  # counts become floats
TOO_LONG = f"a count or a price has at most {MAX_DIGITS} digits."
_REMEMBERED = 1 << 12  # trees. Like lines share theirs, which then need to be read only once.
_BLOCKS = ("constituents", "form", "agreement", "meaning", "inflection", "affixes")
_HOMES = {
    "order": ("form",),
    "constraint": ("meaning", "agreement", "frame"),
    "either": ("agreement", "meaning"),
    "evokes": ("meaning", "frame"),
    "ignore": ("meaning", "agreement", "form", "frame"),
    "modified": ("constituents", "affixes"),
    "typed": ("constituents", "affixes", "meaning", "agreement", "frame"),
    "inflection": ("inflection",),
}


class SourceText:
    """One file, for placing what was read from it."""

    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self.lines = text.split("\n")
        self.lines_above = 0  # the tree that is being read

    def place(self, item: Node) -> Place:
        token = item if isinstance(item, Token) else _first_token(item)
        if token is None or token.line is None or token.column is None:
            return Place(self.file)
        line = self.lines_above + token.line
        return Place(self.file, line, token.column, self.lines[line - 1])

    def whole_number(self, token: Token) -> int:
        if not token.isdigit():
            raise BlickError("this must be a whole number, and not negative.", self.place(token))
        if len(token) > MAX_DIGITS:
            raise BlickError(TOO_LONG, self.place(token))
        return int(token)

    def filler(self, node: Node) -> Filler:
        kinds = _kinds(node)
        if len(kinds) < len(node.children):
            seen = set()
            for kind in (each for each in node.children if each.data != "any_kind"):
                if kind.data in seen:
                    raise BlickError("write alternatives with `|` between them.", self.place(kind))
                seen.add(kind.data)
        if "words" in kinds and len(kinds) > 1:
            raise BlickError("a literal word has no meaning or class to test.", self.place(node))
        return Filler(**kinds, place=self.place(node))

    def change(self, node: Node) -> SoundChange:
        old, *new, before, after = node.children
        change = SoundChange(
            _sound(old), tuple(map(_sound, new)), _context(before), _context(after), self.place(node)
        )
        if any(each.repeated for each in (change.old, *change.new)):
            raise BlickError("only a sound in the context can have a star.", change.place)
        if any(each.is_class and each != change.old for each in change.new):
            cause = "a sound becomes letters in quotes. Only the class that changes may be named again."
            raise BlickError(cause, change.place)
        return change


def _sound(node: Node) -> Sound:
    token, star = node.children
    return Sound(unquote(str(token)), token.type == "NAME", bool(star))


def _context(node: Node) -> Context:
    items = node.children if node else ()
    return tuple(Mark(str(each)) if isinstance(each, Token) else _sound(each) for each in items)


def _first_token(node: Node) -> Token | None:
    for child in node.children:
        if token := child if child is None or type(child) is Token else _first_token(child):
            return token
    return None


@lru_cache(_REMEMBERED)
def _kinds(filler: Node) -> dict[str, tuple[str, ...]]:
    kinds = (kind for kind in filler.children if kind.data != "any_kind")
    return {kind.data.removesuffix("_kind"): texts(kind) for kind in kinds}


@lru_cache(_REMEMBERED)
def texts(node: Node) -> tuple[str, ...]:
    found: list[str] = []
    for child in node.children if node else ():
        found += (unquote(child.value),) if type(child) is Token else texts(child)
    return tuple(found)


@dataclass
class Body:
    """Reads lines in turn, remembering the block that they stand in. A frame is one block."""

    source: SourceText
    block: str = ""
    constraints: dict[str, list[Constraint]] = field(default_factory=dict)
    constituents: list[Constituent] = field(default_factory=list)
    affixes: list[Constituent] = field(default_factory=list)
    inflections: list[Inflection] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    single: dict[str, str] = field(default_factory=dict)  # lines that may stand only once

    def read(self, body: list[Parsed]) -> "Body":
        source, above_header = self.source, self.source.lines_above
        for line, source.lines_above in body:
            if line.data == "block":
                self._block(*line.children)
                continue
            place, homes = source.place(line), _HOMES.get(line.data)
            if homes and self.block not in homes:
                raise BlickError(f"this line belongs in a construction's `{homes[0]}` block.", place)
            if self.block == "frame" and line.data in ("designates", "sample"):
                raise BlickError("this line belongs in a construction, not in a frame.", place)
            getattr(self, f"_{line.data}")(place, *line.children)
        source.lines_above = above_header
        return self

    def of(self, block: str) -> tuple[Constraint, ...]:
        return tuple(self.constraints.get(block, ()))

    def _add(self, constraint: Constraint, label: Node = None, weight: Node = None) -> None:
        if label or weight:
            constraint = replace(constraint, name="".join(texts(label)), weight=self.amount(weight))
        self.constraints.setdefault(self.block, []).append(constraint)

    def amount(self, weight: Node) -> int | None:
        if not weight:
            return None
        if not 1 <= (price := self.source.whole_number(weight.children[0])) <= MAX_WEIGHT:
            raise BlickError(f"a {weight.data} is from 1 to {MAX_WEIGHT}.", self.source.place(weight))
        return price

    def _block(self, keyword: Token) -> None:
        if self.block == "frame":
            self.roles.append(keyword.rstrip(":"))
        else:
            self.block = keyword.rstrip(":")

    def _bare_role(self, place: Place, name: Token) -> None:
        if self.block != "frame":
            raise BlickError(f"{name} is not a block." + did_you_mean(name, _BLOCKS), place)
        self.roles.append(unquote(str(name)))

    def _designates(self, place: Place, name: Token) -> None:
        self._once("designates", name, place)

    def _sample(self, place: Place, text: Token) -> None:
        self._once("example", text, place)

    def _once(self, keyword: str, token: Token, place: Place) -> None:
        if keyword in self.single:
            raise BlickError(f"a construction has only one `{keyword}` line.", place)
        self.single[keyword] = unquote(str(token))

    def _evokes(self, place: Place, keyword: Token, concept: Token, alias: Token) -> None:
        if self.block == "frame":
            self.roles.append(unquote(str(alias)))
        self._add(Evoke(unquote(str(alias)), unquote(str(concept)), keyword == "given", place=place))

    def _ignore(self, place: Place, keyword: Token, name: Token) -> None:
        self.constraints.setdefault(self.block, []).append(Ignore(name=unquote(str(name)), place=place))

    def _order(self, place: Place, label: Node, *rest: Any) -> None:
        *chain, weight = rest
        words = [unquote(token.value) for token in chain]
        links: list[Any] = words[1::2]
        self._add(Order(tuple(words[::2]), tuple(links), place=place), label, weight)

    def _constraint(self, place: Place, label: Node, statement: Node, weight: Node) -> None:
        self._add(self._statement(statement, None if label else place), label, weight)

    def _either(self, place: Place, label: Node, keyword: Token, statements: Node) -> None:
        option = tuple(map(self._statement, statements.children))
        so_far = self.constraints.get(self.block, [])
        if keyword == "either":
            self._add(Either((option,), place=place), label)
        elif so_far and isinstance(so_far[-1], Either):
            so_far[-1] = replace(so_far[-1], options=(*so_far[-1].options, option))
        else:
            raise BlickError("an `or` line must follow an `either` line.", place)

    def _modified(self, place: Place, label: Node, *rest: Any) -> None:
        *modifiers, path, filler, weight, price = rest
        if label or len(path.children) > 1:
            raise BlickError("a constituent has one plain name, as in `who: meaning Human`.", place)
        wanted = self.source.filler(filler)
        wanted = wanted if wanted.place.line else replace(wanted, place=place)
        (self.affixes if self.block == "affixes" else self.constituents).append(
            Constituent(
                texts(path)[0],
                wanted,
                **dict.fromkeys(map(str, modifiers), True),
                weight=self.amount(weight),
                price=self.amount(price) or 0,
                place=place,
            )
        )

    def _typed(self, place: Place, label: Node, path: Node, filler: Node, weight: Node) -> None:
        if self.block in ("constituents", "affixes"):
            self._modified(place, label, path, filler, weight, None)
            return
        wanted = self.source.filler(filler)
        if wanted.classes or wanted.words or (wanted.constructions and wanted.meanings):
            raise BlickError("a slot's type is a concept or a frame, as in `thrower: Human`.", place)
        slot = self._path(path)
        if self.block == "frame" and len(slot.roles) == 1:
            self.roles.append(slot.roles[0])
        if types := wanted.constructions or wanted.meanings:
            self._add(Restrict(slot, types, place=place), label, weight)

    def _inflection(self, place: Place, name: Token, patterns: Node, statements: Node) -> None:
        pairs = [("*", *texts(pattern))[-2:] for pattern in patterns.children]
        constraints = tuple(map(self._statement, statements.children)) if statements else ()
        rules = tuple((stem, form) for stem, form in pairs)
        self.inflections.append(Inflection(unquote(str(name)), rules, constraints, place))

    def _statement(self, node: Node, place: Place | None = None) -> Constraint:
        left, *right = node.children
        place = place or self.source.place(node)
        if node.data == "identify":
            return Identify(self._path(left), self._path(right[0]), place=place)
        if node.data == "differ":
            return Differ(self._path(left), self._path(right[0]), place=place)
        if node.data == "check":
            return Check(self._path(left), tuple(map(_value, right[1:])), bool(right[0]), place=place)
        return Assign(self._path(left), tuple(map(_value, right)), place=place)

    def _path(self, node: Node) -> Path:
        if not (path := _path_in(self.block, node)):
            raise BlickError("a path is a name, then roles with dots between them.", self.source.place(node))
        return path


@lru_cache(_REMEMBERED)
def _path_in(block: str, node: Node) -> Path | None:
    names = [unquote(str(name)) for name in node.children[::2]]
    steps = "".join(node.children[1::2])
    is_self = node.children[0] == "self"
    owners = 1 + len(steps) - len(steps.lstrip("/"))
    steps = steps.lstrip("/")
    if "/" in steps or "@" in steps[1:] or (block == "frame" and (owners > 1 or "@" in steps)):
        return None
    if block == "frame":
        return Path((), tuple(names[is_self:]))
    if block in ("agreement", "inflection") and len(names) == 1 and not is_self:
        return Path((), (names[0],), features=True)
    features = steps.startswith("@") or (block == "agreement" and (bool(steps) or is_self))
    return Path(tuple(names[is_self:owners]), tuple(names[owners:]), features)


def _value(token: Token) -> Value:
    return unquote(str(token)) if token.type == "NAME" else read_constant(str(token))
