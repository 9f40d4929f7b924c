import csv
import json
import re
import shutil
from pathlib import Path

import pytest

import blick
from blick.jobs import resuming
from blick.studies.bigrams import Bigrams, Said
from blick.studies.timeline import read_timeline, up_to

EXAMPLES = Path(__file__).parents[3] / "examples/data"
NOUNS = ("ball", "cup", "dog", "cat", "car", "box")
SCRIPT = """\
load talk
hear you push the ball
expect meaning (p / push :ARG0 (y / you) :ARG1 (b / ball))
expect uses NO-SUCH-THING
"""
FAST = {"sample": 6, "workers": 1}


def transcript(age, verbs):
    lines = ["@Participants:\tCHI Target_Child, MOT Mother", f"@ID:\teng|x|CHI|{age}||||Target_Child|||"]
    for verb in verbs:
        for noun in NOUNS:
            lines += [f"*MOT:\tyou {verb} the {noun} .", f"%mor:\tpro|you v|{verb} det|the n|{noun} ."]
            lines += ["%gra:\t1|2|SUBJ 2|0|ROOT 3|4|DET 4|2|OBJ 5|2|PUNCT"]
        lines += [f"*CHI:\tyou {verb} teddy .", f"%mor:\tpro|you v|{verb} n|teddy ."]
        lines += ["%gra:\t1|2|SUBJ 2|0|ROOT 3|2|OBJ 4|2|PUNCT"]
        lines += [f"*CHI:\t{verb} ball .", f"%mor:\tv|{verb} n|ball .", "%gra:\t1|0|ROOT 2|1|OBJ 3|1|PUNCT"]
    return "\n".join(lines)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    (folder / "talk").mkdir()
    for name, age, verbs in (
        ("b", "2;0.3", "push pull"),
        ("a", "2;1.3", "kick"),
        ("c", "2;1.20", "hold wash"),
    ):
        (folder / f"talk/{name}.cha").write_text(transcript(age, verbs.split()))
    (folder / "q.scene").write_text(SCRIPT)
    (folder / "=q.tsv").write_text("Good\tBad\tkind\nyou push the cup\tthe cup you push\t<order>\n")
    (folder / "q.csv").write_text(
        "utterance,meaning\nyou pull the cat,(p / pull :ARG0 (y / you) :ARG1 (c / cat))"
    )
    return folder


@pytest.fixture(scope="module")
def done(home):
    probes = [home / name for name in ("q.scene", "=q.tsv", "q.csv")]
    return blick.study(home / "talk", home / "out", probes=probes, **FAST)


@pytest.fixture
def briefly(monkeypatch):
    """Without the figures and the experiments with new words, which take most of a small study's time."""
    monkeypatch.setattr("blick.studies.writing.draw", lambda *_: None)
    monkeypatch.setattr("blick.studies.running.familiar_nouns", lambda *_: ())


def values(study, measure, item=None):
    return [row["value"] for row in study.rows if (row["measure"], row["item"]) == (measure, item)]


def test_each_month_is_tested_on_speech_that_comes_after_it(home):
    timeline = read_timeline([home / "talk"], None, None, (None, None), 6, print)
    first, last = timeline.months
    assert [(month.age, month.heard) for month in timeline.months] == [(24, 12), (25, 27)]
    assert {pair.utterance.split()[1] for pair in first.unheard} == {"kick"}
    assert len(last.unheard) == 3 and not set(last.unheard) & set(timeline.pairs)
    assert not {pair.utterance for pair in first.unheard + last.unheard} & set(timeline.overheard)
    assert {pair.speaker for pair in timeline.pairs} == {"MOT"}
    assert [(len(each.unheard), len(each.child)) for each in up_to(2, timeline).months] == [(0, 2), (0, 3)]


def test_the_measures_follow_what_was_heard(done):
    assert values(done, "verbs") == [2, 5] and values(done, "nouns") == [6, 6]
    assert values(done, "adult_exact")[-1] == 100
    assert values(done, "child_utterances") == [4, 6] and all(
        2 < each < 3 for each in values(done, "child_mlu")
    )
    assert values(done, "novel_ditransitive") == [0, 0]
    assert values(done, "one_exposure_noun") and values(done, "bigram_word_order")
    first_uses = [row["value"] for row in done.rows if row["measure"] == "child_first_use"]
    assert first_uses and set(first_uses) <= {24.1, 25.1, 25.66}


def test_each_kind_of_probe_is_scored(done):
    assert values(done, "probe_met", "q.scene") == [50, 50]
    assert values(done, "probe_preferred", "=q.tsv: <order>") == [100, 100]
    assert values(done, "probe_exact", "q.csv") == [100, 100]


def test_the_files_are_written_and_text_stays_text(done, home):
    names = {path.name for path in done.files if path.stat().st_size}
    assert names >= {"month-24.cxg", "month-25.cxg", "speech.png", "speech.svg", "speech.pdf", "probes.png"}
    assert blick.load(home / "out/month-24.cxg").usage.utterances == 12
    rows = list(csv.DictReader((home / "out/results.csv").read_text().splitlines()))
    assert len(rows) == len(done.rows) and "'=q.tsv" in {row["item"] for row in rows}
    page = (home / "out/report.html").read_text()
    assert "<order>" not in page and "&lt;order&gt;" in page and not re.search('(src|href)="http', page)
    months = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    assert [(month["label"], bool(month["constructions"])) for month in months] == [
        ("2;0", True),
        ("2;1", True),
    ]


def test_finished_work_is_not_done_again_and_edited_files_are_kept(done, home, tmp_path, briefly):
    shutil.copytree(home / "out", out := tmp_path / "out")
    said = []
    again = blick.study(home / "talk", out, say=said.append, **FAST)
    assert not any(line.startswith(("Learned", "Measured")) for line in said)
    assert again.rows == [row for row in done.rows if not row["measure"].startswith("probe")]
    with open(out / "month-24.cxg", "a") as file:
        file.write("# mine\n")
    with pytest.raises(blick.BlickError, match="edited by hand"):
        blick.study(home / "talk", out, **FAST)


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_shorter_study_removes_the_older_files_but_never_a_users(done, home, tmp_path, briefly, is_edited):
    shutil.copytree(home / "out", out := tmp_path / "out")
    shutil.copy(out / "month-24.cxg", out / "month-30.cxg")
    with open(out / "month-25.cxg", "a") as file:
        file.write("# mine\n" * is_edited)
    blick.study(home / "talk/b.cha", out, overwrite=True, **FAST)
    expected = {"finished", "results.csv", "report.html", "month-24.cxg", "month-30.cxg"}
    assert {path.name for path in out.iterdir()} == expected | ({"month-25.cxg"} if is_edited else set())


def test_a_stopped_study_goes_on_to_the_same_results(done, home, tmp_path, monkeypatch, briefly):
    def stop(line):
        if "end of 2;1" in line:
            raise KeyboardInterrupt

    monkeypatch.setattr(resuming, "_LEAST_INTERVAL", 0)
    monkeypatch.setattr(resuming, "_WORK_FOR_EACH_SAVE", 0)
    with pytest.raises(KeyboardInterrupt):
        blick.study(home / "talk", tmp_path, say=stop, **FAST)
    said = []
    blick.study(home / "talk", tmp_path, say=said.append, **FAST)
    assert any("after 26 pairs" in line for line in said)
    assert (tmp_path / "month-25.cxg").read_bytes() == (home / "out/month-25.cxg").read_bytes()


def test_a_second_core_measures_the_months_behind_the_learner(done, home, tmp_path, briefly):
    said = []
    both = blick.study(home / "talk", tmp_path, sample=6, workers=2, say=said.append)
    assert [line for line in said if line.startswith("Measured")] == ["Measured 2;1."]
    left_out = ("probe", "novel", "order", "one_exposure")
    assert both.rows == [row for row in done.rows if not row["measure"].startswith(left_out)]


def test_orders_run_on_a_cluster_as_they_do_here(done, home, tmp_path, cluster, command, briefly):
    options = ("--orders", 2, "--sample", 6, "--scheduler", cluster[0], "--probes", home / "q.scene")
    command("study", home / "talk", "-o", tmp_path, *options)
    rows = list(csv.DictReader((tmp_path / "results.csv").read_text().splitlines()))
    assert [(row["age"], row["order"]) for row in rows if row["measure"] == "probe_met"] == [
        (age, order) for age in ("24", "25") for order in "01"
    ]
    assert (tmp_path / "month-25.cxg").read_bytes() == (home / "out/month-25.cxg").read_bytes()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p.csv", "good,bad\nyes,\n", "p.csv:2: a minimal pair needs"),
        ("p.csv", "better,worse\nyes,no\n", "minimal pairs with the fields good and bad"),
        ("p.scene", "hear the ball\n", "no `expect`"),
    ],
)
def test_a_bad_probe_is_refused_before_any_work(home, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(blick.BlickError, match=message):
        blick.study(home / "talk", tmp_path / "out", probes=tmp_path / name)
    assert not (tmp_path / "out").exists()


def test_the_learner_overgeneralises_and_begins_to_retreat(tmp_path, briefly):
    probes = EXAMPLES / "giggling.csv"
    done = blick.study(EXAMPLES / "causing.jsonl", tmp_path, probes=probes, age="24-25", sample=1, workers=1)
    assert values(done, "probe_preferred", "giggling.csv") == [0, 25]


@pytest.mark.parametrize(
    ("removed", "cause"),
    [("2;0", "needs the child's age"), ("%gra.*", "needs meanings"), (r"\*MOT.*\n.*\n.*\n", "none speaks")],
)
def test_a_refusal_names_what_the_corpus_lacks(tmp_path, removed, cause):
    (tmp_path / "a.cha").write_text(re.sub(removed, "", transcript("2;0", ["push"])))
    with pytest.raises(blick.BlickError, match=cause):
        blick.study(tmp_path / "a.cha", tmp_path / "out")


def test_the_transcripts_of_two_children_are_not_pooled_in_silence(tmp_path):
    for name in ("Kim", "Pat"):
        (tmp_path / f"{name}.cha").write_text(transcript("2;0", ["push"]).replace("CHI T", f"CHI {name} T"))
    said = []
    read_timeline([tmp_path], None, None, (None, None), 6, said.append)
    assert "2 children: Kim, Pat" in said[0]


def test_a_month_in_which_nothing_is_learned_and_markup_in_the_speech(tmp_path, briefly):
    odd = "</script><b>"
    rows = [(12, "MOT", "mo ki", "(r / run :agent (d / dog))"), (12, "CHI", "ki", "(r / run)")]
    rows += [(14, who, f"dog {odd} run", "(r / run :agent (d / dog))") for who in ("MOT", "CHI")] * 6
    with open(tmp_path / "p.csv", "w", newline="") as file:
        csv.writer(file).writerows([("age", "speaker", "utterance", "meaning"), *rows])
    done = blick.study(tmp_path / "p.csv", tmp_path / "out", **FAST)
    assert values(done, "child_exact") == [0, 100]
    page = (tmp_path / "out/report.html").read_text()
    assert odd not in page and page.count("</script>") == 2


def test_the_baseline_has_the_adults_words_in_their_order():
    heard = [("we", "went", "home"), ("we", "ran"), ("dogs", "went"), ("home",), ("dogs", "ran", "home")]
    lemmas = {"went": "go", "ran": "run", "dogs": "dog"}
    bigrams = Bigrams(Said(forms, tuple(lemmas.get(form, form) for form in forms)) for forms in heard)
    assert bigrams.say(["home", "go", "dog"]) == ("dogs", "went", "home")
    assert bigrams.in_order(["home", "the", "dog", "went"], ["go", "dog", "home"]) == ["home", "dog", "go"]
