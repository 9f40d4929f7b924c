import re
from itertools import product

import pytest

import blick
from grammar.errors import BlickError

TREEBANK = """\
# text = Mr. Bear's gone
1 Mr. _ PROPN _ _ 2 flat _ _
2-3 Bear's _ _ _ _ _ _ _ _
2 Bear _ PROPN _ _ 4 nsubj _ _
3 's have AUX _ _ 4 aux _ _
4 gone go VERB _ Tense=Past 0 root _ Gloss=x|CoreArgs=1
4.1 away _ _ _ _ _ _ _ _

1 don't _ _ _ _ _ _ _ _
""".replace(" ", "\t")


@pytest.mark.parametrize("text", [TREEBANK, "\ufeff\n" + TREEBANK.replace("\n", " \t\r\n").strip()])
def test_words_and_annotations_are_kept_as_they_are(save, read, text):
    annotated, bare = read(save("gold.conllu", text))
    assert annotated.utterance.forms == ("mr.", "bear", "'s", "gone")
    assert annotated.tags == ("PROPN", "PROPN", "AUX", "VERB")
    assert annotated.core_arguments == (None, None, None, 1)
    assert [(word.lemma, word.head) for word in annotated.tree] == [
        ("mr.", 1),
        ("bear", 3),
        ("have", 3),
        ("go", None),
    ]
    assert (bare.utterance.forms, bare.tags, bare.core_arguments, bare.tree) == (("don't",), None, None, None)


def test_no_arguments_is_a_count(save, read):
    assert read(save("a.conllu", TREEBANK.replace("Args=1", "Args=0")))[0].core_arguments[-1] == 0


MISTAKES = [
    ("Args=1", "Args=two", ":6: CoreArgs must be a whole number"),
    ("\thave", "", ":5: .*(10 columns|head)"),
    ("3\t's\thave\t", "3 's have ", ":5: "),
    ("3\t's", "x\t's", ":5: .*'x' is not a valid ID"),
    ("3\t's", "7\t's", ":5: expected word 3, not 7"),
]


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES)
def test_a_bad_sentence_is_reported_and_left_out(save, said, caplog, old, new, message):
    assert said(save("gold.conllu", TREEBANK.replace(old, new))) == ["don't"]
    assert re.search(message, caplog.text) and "Sentences left out" in caplog.text


def test_a_bad_tag_costs_only_itself(save, read, caplog):
    sentence, _ = read(save("gold.conllu", TREEBANK.replace("AUX", "VBZ")))
    assert sentence.tags == ("PROPN", "PROPN", "X", "VERB") and sentence.tree
    assert ":5: VBZ is not a UPOS tag" in caplog.text


def test_a_file_with_no_good_sentence_is_refused(save, read):
    with pytest.raises(BlickError, match=":2: a word needs 10 columns"):
        read(save("gold.conllu", TREEBANK.replace("\t", " ")))


def test_a_missing_empty_line_makes_no_difference(save, read):
    assert read(save("a.conllu", TREEBANK.replace("\n\n", "\n"))) == read(save("b.conllu", TREEBANK))


@pytest.mark.parametrize("name", ["plus.conllup", "plus.conllu", "plus.cupt"])
def test_conllu_plus_names_its_own_columns(save, read, name):
    rows = "1\t*\tdogs\t2\tnsubj\tNOUN\n2\t*\tbark\t0\troot\tVERB\n"
    (sentence,) = read(save(name, f"# global.columns = ID PARSEME:MWE FORM HEAD DEPREL UPOS\n{rows}"))
    assert sentence.tags == ("NOUN", "VERB")
    assert [(word.lemma, word.head) for word in sentence.tree] == [("dogs", 1), ("bark", None)]
    (bare,) = read(save(name, "# global.columns = FORM\ndogs\nbark\n"))
    assert bare.utterance == sentence.utterance


def test_the_learner_hears_a_multiword_token_as_it_was_written(save, tmp_path):
    def sentence(who, verb, place, written, preposition):
        rows = [f"1 {who} _ PROPN _ _ 2 nsubj _ _", f"2 {verb} _ VERB _ _ 0 root _ _"]
        rows += [f"3-4 {written} _ _ _ _ _ _ _ _", f"3 {preposition} _ ADP _ _ 5 case _ _"]
        rows += ["4 dem der DET _ _ 5 det _ _", f"5 {place} _ NOUN _ _ 2 obl _ _"]
        return "\n".join(rows).replace(" ", "\t") + "\n\n"

    words = product(
        ("Ida", "Udo", "Eva"), ("geht", "rennt"), ("Markt", "Park", "Hof"), (("zum", "zu"), ("im", "in"))
    )
    _, *texts = (sentence(*first, *last) for *first, last in words)
    blick.write_pairs(save("de.conllu", "".join(texts)), tmp_path / "de.jsonl")
    assert next(blick.read_pairs(tmp_path / "de.jsonl")).utterance == "Ida geht im Markt"
    analysis = blick.Analyzer(blick.learn(tmp_path / "de.jsonl")).analyze("Ida geht zum Markt")
    assert analysis.meaning.same_as(
        blick.read_graph("(g / geht :ARG0 (i / ida) :adjunct (m / markt :case (z / zu)))")
    )


def test_the_brown_corpus(shared_data, read):
    sentences = read(shared_data / "brown")
    assert len(sentences) == 15_135
    assert all(len(sentence.tags) == len(sentence.utterance.tokens) for sentence in sentences)
