"""Time an ECG grammar, and compare its verdicts with those of the ICSI analyzer.

    python benchmarks/ecg.py X.prefs

It reads X.reference.tsv and, if there is one, X.verdicts.tsv. Run each grammar in a process of its own,
so that loading includes building the parser.
"""

import argparse
import logging
from pathlib import Path
from statistics import median
from time import process_time

import blick

WARM_PASSES = 5
EXPLAINED = 30  # rejected sentences


def rows(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def timed(analyze, texts):
    """The analyses, and the milliseconds of CPU time that each took."""
    analyses, times = [], []
    for text in texts:
        start = process_time()
        analyses.append(analyze(text))
        times.append(1000 * (process_time() - start))
    return analyses, times


def report(title, times):
    print(f"{title}: median {median(times):.1f} ms, slowest {max(times):.0f} ms")


def compare(analyzer, verdicts):
    for verdict in sorted(set(verdicts.values())):
        texts = [text for text, each in verdicts.items() if each == verdict]
        analyses, times = timed(analyzer.analyze, texts)
        differing = [each.utterance.text for each in analyses if each.complete != (verdict == "accept")]
        report(f"{verdict}: {len(texts) - len(differing)} of {len(texts)} agree {differing}", times)
        if rejected := [each.utterance.text for each in analyses if not each.complete]:
            explanations, times = timed(analyzer.explain, rejected[:: 1 + len(rejected) // EXPLAINED])
            named = sum(bool(each.violations) for each in explanations)
            report(f"  {named} of {len(explanations)} explanations name a broken constraint", times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preferences", type=Path)
    preferences = parser.parse_args().preferences
    logging.disable(logging.WARNING)
    make_analyzer = blick.Analyzer  # imports the library, which is not part of loading a grammar
    start = process_time()
    analyzer = make_analyzer(preferences)
    print(f"load: {process_time() - start:.2f} s")

    reference = rows(preferences.with_suffix(".reference.tsv"))[1:]
    accepted = {text: float(time) for text, result, *_, time in reference if result == "ok"}
    report("first pass", timed(analyzer.analyze, accepted)[1])
    report("later passes", timed(analyzer.analyze, [*accepted] * WARM_PASSES)[1])
    report("the reference, warm", accepted.values())
    compare(analyzer, {text: "accept" if text in accepted else "reject" for text, *_ in reference})
    if (verdicts := preferences.with_suffix(".verdicts.tsv")).exists():
        compare(analyzer, dict(rows(verdicts)))


if __name__ == "__main__":
    main()
