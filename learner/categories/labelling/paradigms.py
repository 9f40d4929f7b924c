"""Which words are forms of one another, going by their spelling alone.

A word is a stem in a frame: `hablamos` is `habl` in `_amos`, and `katab` is `ktb` in `_a_a_`. Two frames
belong to one paradigm if many of the stems that stand in one stand in the other too.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain
from operator import itemgetter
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


def relatives(words: Sequence[str], frequencies: Array) -> Relatives:
    """[word, word], sparse: for two forms of one stem, the cosine of their frames' sets of stems."""
    common = np.argsort(-frequencies, kind="stable")[:MOST_WORDS].tolist()
    vowels = vowels_of(words[number] for number in common)
    splits = [_splits(words[number], vowels) for number in common]
    word = np.repeat(np.array(common, np.intp), [len(own) for own in splits])
    (stems, stem), (frames, frame) = (numbered(map(itemgetter(at), chain(*splits))) for at in (0, 1))
    sizes = np.bincount(frame)
    word, stem, frame = (each[sizes[frame] > BY_CHANCE] for each in (word, stem, frame))
    has_stem = sparse.csr_array(
        (np.ones(len(stem)), (np.arange(len(stem)), stem)), (len(stem), len(stems) + 1)
    )
    one, other = (has_stem @ has_stem.T).nonzero()
    differ = (word[one] != word[other]) & (frame[one] != frame[other])
    one, other = one[differ], other[differ]

    _, pair, shared = np.unique(
        frame[one] * len(frames) + frame[other], return_inverse=True, return_counts=True
    )
    cosine = (shared[pair] - BY_CHANCE) / np.sqrt(sizes[frame[one]] * sizes[frame[other]])
    # Two words may be split in several ways, of which the best counts.
    order = np.argsort(-cosine, kind="stable")[: np.count_nonzero(cosine >= WEAKEST)]
    best = order[np.unique((word[one] * len(words) + word[other])[order], return_index=True)[1]]
    return sparse.csr_array((cosine[best], (word[one[best]], word[other[best]])), (len(words),) * 2)


def _splits(word: str, vowels: set[str]) -> list[tuple[str, str]]:
    """A stem is some letters in a row, or three consonants with only vowels between them.

    It has no accent of stress, since an ending may bring one: `coge`, `cógelo`.
    """
    plain = word if word.isascii() else "".join(map(_unstressed, word))
    splits = [(plain[start:end], f"{word[:start]}_{word[end:]}") for start, end in _spans(len(word))]
    at = [place for place, letter in enumerate(word) if letter not in vowels][: LONGEST_PREFIX + 3]
    for a, b, c in zip(at, at[1:], at[2:], strict=False):
        frame = f"{word[:a]}_{word[a + 1 : b]}_{word[b + 1 : c]}_{word[c + 1 :]}"
        splits.append((f"{word[a]} {word[b]} {word[c]}", frame))
    return splits


@cache
def _unstressed(letter: str) -> str:
    return unicodedata.normalize("NFC", _STRESS.sub("", unicodedata.normalize("NFD", letter))) or letter


@cache
def _spans(length: int) -> list[tuple[int, int]]:
    return [
        (start, end)
        for start in range(LONGEST_PREFIX + 1)
        for end in range(max(start + SHORTEST_STEM, length - LONGEST_SUFFIX), length + 1)
    ]
