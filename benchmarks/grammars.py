"""How much the shipped grammars cover, how much they let in wrongly, and how fast they are.

    python benchmarks/grammars.py english CORPUS --categories MODEL.npz
    python benchmarks/grammars.py turkish FORMS.tsv

The corpus has parts of speech. Each row of the table is a stem and one of its forms.
"""

import argparse
import random
from pathlib import Path
from statistics import median
from time import process_time

import blick

VOWELS = "aeıioöuü"
OTHER_HARMONY = dict(zip(VOWELS, "eaiıöoüu", strict=True))


def english(arguments: argparse.Namespace, chance: random.Random) -> None:
    """Adults' sentences of 4 to 10 words that have a verb, and a shuffle of each."""
    sentences = [
        each.utterance
        for each in blick.read_corpus(arguments.data)
        if {"VERB", "AUX"}.intersection(each.tags or ())
        if 4 <= sum(not token.is_punctuation for token in each.utterance.tokens) <= 10
    ]
    chance.shuffle(sentences)
    sample = sentences[-arguments.sample :]
    analyzer = blick.Analyzer("english", arguments.categories)
    times, complete, shuffles = [], 0, 0
    for utterance in sample:
        start = process_time()
        analysis = analyzer.analyze(utterance.text)
        times.append(process_time() - start)
        complete += analysis.complete
        words = [token.written for token in utterance.tokens if not token.is_punctuation]
        shuffled = words.copy()
        while shuffled == words and len(set(words)) > 1:
            chance.shuffle(shuffled)
        shuffles += any(analyzer.inquiry(" ".join(shuffled)).complete())
        if arguments.meanings and analysis.complete:
            print(utterance.text, blick.write_graph(analysis.meaning or blick.Graph()), sep="\n  ")
    print(f"{len(sample)} sentences: {complete / len(sample):.1%} complete")
    print(f"their shuffles: {shuffles / len(sample):.1%} complete")
    print(f"CPU time: median {1000 * median(times):.1f} ms, slowest {1000 * max(times):.0f} ms")


def turkish(arguments: argparse.Namespace, chance: random.Random) -> None:
    """Every stem is one line under Noun. A wrong form has one vowel of its suffixes out of harmony."""
    rows = [line.split("\t")[:2] for line in Path(arguments.data).read_text(encoding="utf-8").splitlines()]
    names = {stem: f"W{number}" for number, stem in enumerate(dict(rows))}
    lines = (f'word {name} "{stem}" < Noun means C{name}' for stem, name in names.items())
    analyzer = blick.Analyzer(blick.loads("\n".join(["import turkish", *lines])))
    right, wrong = [], []
    for stem, form in rows:
        analysis = analyzer.analyze(form)
        right.append(analysis.complete and not analysis.guessed)
        if places := [at for at in range(len(stem), len(form)) if form[at] in VOWELS]:
            at = chance.choice(places)
            wrong.append(analyzer.analyze(form[:at] + OTHER_HARMONY[form[at]] + form[at + 1 :]).complete)
    print(f"{len(rows)} forms of {len(names)} stems: {sum(right) / len(right):.1%} analysed without a guess")
    print(f"{len(wrong)} with a wrong vowel: {sum(wrong) / len(wrong):.1%} complete")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grammar", choices=["english", "turkish"])
    parser.add_argument("data")
    parser.add_argument("--categories")
    parser.add_argument("--sample", type=int, default=1000)
    parser.add_argument("--meanings", action="store_true", help="print those of the complete analyses")
    given = parser.parse_args()
    {"english": english, "turkish": turkish}[given.grammar](given, random.Random(1))
