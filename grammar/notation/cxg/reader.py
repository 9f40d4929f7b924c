"""Reading `.cxg` text into a Grammar.

>>> sorted(read_grammar('concept Ball\\nword BALL "ball" means Ball').constructions)
['BALL']
"""

import glob
import os
import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Protocol, TypeVar

from lark import Token

from grammar.checks.names import declare_meanings, require
from grammar.checks.validation import validate
from grammar.compiling.collector import in_bulk
from grammar.errors import BlickError, Mistakes, Place, did_you_mean
from grammar.files.access import PathLike, read_text
from grammar.model.definitions import (
    Alternation,
    Concept,
    Construction,
    Example,
    Feature,
    Form,
    Grammar,
    OpenClass,
    Role,
    SoundClass,
)
from grammar.notation.cxg.library import is_shipped, locate, shipped_names
from grammar.notation.cxg.lines import Body, Node, SourceText, texts
from grammar.notation.cxg.migration import migrate
from grammar.notation.cxg.parsing import Parsed, parse
from grammar.notation.cxg.quoting import quote, unquote
from grammar.notation.cxg.usage_lines import UsageReader
from grammar.notation.cxg.writer import FORMAT
from grammar.notation.penman import read_graph, write_graph
from grammar.text.values import LANGUAGES

MAX_IMPORT_DEPTH = 50
_Parse = Callable[[str, str], list[Parsed]]
_LATE_READINGS = re.compile(r"\)\s*readings\s+[0-9]+\s*$")


def load_grammar(path: PathLike) -> Grammar:
    """`path` may also be the name of a grammar that ships in the package."""
    path = locate(str(path)) if str(path) in shipped_names() else path
    return read_grammar(read_text(path), str(path))


@in_bulk()
def read_grammar(
    text: str,
    file: str = "<text>",
    fetch: Callable[[Path], str] = read_text,
    parse: _Parse = parse,
    earlier: Grammar | None = None,
) -> Grammar:
    """The grammar with all that it imports. Imports are relative to `file`, and `fetch` gives their text.

    An editor saves time with a `parse` that remembers, and an `earlier` version that had no mistake.
    """
    reader = _GrammarReader(fetch, parse)
    reader.read(text, file)
    if reader.unread:  # the names that those lines define would look undefined
        raise reader.mistakes.error()
    if reader.grammar.open_concepts:
        declare_meanings(reader.grammar)
    for name, place in reader.unique_places.items():
        require(reader.mistakes, [name], reader.grammar.concepts, "concept", place)
    roles = {
        *reader.grammar.roles,
        *(role for each in reader.grammar.concepts.values() for role in each.roles),
    }
    for name, place in reader.open_places.items():
        require(reader.mistakes, [name], roles, "role", place)
    validate(reader.grammar, reader.table_places, reader.mistakes, earlier)
    return reader.grammar


def read_unchecked(text: str, file: str = "<text>", fetch: Callable[[Path], str] = read_text) -> Grammar:
    """What the text says, although the names in it may be undefined."""
    reader = _GrammarReader(fetch, parse)
    reader.read(text, file)
    if reader.unread:
        raise reader.mistakes.error()
    return reader.grammar


class _Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def place(self) -> Place: ...


_Definition = TypeVar("_Definition", bound=_Named)


class _GrammarReader(UsageReader):
    """One method for each kind of definition, named as in syntax.lark."""

    def __init__(self, fetch: Callable[[Path], str], parse: _Parse) -> None:
        super().__init__()
        self._fetch, self._parse = fetch, parse
        self.open_places: dict[str, Place] = {}
        self.unique_places: dict[str, Place] = {}
        self.mistakes = Mistakes()
        self.unread = False
        self._settings: dict[str, Place] = {}
        self._formats: dict[str, int] = {}  # by file
        self._files: set[Path] = set()

    def read(self, text: str, file: str) -> None:
        text = unicodedata.normalize("NFC", text).replace("\r\n", "\n")
        self._files.add(Path(file).resolve())
        definitions = self._parse(text, file)
        self._open.append(SourceText(text, file))
        for definition, self._source.lines_above in definitions:
            try:
                getattr(self, f"_{definition.data}")(*definition.children)
            except BlickError as error:
                self.unread = True
                self.mistakes.add(error)
        self._open.pop()
        if self._formats.get(file, FORMAT) < FORMAT:
            own = self.grammar.constructions.values()
            migrate(self.grammar, [each.name for each in own if each.place.file == file])

    def _define(self, table: dict[str, _Definition], new: _Definition) -> None:
        """The user's own definition replaces a shipped one, since nobody knows all of its names."""
        if (old := table.setdefault(new.name, new)) is new:
            return
        if is_shipped(old.place.file) == is_shipped(new.place.file):
            self.mistakes.add(BlickError(f"{new.name} is already defined at {old.place}.", new.place))
            return
        shipped, own = (old, new) if is_shipped(old.place.file) else (new, old)
        table[new.name] = shipped if own == Concept(own.name) else own  # a bare name says nothing new

    def _set_once(self, setting: str, place: Place) -> bool:
        """Whether this line has the say. As with definitions, the user's own wins over a shipped one."""
        old = self._settings.setdefault(setting, place)
        if old is not place and is_shipped(old.file) == is_shipped(place.file):
            raise BlickError(f"`{setting}` is already set at {old}.", place)
        if is_shipped(old.file):
            self._settings[setting] = place
        return self._settings[setting] is place

    def _format(self, number: Token) -> None:
        self._formats[self._source.file] = self._source.whole_number(number)
        if self._formats[self._source.file] > FORMAT:
            cause = f"this file is in format {number}, and this blick reads up to {FORMAT}. Upgrade blick."
            raise BlickError(cause, self._source.place(number))

    def _import_(self, name: Token) -> None:
        file, place = self._source.file, self._source.place(name)
        path = locate(unquote(str(name)), Path(file).parent, file)
        if not os.path.isfile(path):  # unlike Path.is_file, it takes any text for a name
            nearby = glob.glob("*.cxg", root_dir=path.parent) if os.path.isdir(path.parent) else []
            raise BlickError(
                f"there is no file {path}." + did_you_mean(path.name, nearby + shipped_names()), place
            )
        if len(self._open) > MAX_IMPORT_DEPTH:
            raise BlickError(f"imports may nest at most {MAX_IMPORT_DEPTH} deep.", place)
        if path.resolve() not in self._files:
            self.read(self._fetch(path), str(path))

    def _clitics(self, *clitics: Token) -> None:
        place = self._source.place(clitics[0]) if clitics else Place(self._source.file)
        if not self._set_once("clitics", place):
            return
        self.grammar.clitics = tuple(unquote(str(clitic)) for clitic in clitics)
        for token, clitic in zip(clitics, self.grammar.clitics, strict=True):
            if clitic.startswith("-") == clitic.endswith("-"):
                cause = """a clitic has a hyphen on the side where its word is, as in "-'s" or "l'-"."""
                raise BlickError(cause, self._source.place(token))

    def _typed_constants(self) -> None:
        self.grammar.typed_constants = True

    def _root(self, filler: Node) -> None:
        if self._set_once("root", self._source.place(filler)):
            self.grammar.root = self._source.filler(filler)

    def _open_concepts(self) -> None:
        self.grammar.open_concepts = True

    def _open_roles(self, names: Node) -> None:
        self.grammar.open_roles.update(texts(names))
        self.open_places |= dict.fromkeys(texts(names), self._source.place(names))

    def _numbers(self, language: Token) -> None:
        self._numerals("numbers", "language", language, LANGUAGES)

    def _decimal(self, mark: Token) -> None:
        self._numerals("decimal", "decimal_mark", mark, (".", ","))

    def _numerals(self, setting: str, field: str, token: Token, choices: tuple[str, ...]) -> None:
        if (chosen := unquote(str(token))) not in choices:
            raise BlickError(
                f"`{setting}` takes {' or '.join(map(quote, choices))}.", self._source.place(token)
            )
        if self._set_once(setting, self._source.place(token)):
            self.grammar.numerals = replace(self.grammar.numerals, **{field: chosen})

    def _sounds(self, name: Token, members: Token) -> None:
        listed = tuple(unquote(str(members)).split())
        if not listed:
            raise BlickError("a class of sounds needs at least one.", self._source.place(members))
        self._define(self.grammar.sounds, SoundClass(unquote(str(name)), listed, self._source.place(name)))

    def _alternation(self, name: Token, only: Node, unless: Node, lines: Node) -> None:
        changes, place = tuple(map(self._source.change, lines.children)), self._source.place(name)
        alternation = Alternation(unquote(str(name)), changes, texts(only), texts(unless), place)
        self._define(self.grammar.alternations, alternation)

    def _concepts(self, names: Node, parents: Node) -> None:
        for name, token in zip(texts(names), names.children, strict=True):
            self._define(
                self.grammar.concepts, Concept(name, texts(parents), place=self._source.place(token))
            )

    def _unique(self, names: Node) -> None:
        self.grammar.unique.update(texts(names))
        self.unique_places |= zip(texts(names), map(self._source.place, names.children), strict=True)

    def _roles(self, many: Token | None, names: Node) -> None:
        for name, token in zip(texts(names), names.children, strict=True):
            self._define(self.grammar.roles, Role(name, bool(many), self._source.place(token)))

    def _classes(self, names: Node) -> None:
        self.grammar.classes.update(texts(names))

    def _feature(self, name: Token, values: Node) -> None:
        self._define(
            self.grammar.features, Feature(unquote(str(name)), texts(values), self._source.place(name))
        )

    def _frame(self, name: Token, parents: Node, lines: list[Parsed]) -> None:
        body = Body(self._source, "frame").read(lines)
        roles, place = tuple(sorted(set(body.roles))), self._source.place(name)
        self._define(
            self.grammar.concepts, Concept(unquote(str(name)), texts(parents), roles, body.of("frame"), place)
        )

    def _word(self, name: Token, forms: Node, options: Node, lines: list[Parsed]) -> None:
        self._construction(None, name, options, lines, tuple(map(_form, forms.children)))

    def _affix(self, name: Token, forms: Node, options: Node, lines: list[Parsed]) -> None:
        self._construction("affix", name, options, lines, tuple(map(_form, forms.children)))

    def _construction(
        self, sort: str | None, token: Token, options: Node, lines: list[Parsed], forms: tuple[Form, ...] = ()
    ) -> None:
        name, body = unquote(token.value), Body(self._source).read(lines)
        given: dict[str, Node] = {}
        for option in options.children:
            if given.setdefault(option.data.removesuffix("_option"), option) is not option:
                raise BlickError("this line already says that.", self._source.place(option))
        for kind, counts in (("used", self.grammar.usage.used), ("unused", self.grammar.usage.unused)):
            if kind in given and (count := self._source.whole_number(given[kind].children[0])):
                counts[name] = count
        construction = Construction(
            name,
            parents=texts(given.get("parents")),
            abstract=sort == "abstract",
            loose=sort == "loose",
            is_affix=sort == "affix",
            forms=forms,
            affixes=tuple(body.affixes),
            classes=texts(given.get("classes")),
            means=next(iter(texts(given.get("means"))), None),
            constituents=tuple(body.constituents),
            form=body.of("form"),
            agreement=body.of("agreement"),
            meaning=body.of("meaning"),
            inflections=tuple(body.inflections),
            designates=body.single.get("designates"),
            price=body.amount(given.get("price")) or 0,
            since=self._source.whole_number(given["since"].children[0]) if "since" in given else None,
            example=body.single.get("example"),
            place=self._source.place(token),
        )
        self._define(self.grammar.constructions, construction)

    def _example(self, text: Token, readings: Token | None, meaning: Token | None) -> None:
        count = self._source.whole_number(readings) if readings else 0
        if readings and not count:
            raise BlickError("for a sentence with no readings, write `reject`.", self._source.place(readings))
        if meaning and _LATE_READINGS.search(meaning):
            raise BlickError("`readings` goes before `means`.", self._source.place(meaning).at("readings"))
        tidy = write_graph(read_graph(str(meaning), self._source.place(meaning))) if meaning else ""
        self.grammar.examples.add(
            Example(unquote(str(text)), tidy, readings=count, place=self._source.place(text))
        )

    def _reject(self, text: Token, constraints: Node) -> None:
        self.grammar.examples.add(
            Example(
                unquote(str(text)), rejected=True, breaks=texts(constraints), place=self._source.place(text)
            )
        )


def _form(node: Node) -> Form:
    first = node.children[0]
    return OpenClass(first.strip("<>")) if first.type == "OPEN_CLASS" else texts(node)
