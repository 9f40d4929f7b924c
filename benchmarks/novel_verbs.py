"""Write sentences with nonsense verbs in seven frames, with meanings in the roles of the Brown pairs.

python benchmarks/novel_verbs.py OUT.jsonl [--development]
blick evaluate brown.cxg OUT.jsonl --categories MODEL.npz

The development set has other verbs and nouns, so that settings can be chosen on it.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path

# The stem, and its forms in -s, -ed and -ing.
VERBS = {
    True: ["gorp gorps gorped gorping", "moop moops mooped mooping", "dax daxes daxed daxing",
           "wug wugs wugged wugging", "pilk pilks pilked pilking"],
    False: ["blick blicks blicked blicking", "keef keefs keefed keefing", "tam tams tammed tamming",
            "florp florps florped florping", "krad krads kradded kradding"],
}  # fmt: skip
PEOPLE = {
    True: ["the girl", "the dog", "Mommy", "the man"],
    False: ["the boy", "the cat", "Daddy", "the baby"],
}
THINGS = {True: ["the ball", "a cookie", "your hat"], False: ["the book", "a car", "my shoe"]}
SINGULAR, OTHERS = (
    {"she": "she", "he": "he"},
    {"you": "addressee", "I": "speaker", "they": "they", "we": "we"},
)
RECIPIENTS = {"him": "he", "her": "she", "me": "speaker"}
ROUNDS = 2


def sentences(
    forms: list[str], is_development: bool, chance: random.Random
) -> Iterator[tuple[str, str, str]]:
    """Each with its frame and its meaning."""
    stem, present, past, progressive = forms
    people, things = (
        {each: each.split()[-1].lower() for each in some[is_development]} for some in (PEOPLE, THINGS)
    )

    def cast(subjects: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
        """Words and concepts for a subject, a recipient and an object, which are all different."""
        subject, agent = chance.choice(list(subjects.items()))
        recipient, goal = chance.choice([each for each in (people | RECIPIENTS).items() if each[1] != agent])
        thing, theme = chance.choice([*things.items(), ("it", "it")])
        return {"s": subject, "r": recipient, "o": thing}, {"s": agent, "r": goal, "o": theme}

    third = people | SINGULAR
    inflections = [(OTHERS, stem), (third, present), (third | OTHERS, past), (third, f"is {progressive}")]
    agent, theme, goal = ":ARG0 (s / {s})", ":ARG1 (o / {o})", ":ARG2 (r / {r})"
    frames = [
        (name, subjects, f"{{s}} {verb}{rest} .", f"(v / {stem} {agent} {roles})")
        for subjects, verb in inflections
        for name, rest, roles in (
            ("intransitive", "", ""),
            ("transitive", " {o}", theme),
            ("ditransitive", " {r} {o}", f"{theme} {goal}"),
            ("prepositional dative", " {o} to {r}", f"{theme} {goal}"),
        )
    ]
    asked = f"(v / {stem} {agent} :ARG1 (w / what))"
    frames += [("wh-question", third, f"what {each} {{s}} {stem} ?", asked) for each in ("did", "does")]
    frames += [
        ("wh-question", third, f"what is {{s}} {progressive} ?", asked),
        ("wh-question", third, f"who {past} {{o}} ?", f"(v / {stem} :ARG0 (w / who) {theme})"),
    ]
    frames += [
        ("negative imperative", third, f"do n't {stem} {{o}} .", f"(v / {stem} {theme} :polarity -)")
    ] * 4
    frames += [
        (
            "wants to",
            subjects,
            f"{{s}} {verb} to {stem}{rest} .",
            f"(w / want {agent} :ARG1 (v / {stem} :ARG0 s {roles}))",
        )
        for subjects, verb in ((third, "wants"), (OTHERS, "want"))
        for rest, roles in (("", ""), (" {o}", theme))
    ]
    for name, subjects, text, meaning in frames:
        words, concepts = cast(subjects)
        while name == "ditransitive" and words["o"] == "it":  # "give the dog it" is hardly said
            words, concepts = cast(subjects)
        yield name, text.format(**words), meaning.format(**concepts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--development", action="store_true")
    options, chance = parser.parse_args(), random.Random(0)
    rows = (
        {"utterance": text, "meaning": meaning, "kind": frame}
        for verb in VERBS[options.development] * ROUNDS
        for frame, text, meaning in sentences(verb.split(), options.development, chance)
    )
    options.output.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
