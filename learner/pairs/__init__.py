"""Pair files: utterances with what they mean, or with the scenes that they were said in."""

from learner.pairs.pair import Pair
from learner.pairs.reading import read_pairs, read_utterances
from learner.pairs.sheets import SHEET_DELIMITERS

__all__ = ["SHEET_DELIMITERS", "Pair", "read_pairs", "read_utterances"]
