"""The grammars, scenes and Python in the manual are run."""

import doctest
import io
import re
import shutil
from pathlib import Path

import pytest

import blick
from blick.workbench.language import FORMS

ROOT = Path(__file__).parents[1]
ALL_PAGES = sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))


def blocks(language, *pages):
    texts = ((page, (ROOT / page).read_text(encoding="utf-8")) for page in pages)
    found = [
        pytest.param(block, id=page)
        for page, text in texts
        for block in re.findall(rf"```{language}\n(.*?)```", text, re.S)
    ]
    assert found
    return found


@pytest.mark.parametrize("text", blocks("cxg", *(page for page in ALL_PAGES if page != "docs/tutorial.md")))
def test_grammars(text, monkeypatch):
    monkeypatch.chdir(ROOT)
    grammar = blick.loads(text)
    # An imported grammar's examples are run where it is tested.
    grammar.examples = {each for each in grammar.examples if each.text in text}
    assert blick.check(grammar) == []


@pytest.mark.parametrize("text", blocks("scene", "docs/language.md"))
def test_scenes(text):
    assert blick.read_scene(text).edges


# The other pages' Python needs a corpus of the reader's own.
PAGES = [
    page for page in ALL_PAGES if page not in ("docs/categories.md", "docs/corpora.md", "docs/parser.md")
]


@pytest.mark.parametrize("code", blocks("python", *PAGES))
def test_python_prints_what_its_comments_say(code, capsys, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.M)


def test_the_guide_to_a_parser_goes_as_it_says(capsys, monkeypatch, tmp_path):
    """Its blocks are one program."""
    code = "".join(block.values[0] for block in blocks("python", "docs/parser.md"))
    test_python_prints_what_its_comments_say(code, capsys, monkeypatch, tmp_path)


def test_the_tutorial_goes_as_it_says(tmp_path, monkeypatch):
    """Its files are written and its sessions typed, in order. `...` in an answer stands for anything."""
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    screen, bench, typed = io.StringIO(), None, 0
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.S):
        if language != "blick":
            with open(re.match(r"# (\w+\.\w+)", block)[1], "a", encoding="utf-8") as file:
                file.write(block)
            continue
        bench = bench or blick.Workbench("pets.cxg", output=screen)
        for exchange in block.split("blick> ")[1:]:
            line, _, answer = exchange.partition("\n")
            start, typed = screen.tell(), typed + 1
            bench.do(line)
            printed = screen.getvalue()[start:]
            if line.startswith("produce"):  # wordings that tie may come in any order
                answer, printed = ("".join(sorted(text.splitlines(True))) for text in (answer, printed))
            assert doctest.OutputChecker().check_output(answer, printed, doctest.ELLIPSIS), (
                f"{line}\n{printed}"
            )
    assert typed == page.count("blick> ")
    assert Path("chase.svg").read_text() == (ROOT / "docs/figures/chase.svg").read_text()
    outcome = blick.run_script("pets.scene", output=screen)
    assert (outcome.passed, outcome.failures) == (page.count("\nexpect "), ())


def test_the_readme_shows_a_real_construction_and_its_picture():
    grammar = ROOT / "examples/throwing.cxg"
    assert blocks("text", "README.md")[0].values[0] in grammar.read_text()
    picture = blick.draw(blick.Analyzer(grammar).analyze("you throw the ball"))
    assert (ROOT / "docs/figures/throw.svg").read_text().startswith(picture.rstrip())


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\((docs/\w+\.md)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert sorted(set(linked)) == ALL_PAGES


def test_the_workbench_page_lists_just_the_commands_that_there_are():
    page = (ROOT / "docs/workbench.md").read_text(encoding="utf-8").partition("## Lines")[0]
    assert set(re.findall(r"^\| `(.*?)`", page, re.M)) == {form.usage for form in FORMS if form.summary}


@pytest.mark.parametrize("page", ["README.md", "CHANGELOG.md", *ALL_PAGES])
def test_links_lead_somewhere(page):
    page = ROOT / page
    for file, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", ["README.md", "CHANGELOG.md", *ALL_PAGES])
def test_paths_and_public_names_exist(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    folders = "asp|blick|grammar|learner|benchmarks|docs|editors|examples|tests"
    for path in re.findall(rf"(?<![\w/.])(?:{folders})/[\w/.-]*[\w/]", text):
        assert (ROOT / path).exists() or f'Path("{path}")' in text, path
    for name in re.findall(r"[`( ]blick\.(\w+)[`(]", text):
        assert name in blick.__all__ or name == "command", name  # that one is a setting of VS Code
