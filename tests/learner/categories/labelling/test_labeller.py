import json

import numpy as np
import pytest

import blick
from blick.categories import label_corpus, labels_as_json, train_categories
from grammar.errors import BlickError
from learner.categories.curves.scores import running_scores
from learner.categories.hmm.device import CPU
from learner.categories.hmm.speech import Speech
from learner.categories.labelling.paradigms import relatives

from ..toy_language import semitic_sentences, toy_sentences, toy_speech


def labelled(model, text):
    (sentence,) = label_corpus(model, [model.tokeniser.tokenise(text)])
    return sentence


@pytest.mark.parametrize("order", ["SVO", "SOV", "VSO"])
def test_nouns_and_verbs_are_found_in_any_word_order(order):
    model = train_categories(toy_speech(2000, order), states=26, device="cpu").with_seeds(count=10)
    gold = toy_sentences(300, order, seed=1)
    scores = running_scores(label_corpus(model, [sentence.utterance for sentence in gold]), gold)
    assert min(scores.noun_f[-1], scores.verb_found[-1], scores.verb_f[-1]) > 90


@pytest.mark.parametrize(
    ("text", "labels", "verb"),
    [
        ("the girl gorps the ball", "function noun verb function noun", 2),
        ("The dax throws a blicket.", "function noun verb function noun function", 2),
        ("you gorp it", "noun verb noun", 1),
        ("a red ball", "function other noun", None),
        ("?!", "function function", None),
        ("", "", None),
    ],
)
def test_new_words_take_the_label_of_their_position(model, text, labels, verb):
    sentence = labelled(model, text)
    assert (" ".join(sentence.labels), sentence.verb) == (labels, verb)


def test_json_lines_are_those_of_json_dumps(model):
    odd = ["", 'the "girl" gorps a caf\u00e9 \\', "ball", "", "ball"]
    heard = [*map(model.tokeniser.tokenise, odd), *toy_speech(1500)]
    dumped = [json.dumps(each._asdict(), ensure_ascii=False) for each in label_corpus(model, heard)]
    assert "".join(labels_as_json(model, heard, None, None, "cpu")).split("\n") == [*dumped, ""]


def test_a_language_of_roots_and_patterns_needs_only_seeds(tmp_path):
    speech, seeds = semitic_sentences(2000)
    (tmp_path / "seeds.txt").write_text("\n".join(seeds))
    model = train_categories([each.utterance for each in speech], seeds=tmp_path / "seeds.txt", device="cpu")
    assert {"ha", "et"} <= {word for words in model.function_words.values() for word in words}
    gold, _ = semitic_sentences(200, seed=1)
    scores = running_scores(label_corpus(model, [sentence.utterance for sentence in gold]), gold)
    assert min(scores.noun_f[-1], scores.verb_found[-1], scores.verb_f[-1]) > 90


def test_forms_of_one_stem_are_related_and_rhymes_are_not():
    stems = ["habl", "cant", "salt", "mir", "toc", "busc", "pint", "lav", "tir", "gir", "bail"]
    words = [stem + ending for stem in stems for ending in ("ar", "amos", "ando")]
    related = relatives(words, np.ones(len(words)))[[words.index("mirar")]].nonzero()[1]
    assert {words[number] for number in related} == {"miramos", "mirando"}


def test_an_ending_that_moves_the_stress_leaves_the_stem_as_it_was():
    stems = ["habl", "cant", "salt", "gast", "mat", "carg", "lav", "sac", "tap", "pas", "baj"]
    words = [word for stem in stems for word in (f"{stem}a", f"{stem.replace('a', 'á')}alo")]
    related = relatives(words, np.ones(len(words)))[[words.index("sácalo")]].nonzero()[1]
    assert [words[number] for number in related] == ["saca"]


def test_a_word_that_only_asks_is_not_taken_for_a_function_word(tmp_path):
    speech, seeds = semitic_sentences(1500)
    (tmp_path / "seeds.txt").write_text("\n".join(seeds))
    lines = [" ".join(each.utterance.forms) for each in speech]
    lines[::4] = (f"ma {line.removesuffix('.')}?" for line in lines[::4])
    (tmp_path / "speech.txt").write_text("\n".join(lines))
    model = train_categories(
        tmp_path / "speech.txt", seeds=tmp_path / "seeds.txt", iterations=1, device="cpu"
    )
    found = {word for words in model.function_words.values() for word in words}
    assert "ha" in found and "ma" not in found


def test_a_capital_inside_a_sentence_makes_a_name(model):
    assert labelled(model, "you throw the red ball").labels[3] == "other"
    assert labelled(model, "you throw the ball to Zib").labels[5] == "noun"
    assert labelled(model, "You Throw The Red Ball") == labelled(model, "you throw the red ball")._replace(
        words=("You", "Throw", "The", "Red", "Ball")
    )


def test_a_grammars_things_and_events_are_seeds(model, tmp_path):
    pairs = [
        blick.Pair(f"you {verb} the {noun}", f"(v / {verb} :agent (y / you) :theme (n / {noun}))")
        for verb in ("throw", "kick", "hold")
        for noun in ("ball", "cup", "hat")
    ]
    taught = model.with_seeds(count=1).with_grammar(blick.learn(pairs))
    assert taught.shown["ball"][:2] == (3, 0) and taught.shown["kick"][:2] == (0, 3)
    taught.save(tmp_path / "taught.npz")
    loaded = blick.Categories.load(tmp_path / "taught.npz")
    assert loaded.shown == taught.shown and loaded.with_seeds(count=1).shown
    assert labelled(loaded, "the girl chases the horse").labels == (
        "function",
        "noun",
        "verb",
        "function",
        "noun",
    )
    with pytest.raises(BlickError, match="shows no word"):
        model.with_grammar(blick.load("turkish"))


def test_every_verb_is_labelled(model):
    assert labelled(model, "you throw the ball i kick the box").labels.count("verb") == 2


def test_a_seed_that_is_also_a_verb_does_not_poison_the_verbs(model):
    assert ("drink",) in model.seeds
    assert labelled(model, "you drink the drink").labels == ("noun", "verb", "function", "noun")
    assert labelled(model, "you throw the ball").verb == 1


def test_a_token_has_a_state_that_is_named_after_a_word_of_its_kind(model):
    (heard,) = model.label([model.tokeniser.tokenise("you throw the ball")])
    described = dict(zip(model.state_names, model.describe(), strict=True))
    assert len(described) == len(model.describe())
    assert [described[token.state].label for token in heard.tokens] == ["noun", "verb", "function", "noun"]


def test_grades_sum_to_one_and_do_not_depend_on_the_batch(model):
    utterances = toy_speech(50, seed=2) + [model.tokeniser.tokenise(text) for text in ("", "wug the daxes")]
    together = model.label(utterances)
    assert together == [model.label([utterance])[0] for utterance in utterances]
    for token in (token for utterance in together for token in utterance.tokens):
        assert set(dict(token.labels)) == {"noun", "verb", "function", "other"}
        assert sum(dict(token.labels).values()) == pytest.approx(1)
    assert model.label([]) == []


def test_a_very_long_utterance_is_labelled(model):
    sentence = labelled(model, "you throw the ball . " * 1000)
    assert sentence.labels[-5:] == ("noun", "verb", "function", "noun", "function")


def test_seeds_that_the_model_never_heard_are_refused(model, tmp_path):
    (tmp_path / "seeds.txt").write_text("perro\nthe\n")
    with pytest.raises(BlickError, match="none of the seed nouns"):
        labelled(model.with_seeds(tmp_path / "seeds.txt"), "a ball")


def test_the_gpu_gives_the_same_labels(model, gpu):
    speech = Speech.of([*toy_speech(500, seed=3), "a wug gorps"])
    (on_gpu, _), (on_cpu, _) = (model.labeller.grade(speech, device) for device in (gpu, CPU))
    np.testing.assert_allclose(on_gpu, on_cpu, atol=2e-4)
    assert model.tagger.states(speech, gpu) == model.tagger.states(speech, CPU)


def test_lines_of_a_file_are_labelled_as_they_would_be_one_by_one(model, tmp_path):
    lines = [
        "You throw Zib's ball.",
        "'a red ball' , Zib",
        "\u200b",
        "a \u200b ball",
        "You Throw The Red Ball",
    ]
    lines += [lines[0], "you throw zib 's ball ."]
    (tmp_path / "lines.txt").write_text("\n\n".join(lines), encoding="utf-8")
    alone = [labelled(model, line) for line in lines]
    assert list(label_corpus(model, tmp_path / "lines.txt")) == [each for each in alone if each.words]
