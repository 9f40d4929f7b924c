import json
from dataclasses import replace

import numpy as np
import pytest

from grammar.errors import BlickError
from grammar.text.tokeniser import Tokeniser
from learner.categories import Categories

from .toy_language import toy_speech


def test_a_saved_model_keeps_its_labels_lists_and_clitics(model, tmp_path):
    replace(model, tokeniser=Tokeniser(["l'-"])).save(tmp_path / "model")
    loaded = Categories.load(tmp_path / "model")
    assert loaded.label(toy_speech(20)) == model.label(toy_speech(20))
    assert (loaded.seeds, loaded.function_words) == (model.seeds, model.function_words)
    assert loaded.tokeniser.tokenise("l'eau").forms == ("l'", "eau")
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def with_header(arrays, **changes):
    header = json.loads(arrays["header"].tobytes()) | changes
    return arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda arrays: with_header(arrays, version=99), "format 99"),
        (lambda arrays: with_header(arrays, words=["one"]), "damaged"),
        (lambda arrays: arrays | {"start": arrays["start"] * np.nan}, "damaged"),
        (lambda arrays: arrays | {"start": np.array([{"pickled": True}])}, "not a word-class model"),
        (lambda arrays: {"x": np.ones(3)}, "not a word-class model"),
    ],
)
def test_a_foreign_or_damaged_archive_is_refused(model, tmp_path, damage, cause):
    path = tmp_path / "model.npz"
    model.save(path)
    with np.load(path) as archive:
        arrays = damage(dict(archive))
    np.savez(path, **arrays)
    with pytest.raises(BlickError, match=cause):
        Categories.load(path)


def test_a_missing_or_cut_file_is_named(model, tmp_path):
    path = tmp_path / "model.npz"
    with pytest.raises(BlickError, match=r"model\.npz: cannot read"):
        Categories.load(path)
    model.save(path)
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(BlickError, match=r"model\.npz: this is not"):
        Categories.load(path)
