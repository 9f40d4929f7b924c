"""What surrounds a run gives a message or just works, and never a traceback."""

import concurrent.futures
import os
import subprocess
import sys
from pathlib import Path

import pytest

import blick
from blick.jobs import workers

ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(blick.__file__).parents[1])}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and names that are bytes")


def python(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.run([sys.executable, *arguments], env=ENVIRONMENT, **pipes | options)


@pytest.mark.parametrize("name", ["grammar.py", "learner.py", "asp.py", "grammar/__init__.py"])
def test_a_users_module_with_the_name_of_a_package_is_named(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("print('ran')")
    (tmp_path / "use.py").write_text("import blick")
    wanted = f"rename {tmp_path / Path(name).parts[0]}: "
    done = python(tmp_path / "use.py")
    assert done.stderr.splitlines()[-1].startswith(f"ImportError: {wanted}") and not done.stdout
    (line,) = python("-m", "blick", "--help", cwd=tmp_path).stderr.splitlines()
    assert line.startswith(wanted)


def test_a_folder_of_grammars_or_a_script_called_amr_does_no_harm(tmp_path, examples):
    (tmp_path / "grammar").mkdir()
    call = f"blick.evaluate({str(examples / 'throwing.cxg')!r}, [('ball', '(c / Cup)')])"
    (tmp_path / "amr.py").write_text(f"import blick\nprint({call}.overall.smatch)")
    assert python(tmp_path / "amr.py").stdout == "50.0\n"


@on_linux
@pytest.mark.parametrize(
    "arguments",
    [
        "analyze throwing.cxg ball",
        "analyze throwing.cxg ball --json",
        "analyze throwing.cxg --input data/speech.txt --json",
        "check throwing.cxg",
        "pairs data/speech.txt",
        "--help",
    ],
)
def test_a_full_disk_on_standard_output(examples, arguments):
    with open("/dev/full", "w") as full:
        done = python("-m", "blick", *arguments.split(), cwd=examples, stdout=full)
    assert (done.returncode, done.stderr) == (2, "cannot write the output: No space left on device.\n")


@on_linux
def test_an_argument_that_is_not_utf_8_is_refused_unless_it_names_a_file(examples, tmp_path):
    odd = os.fsdecode(b"caf\xe9")
    done = python("-m", "blick", "analyze", examples / "throwing.cxg", odd)
    assert done.returncode == 2 and done.stderr.startswith("the argument caf\\xe9 is not UTF-8")
    (tmp_path / odd).mkdir()
    (grammar := tmp_path / odd / f"{odd}.cxg").write_bytes((examples / "features.cxg").read_bytes())
    for arguments in (
        ["analyze", grammar, "the puppies sees the box", "--explain"],
        ["draw", grammar, "the puppies sees the box", "-o", tmp_path / odd / "a.svg"],
        ["report", grammar, "-o", tmp_path / odd / "a.html"],
    ):
        done = python("-m", "blick", *arguments)
        assert (done.returncode, done.stderr) == (0, "")


def test_half_a_character_in_a_pair_file_is_an_error_of_its_row(tmp_path):
    (tmp_path / "p.jsonl").write_text('{"utterance": "a \\ud83d", "meaning": "(a / a)"}')
    with pytest.raises(blick.BlickError, match=r"p\.jsonl:1: .*not Unicode"):
        blick.learn(tmp_path / "p.jsonl")


@pytest.mark.parametrize("where", ["utterance", "scene"])
def test_half_a_character_in_python_is_an_error(examples, where):
    text, scene = ("ball \udce9", None) if where == "utterance" else ("ball", "(b / \udce9)")
    with pytest.raises(blick.BlickError, match="not Unicode"):
        blick.Analyzer(examples / "throwing.cxg").analyze(text, scene)


def test_a_pool_on_windows_has_at_most_61_workers(monkeypatch):
    sizes = []

    def pool(count, *_):
        sizes.append(count)
        raise InterruptedError

    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(workers, "sys", type("Windows", (), {"platform": "win32"}))
    with pytest.raises(InterruptedError):
        list(workers.as_finished(abs, range(200), workers=128))
    assert sizes == [61]
