"""CHAT's `%mor` and `%gra` tiers as gold tags and a dependency tree.

pylangacq's own alignment discards the words of an utterance whose `%mor` line does not fit, and it
expects commas there, which older transcripts leave out. So words alone are aligned here.
"""

import re
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from grammar.errors import BlickError, did_you_mean
from grammar.files.access import PathLike
from grammar.model.utterance import Token
from grammar.text.tokeniser import fold
from learner.corpora.chat_words import ChatWord
from learner.corpora.sentence import PUNCTUATION_TAG, UNKNOWN_TAG, UNNAMED, UPOS, Dependent
from learner.corpora.tables import DATA, ever_broader, read_table

DEFAULT_TAG_MAP = DATA / "mor-tags.txt"

# prefix#category|stem-SUFFIX&FUSED=gloss, where a compound's stem is +category|stem+category|stem
_MORPHEME = re.compile(r"(?P<prefixes>(?:[^#|]+#)*)(?P<category>[^|]+)\|(?P<rest>[^=]*)(?:=(?P<gloss>.*))?")
_COMPOUND_PART = re.compile(r"\+[^+|]*\|")
# drive&dv-AGT is a driver, so its suffix stays in the stem. CHAT writes a stem's own hyphens as dashes.
_DERIVATION = re.compile(r"&d(?:v|n|adj)-")
_RELATION = re.compile(r"(\d+)\|(\d+)\|(\S+)")
_NEGATIVE = "neg"
_UNINTELLIGIBLE = ("xxx", "yyy", "www", "xx", "yy")


class Morpheme(NamedTuple):
    lemma: str
    tag: str
    unmapped: str = ""  # its category, if the tag map lacks it
    is_spoken: bool = True  # whether it stands for a word of the main line
    is_host: bool = True  # not a clitic before the word that carries it
    key: str = ""  # category|stem
    features: tuple[str, ...] = ()


Item = tuple[Morpheme, ...]  # a word with its clitics


class TagMap:
    """Reads `%mor` categories as UPOS, and counts those that it has no entry for."""

    def __init__(self, path: PathLike = DEFAULT_TAG_MAP) -> None:
        self.path = path
        self.unmapped: Counter[str] = Counter()
        self._tags = {}
        # By the first of two words: a pattern for the second, and the tags of both.
        self._pairs: dict[str, list[tuple[str, list[str]]]] = {}
        for entry, (label, place) in read_table(path).items():
            tags, words = label.upper().split(), entry.split("+")
            for tag in set(tags).difference(UPOS):
                raise BlickError(f"{tag} is not a UPOS tag.{did_you_mean(tag, UPOS)}", place)
            if len(tags) != len(words) or len(tags) > 2:
                raise BlickError("an entry takes one tag, or two for two words with + between them.", place)
            if len(tags) == 1:
                self._tags[entry] = tags[0]
            else:
                self._pairs.setdefault(words[0], []).append((words[1], tags))
        self._item = lru_cache(maxsize=1 << 16)(self._parse_item)

    def read(self, tier: str) -> list[Item]:
        items = [item for text in tier.split() for item in self._item(text)]
        for position in range(len(items) - 1):
            if (first := items[position][-1]).key in self._pairs:
                first, second = self._retag(first, items[position + 1][0])
                items[position] = (*items[position][:-1], first)
                items[position + 1] = (second, *items[position + 1][1:])
        for item in items:
            for morpheme in item:
                if morpheme.unmapped:
                    self.unmapped[morpheme.unmapped] += 1
        return items

    def _retag(self, first: Morpheme, second: Morpheme) -> tuple[Morpheme, Morpheme]:
        """MOR often tags a word without regard to its neighbours, as Spanish "ha metido" shows."""
        for pattern, tags in self._pairs[first.key]:
            if fnmatchcase(second.key, pattern):
                return first._replace(tag=tags[0]), second._replace(tag=tags[1])
        return first, second

    def _parse_item(self, text: str) -> tuple[Item, ...]:
        if "|" not in text:
            return ((Morpheme(text, PUNCTUATION_TAG, is_spoken=False),),)
        if text[-1] in ".?!" and text[-2] != "|":
            return self._parse_item(text[:-1]) + self._parse_item(text[-1])
        parts = re.findall(r"([^~$]+)([~$]?)", text)
        return (tuple(self._parse_morpheme(part)._replace(is_host=joint != "$") for part, joint in parts),)

    def _parse_morpheme(self, text: str) -> Morpheme:
        found = _MORPHEME.match(fold(text))
        if not found:
            return Morpheme(fold(text), UNKNOWN_TAG)
        stem, *suffixes = re.split(r"[-&]", _DERIVATION.sub("–", _COMPOUND_PART.sub("_", found["rest"])))
        prefixes = found["prefixes"].split("#")
        kept = "".join(prefix for prefix in prefixes if prefix != _NEGATIVE)
        lemma = kept + stem.strip("_").replace("–", "-") or UNNAMED
        category = found["category"].removeprefix("0")
        endings = (f"|{lemma}={found['gloss']}", f"|{lemma}", *(["-*"] if suffixes else []), "")
        keys = (name + ending for name in ever_broader(category) for ending in endings)
        tag = next((self._tags[key] for key in keys if key in self._tags), None)
        if category != found["category"] or lemma in _UNINTELLIGIBLE:
            return Morpheme(UNNAMED, tag or UNKNOWN_TAG, is_spoken=False)
        features = [feature for suffix in suffixes for feature in suffix.split(":")]
        if _NEGATIVE in (*prefixes, *category.split(":"), *features):
            features.append("PronType=Neg" if tag in ("PRON", "DET") else "Polarity=Neg")
        return Morpheme(
            lemma,
            tag or UNKNOWN_TAG,
            unmapped="" if tag else category,
            is_spoken=tag != PUNCTUATION_TAG,
            key=f"{category}|{lemma}",
            features=tuple(features),
        )


def align_tags(words: Sequence[ChatWord], items: Sequence[Item]) -> tuple[str, ...] | None:
    """A tag for each token of each word, or None if the tier has another number of words."""
    spoken = [item for item in items if item[0].is_spoken]
    if sum([word.is_spoken for word in words]) != len(spoken):
        return None
    remaining = iter(spoken)
    tags: list[str] = []
    for _, tokens, is_spoken in words:
        tags += _tags_of_word(tokens, next(remaining)) if is_spoken else [PUNCTUATION_TAG] * len(tokens)
    return tuple(tags)


def _tags_of_word(tokens: Sequence[Token], item: Item) -> list[str]:
    if len(tokens) == len(item):
        return [morpheme.tag for morpheme in item]
    # The tokeniser and the annotators split this word differently, so only its longest piece is known.
    host = next((morpheme for morpheme in item if morpheme.is_host), item[0])
    longest = max(tokens, key=lambda token: len(token.form.strip("'")))
    return [host.tag if token is longest else UNKNOWN_TAG for token in tokens]


def build_tree(items: Sequence[Item], tier: str) -> tuple[Dependent, ...] | None:
    """None unless the `%gra` tier has a relation for each morpheme."""
    morphemes = [morpheme for item in items for morpheme in item]
    relations = _RELATION.findall(tier)
    if [int(number) for number, _, _ in relations] != list(range(1, len(morphemes) + 1)):
        return None
    return tuple(
        Dependent(
            morpheme.lemma, morpheme.tag, int(head) - 1 if int(head) else None, relation, morpheme.features
        )
        for morpheme, (_, head, relation) in zip(morphemes, relations, strict=True)
    )
