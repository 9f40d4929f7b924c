import csv
import json

import pytest
import typer
from typer.testing import CliRunner

from blick.commands.pairs import pairs
from blick.corpora import PairCounts, read_corpus, write_pairs
from grammar.errors import BlickError
from grammar.files.access import read_lines
from grammar.notation.penman import read_graph

TRANSCRIPT = """\
@Participants:\tCHI Target_Child, MOT Mother
*MOT:\tyou lost a shoe .
%mor:\tpro|you v|lose&PAST det|a n|shoe .
%gra:\t1|2|SUBJ 2|0|ROOT 3|4|DET 4|2|OBJ 5|2|PUNCT
*CHI:\tshoe .
%mor:\tn|shoe .
%gra:\t1|0|INCROOT 2|1|PUNCT
*MOT:\tyes , a shoe .
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "talk.cha").write_text(TRANSCRIPT)
    (tmp_path / "talk.txt").write_text('Say "olé", Eve.\n=1+1\n- no\n', encoding="utf-8")
    return tmp_path


def run(*arguments):
    app = typer.Typer()
    app.command()(pairs)
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_dependencies_give_pairs():
    result = run("talk.cha")
    pair = json.loads(result.stdout)
    meaning = read_graph(pair["meaning"])
    assert (pair["utterance"], pair["kind"]) == ("you lost a shoe .", "MOT")
    assert {
        (meaning.concepts[head], role, meaning.concepts[filler]) for head, role, filler in meaning.edges
    } == {
        ("lose", "ARG0", "you"),
        ("lose", "ARG1", "shoe"),
    }
    assert "left out: 1" in result.stderr


def test_options_reach_the_reader(folder):
    (folder / "roles.txt").write_text("agent: subj\ntheme: obj\n(ignore): det\n")
    run("talk.cha", "--speakers", "all", "--role-map", "roles.txt", "-o", "pairs.jsonl")
    first, second = map(json.loads, read_lines("pairs.jsonl"))
    assert {edge.role for edge in read_graph(first["meaning"]).edges} == {"agent", "theme"}
    assert second["kind"] == "CHI"


def test_any_lemma_survives_as_a_concept(folder):
    lemmas = ["a/b", "(", '"', "10:30", "new york", "#1", "~", "-", "น้ำ"]
    lines = (f"1\t{lemma}\t_\tSYM\t_\t_\t0\troot\t_\t_\n" for lemma in lemmas)
    (folder / "odd.conllu").write_text("\n".join(lines), encoding="utf-8")
    meanings = [read_graph(json.loads(line)["meaning"]) for line in run("odd.conllu").stdout.splitlines()]
    assert len({meaning.concepts for meaning in meanings}) == len(lemmas)
    assert all(len(meaning.concepts) == 1 for meaning in meanings)


def test_text_gives_a_sheet_whose_cells_are_inert():
    result = run("talk.txt")
    assert result.stdout == 'utterance,meaning\n"Say ""olé"", Eve.",\n\'=1+1,\n\'- no,\n'
    assert "to fill in" in result.stderr


def test_a_sheet_keeps_the_utterances_without_a_meaning():
    assert write_pairs("talk.cha", "sheet.tsv") == PairCounts(derived=1, blank=1, left_out=0)
    rows = list(csv.DictReader(read_lines("sheet.tsv"), delimiter="\t"))
    assert [(row["utterance"], bool(row["meaning"])) for row in rows] == [
        ("you lost a shoe .", True),
        ("yes , a shoe .", False),
    ]


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.jsonl"])
def test_a_filled_sheet_is_not_overwritten_by_accident(folder, name):
    (folder / name).write_text("a day's work")
    with pytest.raises(BlickError, match="--overwrite"):
        write_pairs("talk.txt", name)
    assert (folder / name).read_text() == "a day's work"
    assert write_pairs("talk.txt", name, overwrite=True).blank == 3


@pytest.mark.parametrize(
    ("corpus", "output", "message"),
    [
        ("talk.cha", "pairs.xlsx", r"end this name in \.jsonl"),
        ("missing.cha", "pairs.jsonl", "cannot read this file"),
        ("talk.cha", "missing/pairs.jsonl", "cannot write here"),
    ],
)
def test_a_failure_leaves_no_file(folder, corpus, output, message):
    with pytest.raises(BlickError, match=message):
        write_pairs(corpus, output)
    assert sorted(path.name for path in folder.iterdir()) == ["talk.cha", "talk.txt"]


def test_the_api_takes_one_path_one_speaker_and_a_clitic_list(folder):
    (folder / "clitics.txt").write_text("-oe")
    (sentence,) = read_corpus("talk.cha", speakers="CHI", clitics="clitics.txt")
    assert sentence.utterance.forms == ("sh", "oe", ".")


def test_real_transcripts_give_readable_pairs(shared_data, caplog):
    assert write_pairs(shared_data / "chat" / "real", "pairs.jsonl").derived > 2300
    assert all(read_graph(json.loads(line)["meaning"]).concepts for line in read_lines("pairs.jsonl"))
    assert "Unmapped" not in caplog.text
