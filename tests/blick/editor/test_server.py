"""What an editor is told, and what it is answered."""

import io
import unicodedata

import pytest
from lsprotocol import types

import blick

FILE = "pets.cxg"


def test_mistakes_are_those_of_check_and_go_when_put_right(editor, pets):
    faulty = pets.replace("< Noun means Cat", "< Nuon means Cat") + "concept Puppy < Dog, Animate\n"
    editor.save(FILE, faulty)
    editor.open(FILE, faulty)
    findings = blick.check_grammar(editor.folder / FILE)
    assert editor.marks(FILE) == [
        ("Nuon", findings.errors[0].cause),
        ("Animate", findings.warnings[0].cause.removeprefix("warning: ")),
    ]
    severities = [each.severity for each in editor.client.marks[editor.uri(FILE)]]
    assert severities == [types.DiagnosticSeverity.Error, types.DiagnosticSeverity.Warning]
    editor.change(FILE, pets)
    assert editor.marks(FILE) == []


def test_a_failing_example_is_marked_with_its_reason(editor, pets):
    editor.open(FILE, pets + 'example "cats barks"\n')
    [(marked, message)] = editor.marks(FILE)
    assert marked == '"cats barks"'
    assert "AGREEMENT: subject.number is plural, verb.number is singular" in message


def test_only_the_last_of_many_edits_counts(editor, pets):
    editor.open(FILE, pets)
    for end in range(1, len(line := 'word COW "cow" < Noun means Cow') + 1):
        editor.change(FILE, pets + line[:end])
    while editor.marks(FILE) != [("Cow", "there is no concept or frame called Cow.")]:
        editor.client.checked.clear()
    assert "means Cow" in editor.hover(FILE, "word C^OW")


def test_a_hover_on_a_construction_is_what_show_says(editor, pets):
    editor.save(FILE, pets)
    editor.open(FILE, pets)
    editor.wait()
    bench = blick.Workbench(editor.folder / FILE, output=(screen := io.StringIO()))
    for name, place in (("CLAUSE", "construction CLA^USE"), ("DOG", "word ^DOG"), ("Bark", "b / Bark^")):
        start = screen.tell()
        bench.do(f"show {name}")
        assert editor.hover(FILE, place) == f"```text\n{screen.getvalue()[start:]}```"
    assert "verb.agent <-> subject" in editor.hover(FILE, "construction CLA^USE")


@pytest.mark.parametrize(
    ("place", "said"),
    [
        ('example "dog ^barks"', ['subject: DOG "dog"', "(x0 / Bark :agent (x1 / Dog))", "complete"]),
        ('example "cat ^barks"', ['subject: CAT "cat"']),
        ("rej^ect", ["AGREEMENT: subject.number is plural"]),
        ("^subject before", ["subject: Noun", "in Predication, pets.cxg:21"]),
        ("verb.num^ber", ["feature number: singular | plural"]),
    ],
)
def test_other_hovers(editor, pets, place, said):
    editor.open(FILE, pets)
    editor.hover(FILE, place)  # on a busy machine, the reason for a rejection may come only the second time
    hover = editor.hover(FILE, place)
    assert [each for each in said if each not in hover] == []


def test_text_in_a_hover_stays_text(editor):
    name = "`\\`\\`\\` [a](b) <b>\x1b[31m`"
    editor.open(FILE, f'word {name} "```"\nexample "``` ````"\n')
    assert editor.hover(FILE, "word ^`").startswith("````text\nword `\\`\\`\\` [a](b) <b>\ufffd[31m`")
    hover = editor.hover(FILE, 'example ^"')
    assert hover.startswith("`````text\n``` ````\n")
    assert hover.endswith("\n`````")


@pytest.mark.parametrize(
    "mistake",
    [
        "    subject.number <-\n",
        "    ??? subject\n",
        "    optional x: Noun\n",
        "    nobody <-> verb.number\n",
    ],
)
def test_it_answers_about_a_file_that_was_opened_with_a_mistake(editor, pets, mistake):
    editor.open(
        FILE, pets.replace("    [AGREEMENT]", mistake + "    [AGREEMENT]") + 'wrod X "x"\nword Y "y\n'
    )
    assert editor.marks(FILE)
    assert editor.lines(editor.ask("definition", FILE, "<-> v^erb.number\n\n")) == ["pets.cxg: verb: BARKS"]
    assert "subject before verb" in editor.hover(FILE, "construction CLA^USE")
    hover = editor.hover(FILE, 'example "dog ^barks"')
    assert "(x0 / Bark :agent (x1 / Dog))" in hover
    assert "Lines with mistakes are left out." in hover
    assert {"CLAUSE", "Y"} <= {each.name for each in editor.ask("documentSymbol", FILE)}


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [
        ("co^", {"concept", "construction", "abstract", "word"}, {"before", "DOG"}),
        ("import ^", {"german", "turkish"}, {"DOG"}),
        ('sounds V "a e"\nalternation X\n  "t" -> "d" / ^', {"V", "<edge>"}, {"word"}),
        ('word X "x" ^', {"means", "class", "price"}, {"word", "Dog"}),
        ("word X <n^", {"number>", "unknown>"}, {"Noun"}),
        ('word X "x" < N^', {"Noun", "CLAUSE"}, {"Dog", "means"}),
        ('word X "x" means D^', {"Dog", "Bark"}, {"DOG", "singular", "D"}),
        ('word X "x" class ^', {"noun", "verb"}, {"Noun"}),
        ("construction X < CLAUSE\n  ^", {"constituents", "form", "designates"}, {"word"}),
        ("construction X < CLAUSE\n  form\n    s^", {"subject", "verb"}, {"number", "singular"}),
        ("construction X < CLAUSE\n  form\n    subject ^", {"before", "meets"}, {"verb"}),
        ("construction X < CLAUSE\n  meaning\n    verb.^", {"agent"}, {"number", "subject"}),
        ("construction X < CLAUSE\n  meaning\n    verb@^", {"number"}, {"agent"}),
        ("construction X < CLAUSE\n  agreement\n    ^", {"number", "subject", "self"}, {"agent"}),
        ("construction X < CLAUSE\n  agreement\n    verb.number <- plural | ^", {"singular"}, {"nominative"}),
        ("construction X\n  constituents\n    a: meaning ^", {"Dog"}, {"DOG"}),
        ("construction X\n  constituents\n    a: ???\n    b: Noun\n  designates ^", {"a", "b"}, {"verb"}),
        ('reject "x" breaks ^', {"AGREEMENT", "CLAUSE"}, {"agent"}),
        ('example "x" means (b / Bark :^', {"agent"}, {"Dog"}),
        ('concept `big dog`\nexample "x" means (b / ^', {"Dog", '"big dog"'}, {"agent"}),
        ("concept `big dog`\nconcept X < `big d^", {"`big dog`"}, set()),
    ],
)
def test_completion(editor, pets, typed, offered, not_offered):
    editor.open(FILE, pets + typed.replace("^", "") + "\n# end")
    labels = {each.label for each in editor.ask("completion", FILE, typed + "\n# end").items}
    assert offered <= labels
    assert not labels & not_offered


@pytest.mark.parametrize(
    "typed", ['word X "a ^', "# a ^", "concept X # a^", "construction X\n  # a ^", "word ^"]
)
def test_nothing_is_offered_in_text_or_for_a_new_name(editor, pets, typed):
    editor.open(FILE, pets + typed.replace("^", "") + "\n# end")
    assert not editor.ask("completion", FILE, typed + "\n# end").items


def test_a_completion_replaces_what_was_typed(editor, pets):
    editor.open(FILE, pets + 'word X "😀" means An-i')
    item = editor.ask("completion", FILE, "An-i^").items[0]
    assert editor.at(FILE, item.text_edit.range) == "An-i"


def test_a_large_lexicon_is_narrowed_by_what_was_typed(editor):
    editor.open(FILE, "".join(f"concept C{n}\n" for n in range(2500)) + "concept Z < c249")
    found = editor.ask("completion", FILE, "< c249^")
    assert found.is_incomplete
    assert len(found.items) == 11


def test_a_name_leads_to_its_own_kind_of_definition(editor, pets):
    editor.open(FILE, pets + "role subject\nconstruction OTHER\n  constituents\n    subject: DOG\n")
    for place, line in [
        ("^subject before", "subject: Noun  # who does it"),
        ("number <- plu^ral", "feature number: singular | plural"),
        (":ag^ent", "agent: Animate"),
        ("breaks ^AGREEMENT", "[AGREEMENT] subject.number <-> verb.number"),
    ]:
        assert editor.lines(editor.ask("definition", FILE, place)) == [f"{FILE}: {line}"]


def test_references(editor, pets):
    editor.open(FILE, pets)
    found = editor.ask("references", FILE, "frame B^ark", context={"includeDeclaration": False})
    assert [line.split()[1] for line in editor.lines(found)] == ["word", "example"]
    assert len(editor.ask("references", FILE, "frame B^ark", context={"includeDeclaration": True})) == 3


def test_outline(editor, pets):
    editor.open(FILE, pets)
    outline = {each.name: each for each in editor.ask("documentSymbol", FILE)}
    assert " ".join(outline) == "Animate Event Dog Cat number case Bark Noun DOG CAT BARKS Predication CLAUSE"
    assert [each.name for each in outline["Predication"].children] == ["subject", "verb"]
    assert editor.at(FILE, outline["Bark"].range) == "frame Bark < Event\n  agent: Animate"
    assert outline["DOG"].detail == '"dog"'


def coloured(editor, name):
    data, line, start = editor.ask("semanticTokens/full", name).data, 0, 0
    for down, step, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, start = line + down, step + (0 if down else start)
        where = types.Range(types.Position(line, start), types.Position(line, start + length))
        yield unicodedata.normalize("NFC", editor.at(name, where)), editor.client.legend[kind]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["plain", "CRLF", "CR", "BOM", "NFD"],
)
def test_a_file_as_people_save_it(editor, saved):
    text = 'concept 𐌰𐌹, Été, `한 글`  # \u2028 é\nword É "é😀" means Été\nword 𐌰 "é😀é" < É means Ete\n'
    editor.open(FILE, saved(text))
    assert [marked for marked, _ in editor.marks(FILE)] == ["Ete"]
    assert list(coloured(editor, FILE))[:9] == [
        *(("concept", "keyword"), ("𐌰𐌹", "type"), (",", "operator"), ("Été", "type"), (",", "operator")),
        *(("`한 글`", "type"), ("# \u2028 é", "comment"), ("word", "keyword"), ("É", "function")),
    ]
    place = saved("means Été^").removeprefix("\ufeff")
    assert "concept Été" in editor.hover(FILE, place)
    assert editor.rename(FILE, place, "Summer") == {FILE: saved(text.replace("Été", "Summer"))}


@pytest.fixture
def parts(editor, pets):
    """A grammar of three files, of which only the first makes sense alone."""
    words = pets[pets.index("word DOG") : pets.index("abstract construction Predication")]
    concepts = pets[: pets.index("abstract")]
    editor.save(FILE, 'import "parts/words.cxg"\n' + pets.replace(words, "").replace(concepts, ""))
    editor.save("parts/words.cxg", 'import "concepts.cxg"\n' + words)
    editor.save("parts/concepts.cxg", concepts)
    return editor


def test_a_part_is_read_within_the_grammar_that_imports_it(parts):
    parts.open("parts/words.cxg", parts.text("parts/words.cxg"))
    assert parts.marks("parts/words.cxg") == []
    found = parts.ask("definition", "parts/words.cxg", "< No^un")
    assert parts.lines(found) == ["pets.cxg: abstract construction Noun class noun"]
    assert parts.name(parts.ask("definition", "parts/words.cxg", "im^port")[0].uri) == "parts/concepts.cxg"


def test_an_unsaved_import_counts_until_it_is_closed(parts):
    words = "parts/words.cxg"
    parts.open(FILE, parts.text(FILE) + 'example "hound barks"\n')
    assert [marked for marked, _ in parts.marks(FILE)] == ['"hound barks"']
    parts.open(words, parts.text(words) + 'word HOUND "hound" < Noun means Dog\n')
    assert parts.marks(FILE) == []
    assert "HOUND" in {each.label for each in parts.ask("completion", FILE, "verb: ^BARKS").items}
    parts.close(words)
    assert [marked for marked, _ in parts.marks(FILE)] == ['"hound barks"']


def test_a_mistake_in_a_closed_file_is_marked_there_and_at_the_import(parts):
    parts.save("parts/concepts.cxg", parts.text("parts/concepts.cxg") + "concept Cow < Animat\n")
    parts.open(FILE, parts.text(FILE))
    assert [marked for marked, _ in parts.marks("parts/concepts.cxg")] == ["Animat"]
    [(marked, message)] = parts.marks(FILE)
    assert marked == 'import "parts/words.cxg"'
    assert "concepts.cxg:8:15: there is no concept or frame called Animat." in message


def test_a_concept_that_only_a_word_declares(editor):
    editor.open(
        FILE, 'import turkish\nword SAMUR "samur" < Noun means Otter\nexample "samur" means (o / Otter)\n'
    )
    assert editor.lines(editor.ask("definition", FILE, "/ ^Otter")) == [
        f'{FILE}: word SAMUR "samur" < Noun means Otter'
    ]
    assert editor.ask("definition", FILE, "< ^Noun")[0].uri.endswith("/turkish.cxg")
    assert "samurlar" in editor.hover(FILE, "word ^SAMUR")


def test_files_that_import_each_other_or_cannot_be_read(editor):
    editor.save("a.cxg", 'import "b.cxg"\nconcept A < B\n')
    editor.save("b.cxg", 'import "a.cxg"\nconcept B\n')
    editor.open("b.cxg", editor.text("b.cxg"))
    assert editor.marks("b.cxg") == []
    (editor.folder / "latin.cxg").write_bytes("concept Été".encode("latin-1"))
    editor.change("b.cxg", editor.text("b.cxg") + 'import "latin.cxg"\nimport "none.cxg"\n')
    messages = " ".join(message for _, message in editor.marks("b.cxg"))
    assert "not UTF-8" in messages
    assert "there is no file" in messages


def test_a_mark_on_a_new_example_comes_with_its_reason_in_the_end_and_goes_when_put_right(editor, pets):
    editor.open(FILE, pets)
    assert editor.marks(FILE) == []
    editor.change(FILE, pets + 'example "cats barks"\n')
    [(_, message)] = editor.marks(FILE)
    assert "AGREEMENT" in message
    editor.change(FILE, pets + 'example "cat barks"\n')
    assert editor.marks(FILE) == []
