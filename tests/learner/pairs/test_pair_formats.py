"""Pair files as people really save them."""

import json
import unicodedata

import pytest

import blick
from blick.nested import as_nested
from learner.pairs import read_utterances

SHEET = "utterance,action,object,amount\nlift 2.5 crêpes,lift,crêpe,2.5\ndon't,stop,,\n"
ROWS = [
    {"utterance": "lift 2.5 crêpes", "action": "lift", "object": "crêpe", "amount": 2.5},
    {"utterance": "don't", "action": "stop", "object": None},
]
AMR = """# AMR release; two sentences

# ::id 1 ::date 2020 ::snt-type body
# ::snt lift 2.5 crêpes
# ::save-date Monday
(l / lift
      :object (c / crêpe)

\t:amount 2.5)
# ::id 2 ::snt don't ::kind short
(s / stop)
"""


@pytest.fixture
def read(tmp_path):
    def read(name, text, reader=blick.read_pairs):
        (tmp_path / name).write_bytes(text.encode())
        return list(reader(tmp_path / name))

    return read


FORMS = {
    "clean.csv": SHEET,
    "excel.csv": "\ufeffsep=;\r\n" + SHEET.replace(",", ";").replace(";2.5", ";2,50").replace("\n", "\r\n"),
    "tabs.csv": SHEET.replace(",", "\t"),
    "commas.tsv": SHEET,
    "tabs.txt": SHEET.replace(",", "\t"),
    "title.csv": 'Robot "commands,,,\n\n' + SHEET.replace("utterance,action", " Utterance , ACTION"),
    "gaps.csv": SHEET.replace("\n", ",,\n,,,,,\n\n"),
    "twice.csv": SHEET.replace("don't", "utterance,action,object,amount\ndon't"),
    "typed.csv": unicodedata.normalize("NFD", SHEET).replace("'", "’").replace(",", ", "),
    "remarks.csv": "ID,amount,utterance,#by,object,action,Notes\n"
    "1,2.5,lift 2.5 crêpes,A,crêpe,lift,?\n2,,don't,,,stop",
    "lines.jsonl": "\n".join(map(json.dumps, ROWS)),
    "array.json": json.dumps(ROWS, indent=2),
    "array.txt": json.dumps(ROWS),
    "inner.jsonl": "\n".join(
        json.dumps({"utterance": row["utterance"], "meaning": {**row, "utterance": None}}) for row in ROWS
    ),
    "corpus.txt": AMR,
    "corpus.amr": AMR.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_pairs(read, name):
    lift, stop = read(name, FORMS[name])
    assert lift.meaning_graph().same_as(blick.read_graph("(l / lift :object (c / crêpe) :amount 2.5)"))
    assert stop.meaning_graph().same_as(blick.read_graph("(s / stop)"))
    assert [pair.utterance for pair in read(name, FORMS[name], read_utterances)] == [
        lift.utterance,
        stop.utterance,
    ]
    assert unicodedata.normalize("NFC", lift.utterance) == "lift 2.5 crêpes"


@pytest.mark.parametrize(
    ("name", "lines"), [("title.csv", [4, 5]), ("array.json", [2, 8]), ("corpus.txt", [4, 10])]
)
def test_rows_know_their_lines(read, name, lines):
    assert [pair.place.line for pair in read(name, FORMS[name])] == lines


@pytest.mark.parametrize(
    "value", ["red box", "B12", "pick_up", "007", -90, 0.5, '"a"', "a\\b (c) :d", "#x", "x0", "箱", "=1+1"]
)
def test_slots_come_back_as_they_went_in(read, value):
    slots = {"action": "look for", "object": value, "other": value}
    (pair,) = read("p.jsonl", json.dumps({"utterance": "a", **slots}))
    assert as_nested(pair.meaning_graph()) == slots


@pytest.mark.parametrize(
    ("said", "cell", "constant"),
    [
        ("three", "3.0", "3"),
        ("half", "0,5", "0.5"),
        ("2,5 Meter", "2.5", "2.5"),
        ("1000", "1,000", "1000"),
        ("1.125", "1,125", "1.125"),
        ("1500", "1.500", "1500"),
        ("one and a half", "1.500", "1.5"),
        ("far", "1 500,5", "1500.5"),
        ("far", "2.5E+03", "2500"),
        ("back", "−９０", "-90"),
        ("bay b12", "b12", '"b12"'),
    ],
)
def test_numbers_and_identifiers_are_constants(read, said, cell, constant):
    (pair,) = read("p.csv", f"utterance;intent;Amount (cm)\n{said};go;{cell}")
    assert pair.meaning == f"(x0 / go :amount_cm {constant})"


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("p.csv", "\ncommand,action\ngo,go", 2, "no header names a column `utterance`"),
        ("p.csv", "utterance,action,Action\n", 1, "two columns are called action"),
        ("p.csv", "utterance,meanig\na,(a / b)", 2, "Did you mean meaning"),
        ("p.csv", "utterance,action,object\nthe box,,box", 2, "the action, which is empty"),
        ("p.csv", "row,utterance,deed\n1,go,go", 2, "start its name with #"),
        ("p.csv", "utterance,action,\ngo,go,fast", 2, "column that has no name"),
        ("p.csv", "utterance,action\nrobot, go,go", 2, "more cells than the header"),
        ("p.csv", 'utterance,action\n"go,go\nstop,stop', 2, "not closed"),
        ("p.csv", 'utterance,action\n"go,go\n"stop",stop', 2, "not closed"),
        ("p.csv", "utterance;action;amount\nfar;go;1,000", 2, "thousands or decimals"),
        ("p.csv", "utterance,action,amount\nback,go,(90)", 2, "minus sign in front"),
        ("p.csv", "utterance,action,amount\nback,go,#DIV/0!", 2, "formula that failed"),
        ("p.jsonl", '{"utterance": "a", "action": ["b"]}', 1, "several values"),
        ("p.json", '[\n{"utterance": "a"},\n3]', 3, "each item must be a JSON object"),
        ("p.json", '[\n{"utterance": "a"},\n{"utterance" "b"}]', 3, "not JSON"),
        ("p.json", '[{"utterance": "a"}', 1, "not closed"),
        ("p.json", "[]\n[]", 1, "goes on"),
        ("p.txt", "# ::snt a\n(a / b)\n\n(c / d)", 4, "no sentence"),
        ("p.xlsx", "PK", 0, "cannot read this workbook"),
        ("p.ods", "PK", 0, "Save it as .xlsx"),
    ],
)
def test_a_fault_is_named_with_its_line(read, name, text, line, cause):
    with pytest.raises(blick.BlickError, match=cause) as raised:
        blick.learn(read(name, text))
    assert raised.value.place.line == line


def test_a_value_keeps_its_first_spelling_whatever_its_case(read):
    pairs = read("p.csv", "utterance,action,unit\na,Set,mW\nb,set,MW")
    assert [pair.meaning_graph().concepts for pair in pairs] == [("Set", "mW"), ("Set", "MW")]


def test_curly_quotes_in_a_meaning(read):
    (pair,) = read("p.csv", "utterance,meaning\na,(o / o’clock :name “Big Ben”)")
    assert pair.meaning == """(o / o'clock :name "Big Ben")"""


@pytest.mark.parametrize("name", ["tabs.txt", "array.txt", "corpus.txt"])
def test_a_pair_file_is_not_taken_for_speech(read, name):
    with pytest.raises(blick.BlickError, match="looks like a pair file"):
        read(name, FORMS[name].removeprefix("# AMR release; two sentences"), blick.read_corpus)


def test_faulty_slots_do_not_keep_an_utterance_from_being_analysed(read):
    (pair,) = read("p.csv", "utterance,action,object\nthe box,,box")
    assert pair.utterance == "the box"


def test_text_that_starts_like_a_pair_file_is_still_text(read):
    lines = ["# one", "[laughs] utterance", "(hm)"]
    assert [pair.utterance for pair in read("in.txt", "\n".join(lines), read_utterances)] == lines
