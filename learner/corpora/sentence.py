"""An utterance from a corpus, with whatever the corpus says about it."""

from dataclasses import dataclass
from typing import NamedTuple

from grammar.model.utterance import Utterance

# Universal Dependencies' parts of speech. CONJ is its first version's name for CCONJ.
UPOS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "CONJ", "DET", "INTJ", "NOUN"),
    *("NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
UNKNOWN_TAG = "X"
PUNCTUATION_TAG = "PUNCT"
UNNAMED = "_"  # the lemma of a word that was left unsaid


class Dependent(NamedTuple):
    """A word in a dependency tree."""

    lemma: str
    tag: str
    head: int | None  # a position in the tree; None for a root
    relation: str
    features: tuple[str, ...] = ()  # such as Polarity=Neg
    form: str = ""  # folded; empty where the annotation has only the lemma


@dataclass(frozen=True, slots=True)
class Sentence:
    """`tags` and `core_arguments` have one entry a token. Each annotation is None where there is none."""

    utterance: Utterance
    tags: tuple[str, ...] | None = None  # gold UPOS
    core_arguments: tuple[int | None, ...] | None = None  # a count on each predicate
    tree: tuple[Dependent, ...] | None = None  # the annotators' words, which need not be the tokens
    speaker: str | None = None
    age_in_months: float | None = None  # of the child who was recorded
    standing: str = "adult"  # of the speaker; else `target` for that child, `child` or `not a person`
    child: str | None = None  # the name of the child who was recorded
