"""A real editor, with the set-up that users copy."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SET_UP = HERE.parents[2] / "editors" / "neovim" / "blick.lua"


@pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not installed")
def test_neovim(pets, tmp_path):
    words = pets[pets.index("word DOG") : pets.index("abstract construction Predication")]
    text = 'import "words.cxg"\n' + pets.replace(words, "") + 'word 𐌰 "😀" < Noun means Wolf\n'
    (tmp_path / "pets.cxg").write_text(text, "utf-8", newline="\r\n")
    (tmp_path / "words.cxg").write_text(words, "utf-8")
    environment = os.environ | {f"XDG_{each}_HOME": str(tmp_path) for each in ("CACHE", "DATA", "STATE")}
    environment["PATH"] = sysconfig.get_path("scripts") + os.pathsep + environment["PATH"]
    command = ["nvim", "--headless", "--clean", "-n", "-u", SET_UP, "-S", HERE / "editing.lua"]
    subprocess.run(command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, check=True, timeout=300)

    seen = json.loads((tmp_path / "seen.json").read_text("utf-8"))
    assert "failure" not in seen
    assert seen["mistake"] == ["Wolf", "there is no concept or frame called Wolf."]
    assert "(x0 / Bark :agent (x1 / Dog))" in "\n".join(seen["hover"])
    assert seen["definition"] == 'word BARKS "barks" means Bark'
    assert (tmp_path / "pets.cxg").read_bytes() == text.replace("Wolf", "Lupus").replace(
        "\n", "\r\n"
    ).encode()
    assert (tmp_path / "words.cxg").read_text("utf-8") == words + "concept Lupus\n"
