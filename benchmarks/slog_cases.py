"""Write development cases of SLOG's 17 kinds (Li et al. 2023), from the words and frames of a training file.

python benchmarks/slog_cases.py TRAIN.jsonl CASES.jsonl [--each 30] [--seed 0]

These follow the paper's description, and are not its generalisation set. Score them with `blick evaluate`.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import blick

# The clause types of the training set. V is the verb, and a capital letter stands for a role's filler.
ACTIVE = ("A V", "T V", "A V T", "A V R T", "A V T to R", "A V to X", "A V that C")
PASSIVE = ("T was V", "T was V by A", "T was V to R", "T was V to R by A", "R was V T", "R was V T by A")
ROLES = {"A": "agent", "T": "theme", "R": "recipient", "X": "xcomp", "C": "ccomp"}
SIMPLE = tuple(frame for frame in (*ACTIVE, *PASSIVE) if "C" not in frame)
NOUN = r"(?:(?:[Aa]|[Tt]he) \w+|[A-Z]\w+)"


class Phrase(NamedTuple):
    text: str
    meaning: str


class Lexicon:
    """Each verb with the frames, and each noun with the roles, that the plain training sentences show."""

    def __init__(self, path: str) -> None:
        self.verbs: dict[str, list[Phrase]] = defaultdict(list)
        self.nouns: dict[str, list[str]] = defaultdict(list)
        parts = {"V": r"(?P<V>\w+)", "X": r"(?P<X>\w+)", "C": ".*"} | {x: f"(?P<{x}>{NOUN})" for x in "ATR"}
        frames = {
            f: re.compile(" ".join(parts.get(x, x) for x in f.split()) + r" \.") for f in (*ACTIVE, *PASSIVE)
        }
        for pair in blick.read_pairs(path):
            self.nouns["place"] += re.findall(r"\b(?:in|on|beside) (?:a|the) (\w+)", pair.utterance)
            for frame, shape in frames.items():
                if found := shape.fullmatch(pair.utterance):
                    self._note(frame, found.groupdict(), pair)

    def _note(self, frame: str, words: dict[str, str], pair: blick.Pair) -> None:
        graph = pair.meaning_graph()
        roles = {role for source, role, _ in graph.edges if source == 0}
        if roles == {ROLES[each] for each in frame.split() if each in ROLES} and not pair.kind.startswith(
            "exp"
        ):
            self.verbs[frame].append(Phrase(words.pop("V"), graph.concepts[0]))
            for slot, text in words.items():
                self.nouns[slot].append(text.split()[-1])


class Writer:
    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self.lexicon = lexicon
        self.random = random.Random(seed)
        self.variables = (f"x{number}" for number in count())

    def noun(self, slot: str, modifier: Callable[[str], Phrase] | None = None) -> Phrase:
        variable, word = next(self.variables), self.random.choice(self.lexicon.nouns[slot])
        if word.istitle():
            return self.noun(slot, modifier) if modifier else Phrase(word, f"({variable} / {word})")
        article, definite = self.random.choice([("a", ""), ("the", " :definite +")])
        text, meaning = modifier(variable) if modifier else ("", "")
        return Phrase(f"{article} {word} {text}", f"({variable} / {word}{definite} {meaning})")

    def clause(self, frame: str, bare: bool = False, **given: Phrase) -> Phrase:
        verb = self.random.choice(self.lexicon.verbs[frame])
        parts = {slot: given.get(slot) or self.noun(slot) for slot in "ATR" if slot in frame}
        if "X" in frame:
            act, agent = self.random.choice(self.lexicon.nouns["X"]), parts["A"].meaning.strip("(").split()[0]
            parts["X"] = Phrase(act, f"({next(self.variables)} / {act} :agent {agent})")
        if "C" in frame:
            parts["C"] = given.get("C") or self.clause(self.pick(SIMPLE))
        words = {"V": verb.meaning if bare else verb.text} | {slot: part.text for slot, part in parts.items()}
        roles = " ".join(f":{ROLES[slot]} {part.meaning}" for slot, part in parts.items())
        text = " ".join(words.get(each, each) for each in frame.split())
        return Phrase(text, f"({next(self.variables)} / {verb.meaning} {roles})")

    def pick(self, frames: tuple[str, ...], holding: str = "") -> str:
        return self.random.choice([frame for frame in frames if holding in frame])

    def place(self, depth: int = 1) -> Callable[[str], Phrase]:
        def modifier(_: str) -> Phrase:
            word = self.random.choice(["in", "on", "beside"])
            inner = self.noun("place", self.place(depth - 1) if depth > 1 else None)
            return Phrase(f"{word} {inner.text}", f":nmod-{word} {inner.meaning}")

        return modifier

    def relative(self, frame: str, slot: str, **given: Phrase) -> Callable[[str], Phrase]:
        def modifier(variable: str) -> Phrase:
            clause = self.clause(frame, **given, **{slot: Phrase("", variable)})
            return Phrase(f"that {clause.text}", f":nmod {clause.meaning}")

        return modifier

    def modified(self, slot: str, by_clause: bool) -> Phrase:
        """A relative clause has a subject or a theme for its gap, as in training."""
        if not by_clause:
            return self.noun(slot, self.place())
        gap = "T" if slot == "T" else self.random.choice("AAT")
        frames = tuple(
            f for f in (*ACTIVE, *PASSIVE) if f[0] == gap or (gap == "T" and f[0] == "A" and "T" in f)
        )
        return self.noun(slot, self.relative(self.pick(frames), gap))

    def with_modified(self, slot: str | None, by_clause: bool) -> Phrase:
        frame = (
            self.pick((*ACTIVE, *PASSIVE))
            if slot is None
            else self.pick(tuple(f for f in SIMPLE if slot in f[1:]))
        )
        slot = slot or frame[0]
        return self.clause(frame, **{slot: self.modified(slot, by_clause)})

    def places(self, depth: int) -> Phrase:
        frame = self.pick(("A V T", "A V R T", "A V T to R", "R was V T", "R was V T by A"))
        return self.clause(frame, T=self.noun("T", self.place(depth)))

    def complements(self, depth: int) -> Phrase:
        return (
            self.clause("A V that C", C=self.complements(depth - 1))
            if depth
            else self.clause(self.pick(SIMPLE))
        )

    def embedded(self, depth: int) -> Phrase:
        phrase = self.noun("A")
        for level in range(depth, 0, -1):
            phrase = self.noun("A" if level > 1 else "T", self.relative("A V T", "T", A=phrase))
        return self.clause("A V T", T=phrase)

    def question(self, frame: str, slot: str, long: bool = False, **given: Phrase) -> Phrase:
        word = "What" if slot == "T" and self.random.random() < 0.7 else "Who"
        given[slot] = Phrase("", f"({next(self.variables)} / wh)")
        if long:
            clause, helper = self.clause("A V that C", bare=True, C=self.clause(frame, **given)), "did"
        else:
            helper = "" if frame[0] == slot else "was" if "was" in frame else "did"
            clause = self.clause(frame, bare=helper == "did", **given)
        text = clause.text.replace(" was ", " ", 1) if helper == "was" else clause.text
        return Phrase(f"{word} {helper} {text} ?", clause.meaning)

    def modified_question(self) -> Phrase:
        frame = self.pick(("A V T", "A V T to R", "A V R T"))
        asked, other = self.random.sample("AT", 2)
        return self.question(frame, asked, **{other: self.modified(other, self.random.random() < 0.3)})

    def kinds(self) -> dict[str, Callable[[], Phrase]]:
        def deep() -> int:
            return self.random.randint(5, 12)

        def recipient_gap() -> Phrase:
            return self.noun("R", self.relative(self.pick(SIMPLE, "to R"), "R"))

        objects = tuple(frame for frame in SIMPLE if "T" in frame[1:])
        return {
            "pp_3": lambda: self.places(3),
            "pp_5-12": lambda: self.places(deep()),
            "cp_3": lambda: self.complements(3),
            "cp_5-12": lambda: self.complements(deep()),
            "centre_3": lambda: self.embedded(3),
            "centre_5-12": lambda: self.embedded(deep()),
            "pp_on_subject": lambda: self.with_modified(None, by_clause=False),
            "pp_on_recipient": lambda: self.with_modified("R", by_clause=False),
            "relative_on_subject": lambda: self.with_modified(None, by_clause=True),
            "relative_on_recipient": lambda: self.with_modified("R", by_clause=True),
            "relative_recipient_gap": lambda: self.clause("A V T", T=recipient_gap()),
            "question_recipient": lambda: self.question(self.pick(SIMPLE, "to R"), "R"),
            "question_subject": lambda: self.question(frame := self.pick(ACTIVE), frame[0]),
            "question_passive_subject": lambda: self.question(frame := self.pick(PASSIVE), frame[0]),
            "question_object": lambda: self.question(self.pick(objects), "T"),
            "question_modified": self.modified_question,
            "question_long": lambda: self.question(self.pick(objects), "T", long=True),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train")
    parser.add_argument("cases")
    parser.add_argument("--each", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    writer = Writer(Lexicon(options.train), options.seed)
    with open(options.cases, "w", encoding="utf-8") as file:
        for kind, make in writer.kinds().items():
            for text, meaning in (make() for _ in range(options.each)):
                text = " ".join((text if text.endswith("?") else f"{text} .").split())
                row = {"utterance": text[0].upper() + text[1:], "meaning": meaning, "kind": kind}
                print(json.dumps(row), file=file)


if __name__ == "__main__":
    main()
