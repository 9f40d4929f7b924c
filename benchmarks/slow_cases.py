"""Time the sentences that are hardest for the solver: long, very ambiguous, or wrong in several ways.

python benchmarks/slow_cases.py
"""

from time import process_time

import blick

ANY_TREE = """abstract construction X
word A "a" < X
construction PAIR < X
  constituents
    left: X
    right: X
"""
SEEING, PHRASES = "I saw the man", " with the dog in the park"


def main() -> None:
    english, any_tree = blick.Analyzer("english"), blick.Analyzer(blick.loads(ANY_TREE))
    cases = {
        "8 prepositional phrases": (english.analyze, SEEING + PHRASES * 4),
        "6, and a stray word": (english.analyze, SEEING + PHRASES * 3 + " the"),
        "64": (english.analyze, SEEING + PHRASES * 32),
        "200 words that allow any tree": (any_tree.analyze, "a " * 200),
        "explaining one fault of agreement": (english.explain, "the dogs barks"),
        "explaining one fault of order": (english.explain, "dog the barks"),
        "explaining three faults": (english.explain, "she want go to the park with he"),
    }
    for name, (analyze, text) in cases.items():
        start = process_time()
        analysis = analyze(text)
        seconds = process_time() - start
        print(
            f"{name}: {seconds:.2f} s, {len(analysis.fragments)} fragments, {len(analysis.skipped)} skipped"
        )


if __name__ == "__main__":
    main()
