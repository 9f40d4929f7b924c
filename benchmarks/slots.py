"""Sheets of slots: blick beside a CRF for the slots with logistic regression for the action.

python benchmarks/slots.py TRAIN TEST          # the peer needs the `benchmarks` extra
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

import pycrfsuite
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import blick
from blick.nested import as_nested


def slots_of(meaning):
    slots = as_nested(meaning)
    return {name: str(value).lower() for name, value in slots.items()} if isinstance(slots, dict) else None


def shape(word):
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[^\W\d]", "a", re.sub(r"\d", "0", word)))


def features(words, action):
    """The usual ones: a window of words, their shapes and affixes, and the action."""
    padded, found = ["<edge>", "<edge>", *words, "<edge>", "<edge>"], []
    for at, word in enumerate(words, 2):
        own = ["bias", f"action={action}", f"action={action} {word}", f"letters={min(len(word), 6)}"]
        own += (f"{offset}={padded[at + offset]}" for offset in range(-2, 3))
        own += (f"shape{offset}={shape(padded[at + offset])}" for offset in range(-1, 2))
        own += (f"pair{offset}={padded[at + offset]} {padded[at + offset + 1]}" for offset in (-1, 0))
        own += (affix for size in (2, 3, 4) for affix in (f"start={word[:size]}", f"end={word[-size:]}"))
        found.append(own)
    return found


def tags_for(words, slots):
    """Each value is marked where it first stands, the longest first."""
    tags = ["O"] * len(words)
    for name, value in sorted(slots.items(), key=lambda slot: -len(slot[1])):
        size = len(parts := value.split())
        for at in range(len(words) if name != "action" else 0):
            if words[at : at + size] == parts and set(tags[at : at + size]) == {"O"}:
                tags[at : at + size] = [f"B-{name}", *[f"I-{name}"] * (size - 1)]
                break
    return tags


def train_peer(pairs, folder):
    texts = [pair.utterance.lower() for pair in pairs]
    rows = [slots_of(pair.meaning_graph()) for pair in pairs]
    trainer = pycrfsuite.Trainer(verbose=False, params={"c1": 0.01, "c2": 0.1, "max_iterations": 100})
    for text, slots in zip(texts, rows, strict=True):
        trainer.append(features(text.split(), slots["action"]), tags_for(text.split(), slots))
    trainer.train(model := str(Path(folder) / "slots.crf"))
    (tagger := pycrfsuite.Tagger()).open(model)
    actions = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression(C=100, max_iter=1000))
    actions.fit(texts, [slots["action"] for slots in rows])

    def parse(text):
        words, slots = text.lower().split(), {"action": actions.predict([text.lower()])[0]}
        for word, tag in zip(words, tagger.tag(features(words, slots["action"])), strict=True):
            if tag != "O":
                goes_on = tag[0] == "I" and tag[2:] in slots
                slots[tag[2:]] = f"{slots[tag[2:]]} {word}" if goes_on else word
        return slots, None

    return parse


def train_blick(pairs, _):
    analyzer = blick.Analyzer(blick.learn(pairs))

    def parse(text):
        analysis = analyzer.analyze(text)
        return slots_of(analysis.meaning) or {}, analysis.confidence

    return parse


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("train")
    parser.add_argument("test")
    parser.add_argument("--only", choices=["blick", "peer"])
    options = parser.parse_args()
    train, test = list(blick.read_pairs(options.train)), list(blick.read_pairs(options.test))
    heard = {value for pair in train for value in slots_of(pair.meaning_graph()).values()}
    wanted = [slots_of(pair.meaning_graph()) for pair in test]
    for name, learn in (("peer", train_peer), ("blick", train_blick)):
        if options.only not in (None, name):
            continue
        with tempfile.TemporaryDirectory() as folder:
            started = time.process_time()
            parse = learn(train, folder)
            learned = time.process_time()
            found, confidences = zip(*(parse(pair.utterance) for pair in test), strict=True)
        each = (time.process_time() - learned) / len(test)
        rows = list(zip(wanted, found, strict=True))
        new = [
            got.get(slot) == value
            for gold, got in rows
            for slot, value in gold.items()
            if " " in value and value not in heard
        ]
        print(
            f"{name:5}  whole row {100 * sum(gold == got for gold, got in rows) / len(rows):.1f}  "
            f"new names of several words {sum(new)} of {len(new)}  "
            f"CPU: learning {learned - started:.1f} s, a row {1000 * each:.1f} ms"
        )
        if name == "blick":
            verdicts = [(sure, gold == got) for sure, (gold, got) in zip(confidences, rows, strict=True)]
            for line, _, kept, exact in blick.Evaluation(verdicts=verdicts).coverage:
                print(
                    f"  confidence {line:g} or more: {kept:.1f}% of the rows, {exact or 0:.1f}% of them right"
                )


if __name__ == "__main__":
    main()
