"""Sheets as Excel saves them, and the column that is the top of a meaning."""

import datetime

import openpyxl
import pytest

import blick
from blick import BlickError

ROWS = [
    ["utterance", "action", "room", "amount"],
    ['dim the "café", 2.5', "dim", "café", 2.5],
    ["stop", "stop"],
]


def meanings(path):
    return [(pair.utterance, blick.as_nested(pair.meaning_graph())) for pair in blick.read_pairs(path)]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_and_unicode_text_give_what_a_csv_file_does(tmp_path):
    workbook(tmp_path / "s.xlsx", notes=[["by me"]], data=[["Commands"], [], *ROWS])
    text = 'utterance\taction\troom\tamount\r\n"dim the ""café"", 2.5"\tdim\tcafé\t2.5\r\nstop\tstop\t\t\r\n'
    (tmp_path / "s.txt").write_bytes(text.encode("utf-16"))
    (tmp_path / "s.csv").write_bytes(text.encode())
    wanted = [(ROWS[1][0], {"action": "dim", "room": "café", "amount": 2.5}), ("stop", {"action": "stop"})]
    assert (
        meanings(tmp_path / "s.xlsx")
        == meanings(tmp_path / "s.txt")
        == meanings(tmp_path / "s.csv")
        == wanted
    )
    assert [pair.place.line for pair in blick.read_pairs(tmp_path / "s.xlsx")] == [4, 5]


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (3.0, "General", 3),
        (0.1 + 0.2, "General", 0.3),
        (0.07, "0%", "7%"),
        (7, "000", "007"),
        (True, "General", "TRUE"),
        (datetime.time(7, 30), "h:mm", "7:30"),
        (datetime.datetime(2024, 2, 1), "d/m/yy", "2024-02-01"),
        ("two\nlines", "General", "two lines"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(tmp_path, value, style, shown):
    book = workbook(tmp_path / "s.xlsx", data=[["utterance", "action", "value"], ["set it", "set", value]])
    book["data"]["C2"].number_format = style
    book.save(tmp_path / "s.xlsx")
    assert meanings(tmp_path / "s.xlsx")[0][1]["value"] == shown


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"train": ROWS, "test": ROWS}, "the sheets train, test each have"),
        ({"data": [*ROWS, ["go", "go", "=A1"]]}, ":4: the formula in C4 has no value"),
        ({"data": [*ROWS, ["go", "go", "#N/A"]]}, ":4: .*a formula that failed"),
        ({"data": [["text", "action"]]}, "no header names a column"),
    ],
)
def test_what_is_unclear_in_a_workbook_is_named(tmp_path, sheets, message):
    workbook(tmp_path / "s.xlsx", **sheets)
    with pytest.raises(BlickError, match=message):
        meanings(tmp_path / "s.xlsx")


@pytest.mark.parametrize(
    ("header", "top", "is_named"),
    [
        ("speaker,action,object", "action", False),
        ("intent,object", "intent", False),
        ("label", "label", False),
        ("speaker,intent,object", "intent", False),
        ("Mood,Command,object", "Command", True),
        ("speaker,session_id,aktion,objekt", "aktion", True),
        ("aktion,objekt", "aktion", True),
    ],
)
def test_the_top_column_is_chosen_by_its_name_or_the_choice_is_named(tmp_path, caplog, header, top, is_named):
    (tmp_path / "s.csv").write_text(f"utterance,{header}\n" + f"go,{header}\n" * 2)
    assert meanings(tmp_path / "s.csv")[0][1]["action"] == top
    assert caplog.text.count(f"so {top.lower()} is the top") == is_named
