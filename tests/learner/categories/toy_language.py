"""A synthetic language with English words, known tags, and any order of subject, verb and object."""

import random

from grammar.text.tokeniser import Tokeniser
from learner.corpora import Sentence

THINGS = "ball dog baby book shoe duck car cup hat cat girl boy block doll box apple horse sock key drink"
ACTIONS = "throw push kick hold want find drop hug chase eat drink lift"


def toy_sentences(number, order="SVO", seed=0):
    draw = random.Random(seed)

    def noun_phrase(pronouns):
        if draw.random() < 0.35:
            return [(draw.choice(pronouns), "PRON")]
        adjective = [(draw.choice(["red", "big", "old"]), "ADJ")] if draw.random() < 0.3 else []
        return [(draw.choice(["the", "a"]), "DET"), *adjective, (draw.choice(THINGS.split()), "NOUN")]

    def sentence():
        subject = noun_phrase(["you", "i", "she"])
        verb = draw.choice(ACTIONS.split()) + ("" if subject[0][0] in ("you", "i") else "s")
        parts = {"S": subject, "V": [(verb, "VERB")], "O": noun_phrase(["you", "me", "it"])}
        tagged = parts["O"] if draw.random() < 0.1 else [pair for part in order for pair in parts[part]]
        words, tags = zip(*tagged, (".", "PUNCT"), strict=True)
        return Sentence(tokeniser.tokenise(" ".join(words)), tags)

    tokeniser = Tokeniser()
    return [sentence() for _ in range(number)]


def toy_speech(number, order="SVO", seed=0):
    return [sentence.utterance for sentence in toy_sentences(number, order, seed)]


def semitic_sentences(number, seed=0):
    """Verbs are three consonants in a pattern that agrees, and come first. Some take an infinitive."""
    letters = random.Random(0)
    roots = ["".join(letters.sample("bdgklpqrsxz", 3)) for _ in range(90)]
    nouns = ["{}e{}e{}".format(*root) for root in roots[:50]]
    subjects = {"ani": "{}a{}a{}ti", "hu": "{}a{}a{}", "hem": "yi{}{}e{}u", "at": "ti{}{}e{}i"}
    draw, tokeniser = random.Random(seed), Tokeniser()

    def sentence():
        subject, thing = draw.choice([*subjects]), draw.choice(nouns) + draw.choice(["", "", "im"])
        tagged = [(subjects[subject].format(*draw.choice(roots[50:])), "VERB"), (subject, "PRON")]
        tagged += [("li{}{}o{}".format(*draw.choice(roots[50:])), "VERB")] * (draw.random() < 0.3)
        tagged += [(draw.choice(["et", "al"]), "ADP"), ("ha", "DET"), (thing, "NOUN"), (".", "PUNCT")]
        words, tags = zip(*tagged, strict=True)
        return Sentence(tokeniser.tokenise(" ".join(words)), tags)

    return [sentence() for _ in range(number)], ["ani", "hu", *nouns[:3]]


def as_conllu(sentences):
    return "".join(
        "".join(
            f"{number}\t{token.written}\t_\t{tag}\t_\t_\t_\t_\t_\t{'CoreArgs=2' if tag == 'VERB' else '_'}\n"
            for number, (token, tag) in enumerate(zip(each.utterance.tokens, each.tags, strict=True), 1)
        )
        + "\n"
        for each in sentences
    )
