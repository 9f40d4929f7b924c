"""From a tree of constructs to text, written as the grammar's own examples are."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from asp.cueing.words import heard_length
from asp.repertoire import Repertoire
from asp.results.constructs import Construct
from asp.results.meaning import Unified
from grammar.model.feature_structures import MEANING


def word_orders(top: Construct, unified: Unified) -> Iterator[list[str]]:
    """The later pieces of a word such as "pick ... up" may follow any phrase that has the word's meaning,
    so there can be several orders. The one that puts them last comes first."""

    def meaning(construct: Construct) -> int:
        return unified.structure.walk(unified.roots[construct], (MEANING,))

    split = [each for each in top.walk() if len(pieces(each)) > 1]
    hosts = (
        [each for each in top.walk() if word in each.walk() and meaning(each) == meaning(word)]
        for word in split
    )
    for chosen in product(*hosts):
        yield list(_words(top, dict(zip(split, chosen, strict=True))))


def is_discontinuous(top: Construct) -> bool:
    return any(len(pieces(each)) > 1 for each in top.walk())


def _words(construct: Construct, hosts: dict[Construct, Construct]) -> Iterator[str]:
    yield from pieces(construct)[:1]
    for _, part in construct.parts:
        yield from _words(part, hosts)
    for word in reversed(hosts):
        if hosts[word] is construct:
            yield from pieces(word)[1:]


def pieces(construct: Construct) -> tuple[str, ...]:
    return construct.entry.form if isinstance(construct.entry.form, tuple) else ()


class Style:
    """Analysis ignores capitals, spacing and most final punctuation, so constructions say nothing of them.
    Each is settled here by a majority of the grammar's examples."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._tokeniser = repertoire.tokeniser
        self._grammar = grammar = repertoire.grammar
        texts = {each.text for each in grammar.examples if not each.rejected}
        texts |= {each.example for each in grammar.constructions.values() if each.example}
        examples = [each for text in sorted(texts) if (each := self._tokeniser.tokenise(text)).tokens]
        self._capital = _mostly(each.text[0].isupper() for each in examples)
        self._endings = {each.text: each.forms[heard_length(repertoire, each) :] for each in examples}
        endings = Counter(self._endings.values())
        self._usual_ending = endings.most_common(1)[0][0] if _mostly(map(bool, endings.elements())) else ()
        self._closed_up = _mostly(
            f" {token.written}" not in each.text
            for each in examples
            for token in each.tokens[1:]
            if self._leans(token.form)
        )

    def write(self, words: list[str], top: Construct) -> str:
        """It ends as the example of its outermost construction does, which may be a question."""
        example = self._grammar.constructions[top.name].example or ""
        ending = self._usual_ending and (self._endings.get(example) or self._usual_ending)
        ended = not words or not any(map(str.isalnum, words[-1]))
        spaced = text = " ".join([*words, *(() if ended else ending)])
        if self._closed_up:
            text = "".join(word if self._leans(word) else f" {word}" for word in spaced.split()).lstrip()
        if self._capital:
            text = text[:1].title() + text[1:]
        # Neither may change what is heard, as they would for "ß" or for a full stop after "...".
        return (
            text if self._tokeniser.tokenise(text).forms == self._tokeniser.tokenise(spaced).forms else spaced
        )

    def _leans(self, word: str) -> bool:
        return f"-{word}" in self._tokeniser.clitics or all(
            unicodedata.category(each) in ("Po", "Pe") for each in word
        )


def _mostly(votes: Iterable[bool]) -> bool:
    counts = Counter(votes)
    return counts[True] > counts[False]
