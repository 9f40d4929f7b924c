"""Which words are forms of one another, going by their spelling alone.

A word is a stem in a frame: `hablamos` is `habl` in `_amos`, and `katab` is `ktb` in `_a_a_`. Two frames
belong to one paradigm if many of the stems that stand in one stand in the other too.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, compress
from operator import add, itemgetter
from typing import Any

import numpy as np
from scipy import sparse

from grammar.text.letters import vowels_of
from learner.categories.hmm.coded import numbered
from learner.categories.hmm.device import Array
from learner.categories.labelling.tuning import (
    BY_CHANCE,
    LONGEST_PREFIX,
    LONGEST_SUFFIX,
    MOST_WORDS,
    SHORTEST_STEM,
    WEAKEST,
)

Relatives = Any  # a sparse array

_STRESS = re.compile("[\u0300\u0301]")  # grave and acute

_Splits = tuple[Iterable[int], Iterable[str], Iterable[str]]  # words by their place, their stems and frames


def relatives(words: Sequence[str], frequencies: Array) -> Relatives:
    """[word, word], sparse: for two forms of one stem, the cosine of their frames' sets of stems."""
    common = np.argsort(-frequencies, kind="stable")[:MOST_WORDS].tolist()
    vowels = vowels_of(words[number] for number in common)
    common.sort(key=lambda number: -len(words[number]))
    spelt = [words[number] for number in common]
    places, stems, frames = zip(*_by_affixes(spelt), _by_consonants(spelt, vowels), strict=True)
    _, frame = numbered(chain(*frames))
    sizes = np.bincount(frame)
    is_usual = sizes[frame] > BY_CHANCE
    word, frame = np.array(common, np.intp)[np.fromiter(chain(*places), np.intp)[is_usual]], frame[is_usual]
    _, stem = numbered(compress(chain(*stems), is_usual.tolist()))

    # Every two splits with one stem, with the lower frame first.
    has_stem = sparse.csr_array((np.ones(len(stem), bool), stem, np.arange(len(stem) + 1)), (len(stem),) * 2)
    one, other = (has_stem @ has_stem.T).nonzero()
    differ = (frame[one] < frame[other]) & (word[one] != word[other])
    one, other = one[differ], other[differ]
    _, pair, shared = np.unique(
        frame[one] * len(sizes) + frame[other], return_inverse=True, return_counts=True
    )
    cosine = (shared[pair] - BY_CHANCE) / np.sqrt(sizes[frame[one]] * sizes[frame[other]])

    # Two words may be split in several ways, of which the best counts.
    order = np.flatnonzero(cosine >= WEAKEST)
    order = order[np.argsort(-cosine[order])]
    one, other = word[one[order]], word[other[order]]
    _, best = np.unique(one * len(words) + other, return_index=True)
    one_way = sparse.csr_array((cosine[order[best]], (one[best], other[best])), (len(words),) * 2)
    return one_way.maximum(one_way.T)


def _by_affixes(words: list[str]) -> Iterator[_Splits]:
    """A stem is some letters in a row. The longest words must be first.

    It has no accent of stress, since an ending may bring one: `coge`, `cógelo`.
    """
    plain = [word if word.isascii() else "".join(map(_unstressed, word)) for word in words]
    lengths = np.array([len(word) for word in words])
    prefixes = [[word[:size] + "_" for word in words] for size in range(LONGEST_PREFIX + 1)]
    for after in range(LONGEST_SUFFIX + 1):
        suffixes = [word[-after:] if after else "" for word in words]
        for before, own in enumerate(prefixes):
            fit = np.count_nonzero(lengths >= before + SHORTEST_STEM + after)
            stem_of = itemgetter(slice(before, -after or None))
            yield range(fit), map(stem_of, plain[:fit]), map(add, own[:fit], suffixes)


def _by_consonants(words: list[str], vowels: set[str]) -> _Splits:
    """Or it is three consonants with only vowels between them."""
    places, stems, frames = [], [], []
    for place, word in enumerate(words):
        at = [at for at, letter in enumerate(word) if letter not in vowels][: LONGEST_PREFIX + 3]
        for a, b, c in zip(at, at[1:], at[2:], strict=False):
            places.append(place)
            stems.append(f"{word[a]} {word[b]} {word[c]}")
            frames.append(f"{word[:a]}_{word[a + 1 : b]}_{word[b + 1 : c]}_{word[c + 1 :]}")
    return places, stems, frames


@cache
def _unstressed(letter: str) -> str:
    return unicodedata.normalize("NFC", _STRESS.sub("", unicodedata.normalize("NFD", letter))) or letter
