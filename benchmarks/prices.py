"""What each tuned number of analysis is worth: the rows that are gained and lost when it is switched off.

python benchmarks/prices.py GRAMMAR DEVELOPMENT_PAIRS [--categories MODEL.npz] [--rows N] [--only NAME...]
"""

import argparse
from unittest.mock import patch

import blick
from asp import tuning
from learner.scores import Score

_ENDLESS = 10**9  # a prior that no count can move
OFF = {
    "NOVELTY": 0,
    "SEAT_DISCOUNT": 0,
    "AFFINITY_PRIOR": _ENDLESS,
    "ENDING_PRIOR": _ENDLESS,
    "SHORTFALL_PRIOR": _ENDLESS,
    "CONTEXT_PRIOR": _ENDLESS,
    "FIXED_WORD": 0,
    "EXTRA_FRAGMENT": 0,
    "SKIPPED_NEW_WORD": 0,
    "TRUST_WITH_NEW_WORDS": 0,
    "CHOOSIEST": 0,
    "STRICTEST": 1,
    "NARROWING": 0,
    "NEW_WORD_REWARD": 0,
}


def right_rows(analyzer: blick.Analyzer, pairs: list[blick.Pair]) -> set[int]:
    scores = [Score() for _ in pairs]
    for score, pair in zip(scores, pairs, strict=True):
        score.add(pair.meaning_graph(), analyzer.analyze(pair.utterance).meaning)
    return {row for row, score in enumerate(scores) if score.exact}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grammar")
    parser.add_argument("pairs")
    parser.add_argument("--categories", type=blick.Categories.load)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--only", nargs="+", choices=OFF, default=OFF)
    options = parser.parse_args()
    grammar, pairs = blick.load(options.grammar), list(blick.read_pairs(options.pairs))[: options.rows]
    usual = right_rows(blick.Analyzer(grammar, options.categories), pairs)
    print(f"{len(usual)} of {len(pairs)} rows are right.")
    for name in options.only:
        with patch.object(tuning, name, OFF[name]):
            right = right_rows(blick.Analyzer(grammar, options.categories), pairs)
        print(f"without {name:22} +{len(right - usual):<3} -{len(usual - right)}", flush=True)


if __name__ == "__main__":
    main()
