"""What each tuned number is worth: the rows that are gained and lost when it is switched off.

python benchmarks/tuning.py TRAIN [DEVELOPMENT] [--categories MODEL.npz] [--pairs N] [--only NAME...]

Without development pairs, every fourth training pair is held out. The grammar is learned anew for each of
the learner's numbers.
"""

import argparse
from unittest.mock import patch

import blick
from asp import tuning as analysis
from learner.constructions import tuning as learning
from learner.constructions.cues import tuning as cues
from learner.scores import Score

_ENDLESS = 10**9  # a prior that no count can move, or a bound that none reaches
OFF = {
    analysis: {
        **dict.fromkeys(["NOVELTY", "SEAT_DISCOUNT", "FIXED_WORD", "EXTRA_FRAGMENT", "SKIPPED_NEW_WORD"], 0),
        **dict.fromkeys(["TRUST_WITH_NEW_WORDS", "NARROWING", "NEW_WORD_REWARD"], 0),
        **dict.fromkeys(["AFFINITY_PRIOR", "ENDING_PRIOR", "SHORTFALL_PRIOR", "CONTEXT_PRIOR"], _ENDLESS),
        "STRICTEST": 1,
        "CHOOSIEST": 0,
    },
    learning: {
        **dict.fromkeys(["MODEL_1_PASSES", "WITHOUT_DISTANCE", "WITHOUT_SILENCE", "RESEMBLANCE"], 0),
        **dict.fromkeys(["USUALLY_SAID", "EXPERIENCED", "ONE_ROLE", "CLEARLY", "SELDOM", "FEW_FILLERS"], 0),
        **dict.fromkeys(["MARKER_AS_NAME", "MOSTLY", "TAKEN_OVER"], 1),
        **dict.fromkeys(["PLENTY", "MENTIONS_AGAIN"], _ENDLESS),
        "PRONOUN": 1,
        "SECOND_CLASS": 0.5,
    },
    cues: {"MARGIN": 0, "DROPOUT": (0, 0, 0), "MOST_PASSES": 0},
}
MODULES = {name: module for module, numbers in OFF.items() for name in numbers}


def learn(pairs: list[blick.Pair], categories: blick.Categories | None) -> blick.Grammar:
    learner = blick.Learner(categories=categories)
    for _ in learner.hear_pairs(pairs):
        pass
    return learner.finish()


def right_rows(analyzer: blick.Analyzer, pairs: list[blick.Pair]) -> set[int]:
    scores = [Score() for _ in pairs]
    for score, pair in zip(scores, pairs, strict=True):
        score.add(pair.meaning_graph(), analyzer.analyze(pair.utterance).meaning)
    return {row for row, score in enumerate(scores) if score.exact}


def phrases(grammar: blick.Grammar) -> set[str]:
    return {name for name, each in grammar.constructions.items() if not each.forms}


def changes(now: set[int] | set[str], usual: set[int] | set[str]) -> str:
    return f"+{len(now - usual):<3} -{len(usual - now):<3}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train")
    parser.add_argument("development", nargs="?")
    parser.add_argument("--categories", type=blick.Categories.load)
    parser.add_argument("--pairs", type=int, help="to learn from")
    parser.add_argument("--rows", type=int, help="to score")
    parser.add_argument("--only", nargs="+", choices=MODULES, default=MODULES)
    options = parser.parse_args()
    train, tagger = list(blick.read_pairs(options.train))[: options.pairs], options.categories
    if options.development:
        held = list(blick.read_pairs(options.development))[: options.rows]
    else:
        held = train[::4][: options.rows]
        del train[::4]
    usual = learn(train, tagger)
    usually_right = right_rows(blick.Analyzer(usual, tagger), held)
    print(f"{len(usually_right)} of {len(held)} rows are right, with {len(phrases(usual))} constructions.")
    for name in options.only:
        with patch.object(module := MODULES[name], name, OFF[module][name]):
            grammar = usual if module is analysis else learn(train, tagger)
            rows = changes(right_rows(blick.Analyzer(grammar, tagger), held), usually_right)
        print(f"{name:22} rows {rows} constructions {changes(phrases(grammar), phrases(usual))}", flush=True)


if __name__ == "__main__":
    main()
