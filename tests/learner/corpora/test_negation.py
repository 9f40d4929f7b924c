"""Every way in which Universal Dependencies and CHAT mark a negation reaches the meaning."""

import pytest

from learner.corpora.meanings import RoleMap


def negated(sentence):
    graph = RoleMap().meaning(sentence.tree)
    return sorted(
        graph.concepts[node] for node, role, value in graph.edges if (role, value) == ("polarity", "-")
    )


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("gelmedi gel VERB Polarity=Neg 0 root", "gel"),
        ("geldi gel VERB Polarity=Pos 0 root", ""),
        ("nepřišel přijít VERB Negative=Neg 0 root", "přijít"),
        ("来 来る VERB _ 0 root; ない ない AUX Polarity=Neg 1 aux", "来る"),
        ("犬 犬 NOUN _ 0 root; で だ AUX _ 1 cop; ない ない AUX Polarity=Neg 2 fixed", "犬"),
        ("hasta hasta ADJ _ 0 root; değil değil AUX Polarity=Neg 1 cop", "hasta"),
        ("ei ei AUX Polarity=Neg 2 aux; tule tulla VERB Connegative=Yes 0 root", "tulla"),
        (
            "n' ne ADV Polarity=Neg 2 advmod; aime aimer VERB _ 0 root; pas pas ADV Polarity=Neg 2 advmod",
            "aimer",
        ),
        ("nem nem ADV _ 2 advmod:neg; jön jön VERB _ 0 root", "jön"),
        ("keinen kein DET PronType=Neg 2 det; Hund Hund NOUN _ 0 root", "hund"),
        ("not not PART Polarity=Neg 2 advmod; all all DET _ 3 det; men man NOUN _ 0 root", "man"),
        ("no no DET _ 2 det; dog dog NOUN _ 0 root", "dog"),
        (
            "ni ni CCONJ _ 2 cc:preconj; a a NOUN _ 0 root; ni ni CCONJ _ 4 cc; b b NOUN _ 2 conj",
            "a b",
        ),
        ("left leave VERB _ 0 root; without without SCONJ _ 3 mark; paying pay VERB _ 1 advcl", "pay"),
        ("tuli tulla VERB _ 0 root; rahatta raha NOUN Case=Abe 1 obl", "raha"),
        ("jel jet VERB _ 0 root; neopatrně opatrně ADV Polarity=Neg 1 advmod", "opatrně"),
        ("není být AUX Polarity=Neg 2 cop; nešťastný šťastný ADJ Polarity=Neg 0 root", "být šťastný"),
        ("no no INTJ Polarity=Neg 2 discourse; go go VERB _ 0 root", ""),
        ("no no INTJ Polarity=Neg 0 root", ""),
    ],
)
def test_in_a_treebank(save, read, words, expected):
    rows = (word.split() for word in words.split("; "))
    lines = ("\t".join([str(n), *row[:3], "_", *row[3:], "_", "_"]) for n, row in enumerate(rows, 1))
    (sentence,) = read(save("a.conllu", "\n".join(lines)))
    assert negated(sentence) == expected.split()


@pytest.mark.parametrize(
    ("mor", "gra", "expected"),
    [
        ("verb|gel-Fin-Neg-Past", "1|0|ROOT", "gel"),
        ("v:c|ik-NEG-PRES=go", "1|0|ROOT", "ik"),
        ("v|tabe&NEG", "1|0|ROOT", "tabe"),
        ("neg#v|mog", "1|0|ROOT", "mog"),
        ("verb|ki aux|nai-Neg", "1|0|ROOT 2|1|AUX", "ki"),
        ("part|nem verb|jön", "1|2|ADVMOD-NEG 2|0|ROOT", "jön"),
        ("part|nicht verb|gehen", "1|2|ADVMOD 2|0|ROOT", "gehen"),
        ("v|aime adv:neg|pas", "1|0|ROOT 2|1|JCT", "aime"),
        ("det|ningún-Neg noun|perro", "1|2|DET 2|0|ROOT", "perro"),
        ("qn|no n|monkey", "1|2|QUANT 2|0|ROOT", "monkey"),
        ("cop|be&NEG adj|big", "1|0|ROOT 2|1|PRED", "big"),
        ("v|go mod|will neg|not", "1|0|ROOT 2|1|TAG 3|2|NEG", ""),
        ("co|no v|go", "1|2|COM 2|0|ROOT", ""),
        ("adj|negro-MASC", "1|0|ROOT", ""),
    ],
)
def test_in_a_transcript(transcript, read, mor, gra, expected):
    (sentence,) = read(transcript(f"*MOT:\t{' '.join('a' for _ in mor.split())}\n%mor:\t{mor}\n%gra:\t{gra}"))
    assert negated(sentence) == expected.split()
