"""Score both methods, and the paper's variants, against gold tags.

    python benchmarks/labels.py SPEECH GOLD... [--restarts 3] [--transcripts CHAT...] [--grammar FILE]
    python benchmarks/labels.py SPEECH GOLD... --seeds FILE [--function-words FILE]

Each GOLD is one child. Scores are means over the children and the HMMs.
"""

import argparse
from collections import deque

import numpy as np

from blick.categories import PaperRules, train_categories, train_categories_online
from blick.grammars import load
from grammar.text.tokeniser import Tokeniser
from learner.categories.curves.scores import Scores, argument_agreement, running_scores
from learner.categories.hmm.device import CPU
from learner.categories.methods import by_default_method, by_paper_method, with_states
from learner.corpora import read_corpus

SEED_COUNTS = 5, 10, 15, 30, 45, 75
VARIANTS = {
    "incremental": PaperRules(),
    "batch": PaperRules(batch=True),
    "not aggregated": PaperRules(aggregate=False),
    "distinct seeds": PaperRules(distinct_seeds=True),
    "distinct seeds, batch": PaperRules(distinct_seeds=True, batch=True),
    **{name: PaperRules(threshold=name) for name in ("linear", "exponential", "logarithmic")},
}


def final_scores(labelled, child):
    return [score[-1] for score in running_scores(labelled, child)]


def report_default(title, models, children, counts=SEED_COUNTS):
    print(f"\n{title}\nseeds", *Scores._fields, "| noun_f and verb_found by HMM | by child")
    for count in counts:
        scores = np.array(
            [
                [final_scores(by_default_method(model, speech(child), CPU), child) for child in children]
                for model in (model.with_seeds(count=count) for model in models)
            ]
        )
        main = scores[..., [Scores._fields.index("noun_f"), Scores._fields.index("verb_found")]]
        print(count, scores.mean(axis=(0, 1)), "|", *main.mean(axis=1).T, "|", *main.mean(axis=0).T)


def report_paper(models, children):
    tagged = [
        (model, child, list(with_states(model, speech(child), CPU))) for model in models for child in children
    ]
    print("\nThe paper's method: noun F / verb precision / verb found, with", *SEED_COUNTS, "seeds")
    for name, rules in VARIANTS.items():
        cells = []
        for count in SEED_COUNTS:
            scores = [
                final_scores(by_paper_method(model.with_seeds(count=count), states, rules), child)
                for model, child, states in tagged
            ]
            cells.append(" / ".join(f"{score:.1f}" for score in np.mean(scores, axis=0)[:3]))
        print(name, *cells, sep=" | ", flush=True)


def speech(child):
    return [sentence.utterance for sentence in child]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech")
    parser.add_argument("gold", nargs="+")
    parser.add_argument("--restarts", type=int, default=3)
    parser.add_argument("--transcripts", nargs="*", help="CHAT files with %%mor, scored as one more corpus")
    parser.add_argument("--grammar", help="a learned grammar, to help three seeds")
    parser.add_argument("--seeds")
    parser.add_argument("--function-words")
    options = parser.parse_args()
    np.set_printoptions(precision=1, floatmode="fixed")
    children = [[each for each in read_corpus([path], Tokeniser()) if each.tags] for path in options.gold]
    restarts = range(options.restarts)
    lists = {"seeds": options.seeds, "function_words": options.function_words}
    models = [train_categories(options.speech, seed=seed, **lists) for seed in restarts]
    if options.seeds:
        report_default("The default method", models, children, [10])
        return
    report_default("The default method", models, children, [3, 5, 10, 75])
    if options.grammar:
        taught = [model.with_grammar(load(options.grammar)) for model in models]
        report_default("With the grammar", taught, children, [3, 10])
    if options.transcripts:
        tagged = [each for each in read_corpus(options.transcripts, Tokeniser()) if each.tags]
        report_default(
            f"The default method, on {len(tagged)} utterances of transcripts", models, [tagged], [10]
        )
    online = [deque(train_categories_online(options.speech, seed=seed), 1).pop()[1] for seed in restarts]
    report_default("The default method, with online HMMs", online, children, [10])
    report_paper(models, children)
    everyone = [sentence for child in children for sentence in child]
    print("\nCore arguments equal gold nouns (single verbs, all verbs):", argument_agreement(everyone))


if __name__ == "__main__":
    main()
