"""Which words are forms of one another, going by their spelling alone.

A word is a stem in a frame: `hablamos` is `habl` in `_amos`, and `katab` is `ktb` in `_a_a_`. Two frames
belong to one paradigm if many of the stems that stand in one stand in the other too.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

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


def relatives(words: Sequence[str], frequencies: Array) -> Relatives:
    """[word, word], sparse: for two forms of one stem, the cosine of their frames' sets of stems."""
    common = np.argsort(-frequencies, kind="stable")[:MOST_WORDS].tolist()
    vowels = _vowels([words[number] for number in common])
    stems: dict[str, int] = {}
    frames: dict[str, int] = {}
    splits = [
        (number, stems.setdefault(stem, len(stems)), frames.setdefault(frame, len(frames)))
        for number in common
        for stem, frame in _splits(words[number], vowels)
    ]
    word, stem, frame = np.array(splits, np.intp).reshape(-1, 3).T
    sizes = np.bincount(frame)
    word, stem, frame = (each[sizes[frame] > BY_CHANCE] for each in (word, stem, frame))
    has_stem = sparse.csr_array(
        (np.ones(len(stem)), (np.arange(len(stem)), stem)), (len(stem), len(stems) + 1)
    )
    one, other = (has_stem @ has_stem.T).nonzero()
    one, other = one[word[one] != word[other]], other[word[one] != word[other]]

    _, pair, shared = np.unique(
        frame[one] * len(frames) + frame[other], return_inverse=True, return_counts=True
    )
    cosine = (shared[pair] - BY_CHANCE) / np.sqrt(sizes[frame[one]] * sizes[frame[other]])
    # Two words may be split in several ways, of which the best counts.
    order = np.argsort(-cosine, kind="stable")[: np.count_nonzero(cosine >= WEAKEST)]
    best = order[np.unique((word[one] * len(words) + word[other])[order], return_index=True)[1]]
    return sparse.csr_array((cosine[best], (word[one[best]], word[other[best]])), (len(words),) * 2)


def _splits(word: str, vowels: set[str]) -> Iterator[tuple[str, str]]:
    """A stem is some letters in a row, or three consonants with only vowels between them."""
    for start in range(LONGEST_PREFIX + 1):
        for end in range(max(start + SHORTEST_STEM, len(word) - LONGEST_SUFFIX), len(word) + 1):
            yield word[start:end], f"{word[:start]}_{word[end:]}"
    at = [place for place, letter in enumerate(word) if letter not in vowels][: LONGEST_PREFIX + 3]
    for a, b, c in zip(at, at[1:], at[2:], strict=False):
        frame = f"{word[:a]}_{word[a + 1 : b]}_{word[b + 1 : c]}_{word[c + 1 :]}"
        yield f"{word[a]} {word[b]} {word[c]}", frame


def _vowels(words: Sequence[str]) -> set[str]:
    """Sukhotin's algorithm: vowels and consonants stand beside each other more than beside their like."""
    pairs = Counter(pair for word in words for pair in pairwise(word) if pair[0] != pair[1])
    beside = pairs + Counter({(second, first): count for (first, second), count in pairs.items()})
    totals = Counter[str]()
    for (letter, _), count in beside.items():
        totals[letter] += count
    vowels = set[str]()
    while totals and totals[vowel := max(totals, key=totals.__getitem__)] > 0:
        vowels.add(vowel)
        del totals[vowel]
        totals.subtract({letter: 2 * beside[letter, vowel] for letter in totals})
    return vowels
