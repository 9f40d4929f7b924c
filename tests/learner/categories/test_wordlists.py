import pytest

import blick
from grammar.errors import BlickError
from learner.categories.wordlists import WordLists, read_function_words, read_seeds

SPANISH = {"el": 30, "no": 8, "perro": 10, "me": 5, "come": 47, ".": 100}


def written(tmp_path, text, name="list.txt"):
    (tmp_path / name).write_bytes(text.encode())
    return tmp_path / name


@pytest.mark.parametrize(
    "text",
    [
        "bébé\nmommy mom\n",
        "\ufeff# mine\r\n\r\nBe\u0301be\u0301 \r\n Mommy,\tmom  # both\r\n",
        '"bébé",,\nmommy;mom\n,,\nbébé',
    ],
)
def test_seeds_as_people_save_them(tmp_path, text):
    assert read_seeds(written(tmp_path, text)) == (("bébé",), ("mommy", "mom"))


@pytest.mark.parametrize(
    "text",
    [
        "aux: is 's\nmarks: . , :\n",
        "\ufeffAux : Is, ’s\r\nmarks：. , :",
        "aux:is\nmarks: ., ,, :\naux: 's,is",
    ],
)
def test_function_words_as_people_save_them(tmp_path, text):
    assert read_function_words(written(tmp_path, text)) == {"aux": ("is", "'s"), "marks": (".", ",", ":")}


def test_mistakes_name_their_place(tmp_path):
    with pytest.raises(BlickError, match=r"list\.txt:2: write a class, a colon"):
        read_function_words(written(tmp_path, "aux: is\nthe a an\n"))
    with pytest.raises(BlickError, match="no seed nouns"):
        read_seeds(written(tmp_path, "# nothing\n"))


def test_coverage_is_reported_without_punctuation(tmp_path):
    lists = WordLists.read(written(tmp_path, "perro\ngato"), written(tmp_path, "det: el la\nend: .", "f.txt"))
    said = []
    lists.check(SPANISH, said.append)
    assert said == [
        "Seed nouns: 1 of 2 occur, and cover 10.0% of the words.",
        "Function words: 1 of 2 occur, and cover 30.0% of the words.",
    ]


def test_each_english_default_is_refused_for_another_language(tmp_path):
    seeds, function_words = written(tmp_path, "perro"), written(tmp_path, "det: el", "f.txt")
    for given, missing in [
        ((None, None), "--seeds and --function-words"),
        ((seeds, None), "with --function-words"),
        ((None, function_words), "with --seeds"),
    ]:
        with pytest.raises(BlickError, match=f"barely match.*8.0%.*{missing}"):
            WordLists.read(*given).check(SPANISH, print)


def test_a_seed_has_a_space_if_it_is_quoted_or_the_corpus_has_it(tmp_path):
    path = written(tmp_path, 'học sinh\n"con mèo" mèo\nice cream\nmommy mom\nxe đạp\txe')
    assert read_seeds(path, {"học sinh", "học", "ice_cream", "xe đạp"}) == (
        ("học sinh",),
        ("con mèo", "mèo"),
        ("ice_cream",),
        ("mommy", "mom"),
        ("xe đạp", "xe"),
    )


def test_a_seed_with_a_space_labels_a_treebanks_word(tmp_path):
    rows = "1\tcác\n2\thọc sinh\n3\thọc\n\n" * 30
    (tmp_path / "vi.conllup").write_text(f"# global.columns = ID FORM\n{rows}", encoding="utf-8")
    lists = {"seeds": written(tmp_path, "học sinh"), "function_words": written(tmp_path, "det: các", "f.txt")}
    model = blick.train_categories(tmp_path / "vi.conllup", states=6, **lists)
    assert model.seeds == model.with_seeds(lists["seeds"]).seeds == (("học sinh",),)
    assert next(blick.label_corpus(model, tmp_path / "vi.conllup")).labels[1] == "noun"
