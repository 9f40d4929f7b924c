import random

import blick


def test_two_words_heard_once_together_are_told_apart_by_their_places():
    chance = random.Random(0)
    nouns, verbs = (
        [f"n{letter}{letter}" for letter in "abcdefghijkl"],
        [f"v{letter}o" for letter in "abcdefghijk"],
    )

    def pair(subject, verb, thing):
        concepts = ["k" + word[::-1] for word in (verb, subject, thing)]
        return f"{subject} {verb} {thing}", "(e / {} :who (s / {}) :what (t / {}))".format(*concepts)

    pairs = [
        pair(one, chance.choice(verbs), other) for one, other in (chance.sample(nouns, 2) for _ in range(150))
    ]
    grammar = blick.learn([*pairs, pair("wug", "vao", "dax")])
    text, meaning = pair("dax", "vbo", "wug")
    analysis = blick.Analyzer(grammar).analyze(text)
    assert analysis.meaning.same_as(blick.read_graph(meaning))
    assert not analysis.guessed
