import gzip
import shutil
import subprocess
import sys
import zipfile

import pytest

from grammar.errors import BlickError

WORD = "1\tHi\t_\tINTJ\t_\t_\t_\t_\t_\t_\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.txt", "what 's that ?\na ball .\n"),
        ("windows.TXT", "\ufeffWhat’s that?\r\n\r\n  A ball.\t\r\n"),
        ("no-ending", "What's that?\ra ball."),
        ("packed.txt.gz", gzip.compress(b"What's that?\nA ball.\n", mtime=0)),
    ],
)
def test_plain_text(save, said, name, content):
    assert said(save(name, content)) == ["what 's that ?", "a ball ."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("talk.txt", "@UTF8\n@Begin\n", r"talk\.txt:1: this looks like a CHAT"),
        ("tagged.txt", "\n" + WORD, r"tagged\.txt:2: this looks like CoNLL-U"),
        ("wide.txt", "a ball".encode("utf-16-le"), "not UTF-8"),
        ("old.cha", "*MOT:\tcafé .".encode("latin-1"), "not UTF-8"),
        ("cut.txt.gz", gzip.compress(b"a ball\n", mtime=0)[:-9], "cannot read this file"),
        ("fake.zip", "a ball", "cannot read this zip"),
        ("notes.cha", "a ball", "not a CHAT transcript"),
    ],
)
def test_bad_files_name_the_cause(save, read, name, content, message):
    with pytest.raises(BlickError, match=message):
        read(save(name, content))


def test_a_folder_and_its_zip_give_their_transcripts_only(tmp_path, save, transcript, said):
    transcript("*MOT:\tlater .", "eve/a.cha", age="2;0")
    transcript("*MOT:\tearlier .", "eve/more/b.CHA", age="1;6")
    save("eve/readme.txt", "Recorded at home.")
    save("eve/__MACOSX/._a.cha", b"\x00\x05\xff")
    archive = shutil.make_archive(tmp_path / "eve", "zip", tmp_path / "eve")
    assert said(tmp_path / "eve") == said(archive) == ["earlier .", "later ."]


def test_a_bad_file_in_a_zip_is_named(tmp_path, read):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("eve/a.cha", b"*MOT:\tcaf\xe9 .")
    with pytest.raises(BlickError, match=r"all\.zip: cannot read eve/a\.cha: it is not UTF-8"):
        read(tmp_path / "all.zip")


def test_a_folder_is_read_in_counting_order(tmp_path, save, said):
    save("day10.txt", "ten")
    save("day9.txt", "nine")
    assert said(tmp_path) == ["nine", "ten"]


def test_a_folder_needs_a_corpus(tmp_path, read):
    with pytest.raises(BlickError, match=r"there is no \.cha"):
        read(tmp_path)


def test_formats_mix(save, transcript, said):
    paths = save("a.txt", "one"), transcript("*MOT:\ttwo ."), save("c.conllu", WORD)
    assert said(*paths) == ["one", "two .", "hi"]


def test_speakers_are_refused_where_none_is_named(save, read):
    with pytest.raises(BlickError, match="only in CHAT"):
        read(save("a.txt", "one"), speakers=["MOT"])


def test_plain_text_loads_no_other_parser(save):
    script = (
        "import sys; from grammar.text.tokeniser import Tokeniser; from learner.corpora import read_corpus;"
        "print(len(list(read_corpus(sys.argv[1:], Tokeniser()))), {'pylangacq', 'conllu'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script, save("a.txt", "one")], capture_output=True, text=True)
    assert run.stdout == "1 set()\n"


@pytest.mark.parametrize("name", ["empty.txt", "empty.conllu"])
def test_an_empty_file_is_reported(save, said, caplog, name):
    assert said(save(name, "\n"), save("a.txt", "one")) == ["one"]
    assert f"{name} has no utterances" in caplog.text
