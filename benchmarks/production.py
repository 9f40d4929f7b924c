"""How well and how quickly a grammar says the meanings of a pair file.

python benchmarks/production.py GRAMMAR PAIRS [--sample N] [--n-best N] [--forms-from PAIRS]
    [--categories MODEL.npz] [--listen-with-categories] [--said FILE]
"""

import argparse
import json
import random
import statistics
import time
from pathlib import Path

import blick


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grammar")
    parser.add_argument("pairs")
    parser.add_argument("--sample", type=int, default=1000, help="rows, drawn with seed 0")
    parser.add_argument("--n-best", type=int, default=1)
    parser.add_argument("--forms-from", help="a pair file that lists the right word forms")
    parser.add_argument("--categories", help="the word-class model with which to analyse what was said")
    parser.add_argument("--listen-with-categories", action="store_true", help="give it to the speaker too")
    parser.add_argument("--said", help="a file for each `utterance` that was said, with its `reference`")
    options = parser.parse_args()

    grammar = blick.load(options.grammar)
    producer = blick.Producer(grammar, options.categories if options.listen_with_categories else None)
    analyzer = blick.Analyzer(grammar, options.categories)
    pairs = list(blick.read_pairs(options.pairs))
    pairs = random.Random(0).sample(pairs, min(options.sample, len(pairs)))
    forms = {
        word
        for pair in blick.read_pairs(options.forms_from or options.pairs)
        for word in _words(pair.utterance)
    }

    times, rows, said = [], [], []
    for pair in pairs:
        start = time.process_time()
        production = producer.produce(pair.meaning_graph(), options.n_best)
        times.append(1000 * (time.process_time() - start))
        heard = analyzer.analyze(production.utterance).meaning if production.utterance else None
        said.append(json.dumps({"utterance": production.utterance, "reference": pair.utterance}))
        rows.append(
            {
                "said": production.utterance is not None,
                "proved best": bool(production.wordings) and production.wordings[0].optimal,
                "came back whole": heard is not None and heard.same_as(pair.meaning_graph()),
                "only known forms": production.utterance is not None
                and _words(production.utterance) <= forms,
                "own sentence is the best": pair.utterance == production.utterance,
                "own sentence is among those given": pair.utterance in production.utterances,
            }
        )
    if options.said:
        Path(options.said).write_text("\n".join(said) + "\n")
    print(f"{len(rows)} meanings")
    for name in rows[0]:
        print(f"{name}: {100 * statistics.mean(row[name] for row in rows):.2f}%")
    median, mean = statistics.median(times), statistics.mean(times)
    print(f"CPU time: median {median:.1f} ms, mean {mean:.1f} ms, slowest {max(times):.0f} ms")


def _words(text: str) -> set[str]:
    return set(text.lower().split())


if __name__ == "__main__":
    main()
