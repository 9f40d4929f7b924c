"""One point of a learning curve."""

from typing import NamedTuple


class Point(NamedTuple):
    """The grammar that learning would give if it stopped after `pairs` pairs."""

    pairs: int
    scored: int  # utterances behind the next two figures, which are None if there were none
    exact: float | None
    binding_f1: float | None
    words: int
    constructions: int  # other than words
    bits: float  # description length
    age: float | None = None  # of the child, in months

    @property
    def bits_per_pair(self) -> float:
        return self.bits / max(self.pairs, 1)
