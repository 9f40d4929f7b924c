"""A grammar as its author wrote it, before inheritance is worked out."""

from dataclasses import dataclass, field
from enum import Enum

from grammar.errors import NOWHERE, Place
from grammar.model.constraints import Constraint
from grammar.model.usage import Usage
from grammar.text.tokeniser import DEFAULT_CLITICS

CONTENT_LABELS = ("noun", "verb")
LABELS = (*CONTENT_LABELS, "function", "other")  # the word classes that a tagger gives; always declared
UNDATED = 0  # as a construction's `since`: it was learned, but nobody noted when


@dataclass(frozen=True, slots=True)
class Concept:
    """A node of the ontology. A frame is a concept that has roles or constraints of its own."""

    name: str
    parents: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True)
class Role:
    """A role that any concept may have, without a frame."""

    name: str
    many: bool = False  # takes any number of fillers
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True)
class Feature:
    """An agreement feature. With no values listed, it takes any."""

    name: str
    values: tuple[str, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Filler:
    """What may fill a constituent. Each field lists alternatives, and an empty field allows anything."""

    constructions: tuple[str, ...] = ()
    meanings: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True)
class Constituent:
    name: str
    filler: Filler
    optional: bool = False
    repeated: bool = False
    movable: bool = False  # may be a gap, filled by an extraposed constituent further up
    extraposed: bool = False
    shared: bool = False  # in a loose construction: the word has its own place elsewhere
    weight: int | None = None  # the price of a filler with another meaning
    price: int = 0  # paid each time that it is there
    place: Place = field(default=NOWHERE, compare=False)
    conjunct: bool = False
    idiomatic: bool = False  # the word keeps its inflection, and loses what it `means`


class OpenClass(Enum):
    """Words that no lexicon can list."""

    NUMBER = "number"
    IDENTIFIER = "identifier"
    TIME = "time"
    DATE = "date"
    TEXT = "text"  # any stretch of words
    UNKNOWN = "unknown"
    SILENT = "silent"  # not heard at all: what the utterance means as a whole


Form = tuple[str, ...] | OpenClass  # the pieces of a word; other words may come between two pieces


@dataclass(frozen=True)
class Inflection:
    """One form of a word. Each pattern pairs the stems it fits with their new form; `*` is any letters."""

    name: str
    patterns: tuple[tuple[str, str], ...]
    constraints: tuple[Constraint, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True)
class SoundClass:
    name: str
    members: tuple[str, ...]
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True)
class Sound:
    """Some letters, or any member of the class that `text` names."""

    text: str
    is_class: bool = False
    repeated: bool = False  # any number of times, or not at all


class Mark(Enum):
    BOUNDARY = "+"  # between two morphemes
    EDGE = "<edge>"  # of the word


Context = tuple[Sound | Mark, ...]


@dataclass(frozen=True)
class SoundChange:
    """`old -> new / before _ after`. A class in `new` stands for the sound that was there."""

    old: Sound
    new: tuple[Sound, ...]
    before: Context = ()
    after: Context = ()
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True)
class Alternation:
    """Changes to the spelling of a word whose stem and affixes are all of `only`, and none of `unless`."""

    name: str
    changes: tuple[SoundChange, ...]
    only: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Construction:
    """A pairing of form and meaning. A word or an affix has `forms`, and a phrase has `constituents`."""

    name: str
    parents: tuple[str, ...] = ()
    abstract: bool = False
    loose: bool = False  # joins words wherever they stand, and builds no phrase
    forms: tuple[Form, ...] = ()
    classes: tuple[str, ...] = ()
    means: str | None = None
    constituents: tuple[Constituent, ...] = ()
    form: tuple[Constraint, ...] = ()
    agreement: tuple[Constraint, ...] = ()
    meaning: tuple[Constraint, ...] = ()
    inflections: tuple[Inflection, ...] = ()
    designates: str | None = None
    example: str | None = None
    price: int = 0  # paid for each use, on top of what the counts say
    since: int | None = None  # the pair at which it was learned; None if a person wrote it
    is_affix: bool = False
    affixes: tuple[Constituent, ...] = ()  # the places for them in a word, from the stem outwards
    place: Place = field(default=NOWHERE, compare=False)

    @property
    def is_bare_word(self) -> bool:
        """Whether it is a word with no constraints of its own, as most of a large lexicon is."""
        has_lines = self.constituents or self.form or self.agreement or self.meaning or self.inflections
        return bool(self.forms) and not (
            has_lines or self.designates or self.loose or self.affixes or self.is_affix
        )


@dataclass(frozen=True, order=True)
class Example:
    """A sentence that must be accepted, or `rejected`. Each of the other fields is tested if it is given."""

    text: str
    meaning: str = ""  # PENMAN
    rejected: bool = False
    readings: int = 0  # how many meanings its complete analyses have
    breaks: tuple[str, ...] = ()  # the names of the constraints that reject it
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True)
class Numerals:
    """How numbers are written, where their shape alone does not tell."""

    language: str | None = None  # of number words
    decimal_mark: str | None = None  # which settles what 1,500 is


@dataclass
class Grammar:
    concepts: dict[str, Concept] = field(default_factory=dict)
    unique: set[str] = field(default_factory=set)  # concepts whose mentions in one utterance are one thing
    roles: dict[str, Role] = field(default_factory=dict)
    features: dict[str, Feature] = field(default_factory=dict)
    classes: set[str] = field(default_factory=set)
    constructions: dict[str, Construction] = field(default_factory=dict)
    root: Filler | None = None
    typed_constants: bool = False  # a slot may hold a constant and have a type as well
    clitics: tuple[str, ...] = DEFAULT_CLITICS
    examples: set[Example] = field(default_factory=set)
    usage: Usage = field(default_factory=Usage)
    sounds: dict[str, SoundClass] = field(default_factory=dict)
    alternations: dict[str, Alternation] = field(default_factory=dict)
    open_concepts: bool = False  # a word's `means` declares its concept, if nothing else does
    open_roles: set[str] = field(default_factory=set)  # those that a learned `<text>` word may fill
    numerals: Numerals = Numerals()
