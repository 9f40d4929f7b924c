import pytest

from grammar.text.tokeniser import Tokeniser
from learner.corpora import read_corpus


@pytest.fixture
def save(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def transcript(save):
    def write(body, name="talk.cha", age="2;03.04", headers=""):
        return save(
            name,
            "@UTF8\n@Begin\n@Participants:\tCHI Target_Child , MOT Mother , BRO Brother , TOY Toy\n"
            f"@ID:\teng|test|CHI|{age}||||Target_Child|||\n{headers}{body}\n@End\n",
        )

    return write


@pytest.fixture(scope="session")
def read():
    tokeniser = Tokeniser()
    return lambda *paths, **options: list(read_corpus(paths, tokeniser, **options))


@pytest.fixture(scope="session")
def said(read):
    return lambda *paths, **options: [" ".join(each.utterance.forms) for each in read(*paths, **options)]
