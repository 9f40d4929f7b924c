import io
import shutil

import pytest

import blick


class Bench(blick.Workbench):
    def ask(self, text):
        """What these commands print."""
        start = self.screen.file.tell()
        self.do(text)
        return self.screen.file.getvalue()[start:]


@pytest.fixture
def folder(tmp_path, examples, monkeypatch):
    """The current folder, with a copy of the examples."""
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def bench(folder):
    return Bench("throwing.cxg", output=io.StringIO())
