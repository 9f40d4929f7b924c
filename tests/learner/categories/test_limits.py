import pytest

import blick
from learner.categories.hmm import archive, variational


@pytest.fixture
def speech(examples):
    return examples / "data" / "speech.txt"


def test_too_many_states_are_refused_before_any_table_is_made(speech):
    with pytest.raises(blick.BlickError, match="the limit is 1,000"):
        blick.train_categories(speech, states=10**12)
    with pytest.raises(blick.BlickError, match="the limit is 1,000"):
        next(blick.train_categories_online(speech, states=10**12))


def test_too_many_words_for_the_states_are_refused(speech, monkeypatch):
    monkeypatch.setattr(variational, "MAX_EMISSIONS", 1000)
    with pytest.raises(blick.BlickError, match="different words times 24 states"):
        blick.train_categories(speech)
    with pytest.raises(blick.BlickError, match="different words times 80 states"):
        next(blick.train_categories_online(speech))


def test_too_large_a_file_is_not_unpacked(speech, tmp_path, monkeypatch):
    blick.train_categories(speech, states=20, iterations=1).save(tmp_path / "model.npz")
    monkeypatch.setattr(archive, "_MAX_BYTES", 1000)
    with pytest.raises(blick.BlickError, match=r"model.npz: .* unpacks to"):
        blick.Categories.load(tmp_path / "model.npz")
