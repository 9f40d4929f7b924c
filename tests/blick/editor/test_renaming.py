"""A rename changes a name and nothing else, or is refused with the reason."""

import re
from pathlib import Path

import pytest
from pygls.exceptions import JsonRpcException

import blick
from blick.editor.project import Project
from blick.editor.renaming import rename
from blick.editor.symbols import Symbols

FILE = "pets.cxg"
TESTS = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("place", "new"),
    [
        ("concept ^Dog", "Hound"),
        ("/ B^ark", "`make noise`"),
        ("/ B^ark", "st. louis"),
        (":ag^ent", "doer"),
        ("breaks ^AGREEMENT", "CONCORD"),
        ("^subject before", "any"),
        ("verb.num^ber", "Zahl"),
        ("word ^DOG", "1st"),
    ],
)
def test_the_grammar_still_passes_its_examples(editor, pets, place, new):
    text = pets + "counts Predication.subject: DOG 3,\n  CAT 1\ncounts fragments: DOG 1\n"
    editor.open(FILE, text)
    old = editor.ask("prepareRename", FILE, place).placeholder
    renamed = editor.rename(FILE, place, new)[FILE]
    assert not re.search(rf"\b{old}\b", renamed)
    assert renamed.count(new.strip("`")) == len(re.findall(rf"\b{old}\b", text))
    assert blick.check(blick.loads(renamed)) == []


def test_namesakes_are_left_alone(editor, pets):
    others = '# subject\nrole subject\nconstruction OTHER\n  constituents\n    subject: "subject"\n'
    editor.open(FILE, pets + others)
    assert editor.rename(FILE, "^subject before", "who") == {FILE: pets.replace("subject", "who") + others}
    renamed = editor.rename(FILE, '^plural "*s"', "many-of")[FILE]
    assert '    many-of "*s": number <- plural' in renamed


@pytest.mark.parametrize(
    "text",
    [
        # Two parents' constituents are one in their child.
        "abstract construction A\n constituents\n  ^old: any\nabstract construction B\n constituents\n"
        "  old: any\nconstruction C < A, B\n",
        "construction A\n constituents\n  ^old: any\nconstruction B\n constituents\n  a: A\n meaning\n"
        "  self <-> a/old\n",
        "role r\nfeature f: ^old | b\nconcept C\nword A \"a\" means C\n meaning\n  self.r <- 'old'\n"
        'example "a" means (c / C :r old)\n',
        'feature ^old\nframe F\n old\nword A "a"\n agreement\n  self: F\n  old <- 1\n',
        'concept C\nrole ^old\nexample "a" means (c / C :old-of (d / C~e.1))\n'
        'heard "a" means (c / C :old 1)\n',
        'open concepts\nword A "a" means ^old\nword B "b" means old\nword C "c"\n meaning\n  self <- old\n',
        'concept ^old\nfeature f: old\nunique old\nword A "a"\n agreement\n  f <- old\n',
    ],
)
def test_all_that_must_keep_one_name_is_renamed(editor, text):
    plain = text.replace("^", "")
    blick.loads(plain)
    editor.open(FILE, plain)
    assert editor.rename(FILE, text, "new") == {FILE: plain.replace("old", "new")}


def test_every_grammar_that_imports_the_name_follows(editor):
    editor.save("core.cxg", "concept Dog\n")
    editor.save("a.cxg", 'import "core.cxg"\nword DOG "dog" means Dog\n')
    editor.save("b.cxg", '\ufeffimport "core.cxg"\r\nword DOG "hund" means Dog\r\n')
    editor.save("apart.cxg", "concept Dog\n")
    editor.open("a.cxg", editor.text("a.cxg") + "concept Puppy < Dog\n")
    renamed = editor.rename("a.cxg", "means ^Dog", "Hound")
    assert renamed == {
        name: editor.text(name).replace("Dog", "Hound") for name in ("a.cxg", "b.cxg", "core.cxg")
    }
    assert list(editor.rename("a.cxg", "word ^DOG", "HOUND")) == ["a.cxg"]


@pytest.mark.parametrize(
    ("more", "place", "new", "reason"),
    [
        ("", "concept ^Dog", "Cat", "Cat is already defined at pets.cxg:2"),
        ("", "concept ^Dog", "plural", "already defined"),
        ("", "concept ^Dog", " ", "empty"),
        (
            "construction X < CLAUSE\n constituents\n  last: any\n",
            "^subject before",
            "last",
            "already defined",
        ),
        ("", "class ^noun", "thing", "tagger's labels"),
        ("", ":^agent", "agent-of", "PENMAN would misread"),
        ('example "x" means (b / Bark :agent plural)\n', "| ^plural", "b", "PENMAN would misread"),
        ('role part-of\nexample "x" means (b / Bark :part-of 1)\n', "role ^part-of", "x", "PENMAN's own way"),
        ('word X "x" ??? Dog\n', "concept ^Dog", "Hound", "pets.cxg:36 mentions Dog and has a mistake"),
        ("import german\nconcept X < Help\n", "< ^Help", "Aid", "comes with blick"),
        ("concept X < Missing\n", "< ^Missing", "Found", "not defined"),
        ('cues "link": "dep=Dog after" 3\n', "concept ^Dog", "Hound", "learned cues"),
        (
            'reject "x" breaks `CLAUSE: subject before verb`\n',
            "^subject before",
            "who",
            "quotes a constraint",
        ),
    ],
)
def test_refusals(editor, pets, more, place, new, reason):
    editor.open(FILE, pets + more)
    with pytest.raises(JsonRpcException, match=reason):
        editor.rename(FILE, place, new)


@pytest.mark.parametrize("source", ["german", "stored/format-2-gaps.cxg", "grammar/ecg/toy/toy.prefs"])
def test_each_name_of_a_whole_grammar_can_be_renamed(source, tmp_path):
    """One after another, so that the last grammar shows a slip in any of them."""
    original, path, project = (
        blick.load(TESTS / source if "/" in source else source),
        tmp_path / FILE,
        Project(),
    )
    project.buffers[path] = blick.dumps(original)
    while True:
        symbols = Symbols([document := project.document(path)])
        mentions = (mention for each in document.definitions for _, mention in each.defined)
        old = next((each for each in mentions if not each.name.endswith("_new")), None)
        if not old:
            break
        at, lines = (
            next(each for each in symbols.named(old.name) if each.mention == old),
            document.lines.copy(),
        )
        for each, text in reversed(rename(project, at, old.name + "_new")):
            lines[each.line] = lines[each.line][: each.span.start] + text + lines[each.line][each.span.end :]
        project.buffers[path] = "\n".join(lines)
    renamed = blick.loads(project.buffers[path])
    assert all(
        name.endswith("_new") for name in (*renamed.constructions, *renamed.concepts, *renamed.features)
    )
    assert blick.check(renamed) == []
