"""Time each part of blick at one size and at ten times that size, on made-up inputs.

python benchmarks/wide.py [PART...]

Times are CPU times. A growth of 10 is in step with the size, and 1 means that size does not matter.
"""

import csv
import gc
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

import blick

Timings = Iterator[tuple[str, float]]  # what was done, and the seconds that it took

_WORDS = random.Random(0).sample(list(map("".join, product(*["bdfgklmnprstvz", "aeiou"] * 3))), 60_000)
_VERBS, _NOUNS, _UNKNOWN = _WORDS[:5], _WORDS[5:25], _WORDS[-100:]
_KINDS = ("written", "counted", "loose")
_NOUN = """
feature number: singular | plural
abstract construction Noun class thing
  inflection
    singular "*": number <- singular
    plural "*s": number <- plural
"""
_PHRASE = """
construction {name} used 9
  constituents
    agent: class thing
    head: class act
    {marker}theme: class thing
  form
    agent before head before {order}theme
  meaning
    head.agent <-> agent
    head.theme <-> theme
  designates head
"""
_LINK = """
loose construction {role}-LINK used 9
  constituents
    head: any
    dependent: any
  form
    {order}
  meaning
    head.{role} <-> dependent
  designates head
cues "role {role}": "{side}" 30, {cues}
"""


def grammar_text(words: int, constructions: int = 1, kind: str = "written") -> str:
    """The kinds: written (with inflected nouns), counted (with counts for slots) or loose (with cues)."""
    lines = ["class thing, act", "role agent, theme", "word ANY <unknown> class thing"]
    lines.append(_NOUN)
    noun = "< Noun" if kind == "written" else "class thing"
    for word in _WORDS[:words]:
        sort = "class act" if word in _VERBS else noun
        lines += [f"concept {word}", f'word {word.upper()} "{word}" means {word} {sort} used 3']
    if kind == "counted":
        things, acts = (", ".join(f"{word.upper()} 3" for word in some) for some in (_WORDS[5:words], _VERBS))
        lines += ["utterances 15", f"counts CLAUSE.head: {acts}", f"counts fragments: {acts}"]
        lines += [f"counts {table}: {things}" for table in ("CLAUSE.agent", "CLAUSE.theme", "alone")]
    if kind != "loose":
        lines.append(_PHRASE.format(name="CLAUSE", marker="", order=""))
        for word in _WORDS[100 : 99 + constructions]:
            marker = f'marker: "{word}"\n    '
            lines.append(_PHRASE.format(name=f"CLAUSE-{word}", marker=marker, order="marker before "))
        return "\n".join(lines)
    heads = ", ".join(f'"head={word}" 120' for word in _VERBS)
    lines += ['cues "meant": "any word" 60', 'cues "link": "after" -60, "before" -60']
    for role, order, side in (
        ("agent", "dependent before head", "before"),
        ("theme", "head before dependent", "after"),
    ):
        cues = ", ".join([heads, *(f'"dep={word} {side}" 5' for word in _WORDS[:words])])
        lines.append(_LINK.format(role=role, order=order, side=side, cues=cues))
    return "\n".join(lines)


def events(count: int) -> list[tuple[str, str, str]]:
    rng = random.Random(0)
    return [(one, rng.choice(_VERBS), other) for one, other in (rng.sample(_NOUNS, 2) for _ in range(count))]


def meaning(agent: str, act: str, theme: str) -> str:
    return f"(x / {act} :agent (y / {agent}) :theme (z / {theme}))"


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    started = time.process_time()
    result = function(*arguments)
    return time.process_time() - started, result


def analysing(analyzer: blick.Analyzer, rows: list[tuple[str, str, str]], scene: Any = None) -> float:
    """The median time. A wrong meaning would make it worthless, and stops the run."""
    results = [timed(analyzer.analyze, " ".join(row), scene) for row in rows]
    for row, (_, analysis) in zip(rows, results, strict=True):
        theme = next(
            (each.word.guess for each in analysis.constructs if each.word and each.word.guess), row[2]
        )
        assert analysis.meaning.same_as(blick.read_graph(meaning(*row[:2], theme))), row
    return statistics.median(seconds for seconds, _ in results)


def storing(text: str, folder: Path) -> Timings:
    (path := folder / "large.cxg").write_text(text)
    seconds, grammar = timed(blick.load, path)
    yield "load", seconds
    seconds, analyzer = timed(blick.Analyzer, grammar)
    yield "index", seconds
    yield "first sentence", analysing(analyzer, events(1))
    unknown = [(*row[:2], word) for row, word in zip(events(30), _UNKNOWN, strict=False)]
    yield "first unknown word", analysing(analyzer, unknown[:1])
    yield "a sentence", analysing(analyzer, events(100))
    yield "a sentence with an unknown word", analysing(analyzer, unknown[1:])
    yield "save", timed(blick.save, grammar, folder / "saved.cxg")[0]


def scenes(things: int, _: Path) -> Timings:
    rows = events(things // 3)
    scene = "\n".join(f"{act}(agent: {agent}(), theme: {theme}())" for agent, act, theme in rows)
    seconds, graph = timed(blick.read_scene, scene + f"\n{_NOUNS[0]}()" * (things % 3))
    yield "read", seconds
    for kind in _KINDS:
        analyzer = blick.Analyzer(blick.loads(grammar_text(100, kind=kind)))
        yield f"a sentence, {kind}", analysing(analyzer, rows[:6] * 2, graph)


def readers(count: int, folder: Path) -> Timings:
    rows = [(" ".join(row), meaning(*row)) for row in events(count)]
    with (folder / "pairs.csv").open("w", newline="") as sheet:
        csv.writer(sheet).writerows([("utterance", "meaning"), *rows])
    texts = {
        "pairs.jsonl": "".join(
            json.dumps({"utterance": text, "meaning": graph}) + "\n" for text, graph in rows
        ),
        "pairs.amr": "".join(f"# ::snt {text}\n{graph}\n\n" for text, graph in rows),
        "corpus.txt": "".join(f"{text} .\n" for text, _ in rows),
        "corpus.conllu": "".join(map(_conllu, events(count))),
        "corpus.cha": "@Begin\n@Participants:\tMOT Mother\n"
        + "".join(f"*MOT:\t{text} .\n" for text, _ in rows)
        + "@End\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    for name in ("pairs.csv", *texts):
        if name.startswith("pairs"):
            seconds, read = timed(
                lambda path: [pair.meaning_graph() for pair in blick.read_pairs(path)], folder / name
            )
        else:
            seconds, read = timed(lambda path: list(blick.read_corpus(path)), folder / name)
        assert len(read) == count, name
        yield name, seconds


def _conllu(words: tuple[str, ...]) -> str:
    links = zip(words, ("NOUN", "VERB", "NOUN"), (2, 0, 2), ("nsubj", "root", "obj"), strict=True)
    lines = (
        f"{n}\t{w}\t{w}\t{tag}\t_\t_\t{head}\t{role}\t_\t_\n"
        for n, (w, tag, head, role) in enumerate(links, 1)
    )
    return "".join(lines) + "\n"


def tagging(count: int, folder: Path) -> Timings:
    rng = random.Random(0)
    lines = (" ".join(rng.choices(_WORDS[:2000], k=6)) + "\n" for _ in range(count))
    (corpus := folder / "speech.txt").write_text("".join(lines))
    (seeds := folder / "seeds.tsv").write_text("\n".join(_NOUNS))
    (listed := folder / "function-words.txt").write_text("determiner: " + " ".join(_WORDS[1400:2000]))
    settings = {"states": 20, "iterations": 3, "seeds": seeds, "function_words": listed, "device": "cpu"}
    seconds, model = timed(lambda: blick.train_categories(corpus, **settings))
    yield "train 20 states for 3 rounds", seconds
    yield "label", timed(lambda: list(blick.label_corpus(model, corpus, device="cpu")))[0]


def production(words: int, _: Path) -> Timings:
    graphs = [blick.read_graph(meaning(*row)) for row in events(20)]
    for kind in _KINDS:
        seconds, producer = timed(blick.Producer, blick.loads(grammar_text(words, kind=kind)))
        yield f"index, {kind}", seconds
        results = [timed(producer.produce, graph) for graph in graphs]
        said = sum(result.utterance is not None for _, result in results)
        yield f"first meaning, {kind}", results[0][0]
        yield f"a meaning, {kind} ({said} of 20 said)", statistics.median(each for each, _ in results)


def reports(count: int, _: Path) -> Timings:
    grammar = blick.loads(grammar_text(count, count))
    yield "report", timed(blick.report, grammar, [" ".join(row) for row in events(8)])[0]
    yield "check", timed(blick.check_grammar, grammar)[0]


def start_up(folder: Path) -> Timings:
    (path := folder / "small.cxg").write_text(grammar_text(100))
    # An installed copy has its bytecode. The first of the runs makes that.
    settings = os.environ | {"PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    commands = {"--help": [], "repl": [path], "analyze": [path, " ".join(events(1)[0])]}
    for name, arguments in commands.items():
        yield f"blick {name}", statistics.median(_command([name, *arguments], settings) for _ in range(5))


def _command(arguments: list[Any], settings: dict[str, str]) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "blick", *arguments]
    subprocess.run(command, env=settings, input=b"", capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


# Each part, with what its size counts, and the smaller size.
PARTS: dict[str, tuple[Callable[[int, Path], Timings], str, int]] = {
    "written": (lambda size, folder: storing(grammar_text(size), folder), "words", 5000),
    "counted": (lambda size, folder: storing(grammar_text(size, kind="counted"), folder), "words", 5000),
    "loose": (lambda size, folder: storing(grammar_text(size, kind="loose"), folder), "words", 5000),
    "phrases": (lambda size, folder: storing(grammar_text(100, size), folder), "constructions", 1000),
    "scenes": (scenes, "things", 20),
    "readers": (readers, "rows", 1000),
    "tagging": (tagging, "utterances", 2000),
    "production": (production, "words", 1000),
    "reports": (reports, "words and as many constructions", 300),
}


def _afresh(timings: Timings) -> list[tuple[str, float]]:
    gc.collect()  # what earlier parts left
    return list(timings)


def main() -> None:
    chosen = sys.argv[1:] or ["start-up", *PARTS]
    if unknown := set(chosen) - {"start-up", *PARTS}:
        sys.exit(f"No such part: {', '.join(unknown)}. Choose from start-up, {', '.join(PARTS)}.")
    print("| Part | Task | Smaller, ms | Larger, ms | Growth |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for task, seconds in start_up(Path(folder)) if "start-up" in chosen else ():
            print(f"| start-up | {task} | {1000 * seconds:,.0f} | | |", flush=True)
        for name in filter(PARTS.get, chosen):
            part, unit, size = PARTS[name]
            list(part(max(size // 10, 30), Path(folder)))  # so that imports are not timed
            small, large = (_afresh(part(each, Path(folder))) for each in (size, 10 * size))
            title = f"{name}: {size:,} and {10 * size:,} {unit}"
            for (task, one), (_, ten) in zip(small, large, strict=True):
                print(
                    f"| {title} | {task} | {1000 * one:,.1f} | {1000 * ten:,.1f} | {ten / one:.1f} |",
                    flush=True,
                )
                title = ""


if __name__ == "__main__":
    main()
