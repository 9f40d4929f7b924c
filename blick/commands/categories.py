"""`blick categories`: train, label, curve and show."""

import json
import math
import sys
from collections import deque
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from blick.commands.options import Age, Json, Overwrite
from grammar.compiling.collector import in_bulk
from grammar.errors import BlickError

if TYPE_CHECKING:
    from blick.categories import Curves
    from learner.categories.methods import Labelled

app = typer.Typer(help="Find nouns and verbs in raw speech.", no_args_is_help=True, rich_markup_mode=None)

Model = Annotated[Path, typer.Argument(metavar="MODEL.npz", help="A model from `blick categories train`.")]
Corpus = Annotated[list[Path], typer.Argument(metavar="CORPUS", help="Text, CoNLL-U or CHAT.")]
Seeds = Annotated[Path | None, typer.Option(metavar="FILE", help="Seed nouns, one a line.")]
SeedCount = Annotated[int | None, typer.Option(metavar="N", help="Use only the first N seeds.")]
Device = Annotated[str, typer.Option(metavar="auto|cpu|gpu", help="auto takes a GPU if there is one.")]
Speakers = Annotated[str, typer.Option(metavar="LIST", help="Speakers, as MOT,FAT. Default: the adults.")]
Threshold = Annotated[
    str, typer.Option(metavar="NAME", help="Paper's method: fixed, linear, exponential or logarithmic.")
]
Aggregate = Annotated[bool, typer.Option(help='Paper\'s method: "once a verb, always a verb".')]
Distinct = Annotated[
    bool, typer.Option("--distinct-seeds", help="Paper's method: count different seeds, not occurrences.")
]


@app.command()
def train(
    corpus: Corpus,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL.npz", help="Where the model goes.")
    ],
    states: Annotated[
        int | None, typer.Option(metavar="N", help="Hidden states. Default: by the size of the corpus.")
    ] = None,
    iterations: Annotated[
        int | None,
        typer.Option(metavar="N", help="Exactly N passes from one start. Default: until converged."),
    ] = None,
    seeds: Seeds = None,
    function_words: Annotated[
        Path | None, typer.Option(metavar="FILE", help="One class a line, as `determiner: the a an`.")
    ] = None,
    grammar: Annotated[
        Path | None,
        typer.Option(
            "--grammar", metavar="GRAMMAR", help="Its words for things and events are further seeds."
        ),
    ] = None,
    clitics: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Clitics, one a line, as -n't or l'-.")
    ] = None,
    device: Device = "auto",
    seed: Annotated[int, typer.Option(metavar="N", help="The random seed.")] = 0,
    speakers: Speakers = "",
    age: Age = None,
    online: Annotated[bool, typer.Option("--online", help="Hear each utterance once, as a stream.")] = False,
    overwrite: Overwrite = False,
) -> None:
    """Train an HMM on raw speech. The word lists default to English; another language needs only --seeds.

    After Ctrl-C, the same command goes on from where it stopped.
    """
    from blick.categories import train_categories, train_categories_online
    from learner.checkpoints import beside

    if online and iterations is not None:
        raise BlickError("--online hears each utterance once, so it takes no --iterations.")
    options: dict[str, Any] = {"states": states, "device": device, "seed": seed, "say": _say}
    options |= {
        "seeds": seeds,
        "function_words": function_words,
        "clitics": clitics,
        "grammar": grammar,
        "speakers": _split(speakers),
        "age": age,
    }
    options |= {"checkpoint": beside(output), "output": output, "overwrite": overwrite}
    try:
        if online:
            deque(train_categories_online(corpus, **options), maxlen=0)
        else:
            train_categories(corpus, iterations=iterations, **options)
    except KeyboardInterrupt:
        _say("Stopped. Run the same command to resume.")
        raise typer.Exit(130) from None
    _say(f"Wrote {output}.")


@app.command()
def label(
    model: Model,
    corpus: Corpus,
    seeds: Seeds = None,
    seed_count: SeedCount = None,
    method: Annotated[str, typer.Option(metavar="default|paper", help="How labels are found.")] = "default",
    batch: Annotated[
        bool, typer.Option("--batch", help="Paper's method: count the whole corpus first.")
    ] = False,
    aggregate: Aggregate = True,
    threshold: Threshold = "fixed",
    distinct_seeds: Distinct = False,
    speakers: Speakers = "",
    age: Age = None,
    device: Device = "auto",
    as_json: Json = False,
) -> None:
    """Label each word noun, verb, function or other, and mark the main verb with *."""
    from blick.categories import Categories, PaperRules, label_corpus, labels_as_json

    rules = PaperRules(batch, aggregate, threshold, distinct_seeds)
    if method == "default" and rules != PaperRules():
        raise BlickError("--batch, --no-aggregate, --threshold and --distinct-seeds need --method paper.")
    loaded = Categories.load(model).with_seeds(seeds, seed_count)
    chosen = rules if method == "paper" else method
    if as_json and method == "default":
        lines = labels_as_json(loaded, corpus, _split(speakers), age, device)
    else:
        said = label_corpus(loaded, corpus, method=chosen, speakers=_split(speakers), age=age, device=device)
        lines = map(_as_json if as_json else _as_text, said)
    with in_bulk():
        sys.stdout.writelines(lines)


def _as_json(sentence: "Labelled") -> str:
    return json.dumps(sentence._asdict(), ensure_ascii=False) + "\n"


def _as_text(sentence: "Labelled") -> str:
    words = [f"{word}/{name}" for word, name in zip(sentence.words, sentence.labels, strict=True)]
    if sentence.verb is not None:
        words[sentence.verb] += "*"
    return " ".join(words).translate(_CONTROLS) + "\n"


@app.command()
def curve(
    model: Model,
    gold: Annotated[
        list[Path],
        typer.Argument(metavar="GOLD", help="One tagged corpus a child. More .npz files are HMM restarts."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="STEM", help="Write STEM.png, STEM.svg and STEM.csv.")
    ] = Path("curve"),
    seeds: Seeds = None,
    seed_counts: Annotated[str, typer.Option(metavar="LIST", help="A line for each.")] = "5,10,15,30,45,75",
    aggregate: Aggregate = True,
    threshold: Threshold = "fixed",
    distinct_seeds: Distinct = False,
    speakers: Speakers = "",
    age: Age = None,
    tag_map: Annotated[Path | None, typer.Option(metavar="FILE", help="CHAT's %mor tags to UPOS.")] = None,
    device: Device = "auto",
    as_json: Json = False,
    overwrite: Overwrite = False,
) -> None:
    """Plot noun F and verb precision against sentences heard, and print both methods' final scores."""
    from blick.categories import Categories, PaperRules, category_curves
    from learner.categories.curves.measuring import curve_outputs

    if not all(count.isdecimal() for count in _split(seed_counts)):
        raise BlickError(f"--seed-counts takes whole numbers, as 5,15,30, not {seed_counts}.")
    curve_outputs(output, [model, *gold, seeds, tag_map], overwrite)
    restarts = [model, *(path for path in gold if path.suffix == ".npz")]
    curves = category_curves(
        [Categories.load(path).with_seeds(seeds) for path in restarts],
        [path for path in gold if path not in restarts],
        seed_counts=[int(count) for count in _split(seed_counts)],
        rules=PaperRules(aggregate=aggregate, threshold=threshold, distinct_seeds=distinct_seeds),
        speakers=_split(speakers),
        age=age,
        tag_map=tag_map,
        device=device,
    )
    _print_scores(curves, as_json)
    if curves.argument_agreement:
        single, every = curves.argument_agreement
        _say(f"Core arguments equal gold nouns for {single:.1f}% of single verbs and {every:.1f}% of all.")
    _say(f"Wrote {', '.join(map(str, curves.save(output, overwrite=overwrite)))}.")


@app.command()
def show(
    model: Model,
    words: Annotated[int, typer.Option(min=1, metavar="N", help="Words to list for each state.")] = 10,
    seeds: Seeds = None,
    seed_count: SeedCount = None,
    as_json: Json = False,
) -> None:
    """List each state's label and commonest words."""
    from blick.categories import Categories

    states = Categories.load(model).with_seeds(seeds, seed_count).describe(words)
    if not as_json:
        print(f"state  {'label':<13}  {'tokens':>9}  words")
    for state in states:
        if as_json:
            print(json.dumps(asdict(state), ensure_ascii=False))
        else:
            listed = " ".join(
                ([f"({state.function_class})"] if state.function_class else []) + list(state.words)
            )
            _print(
                f"{state.state:>5}  {state.label:<8} {state.probability:>4.0%}  {state.tokens:>9,}  {listed}"
            )


def _print_scores(curves: "Curves", as_json: bool) -> None:
    if not as_json:
        print(f"{'method':<19}  seeds" + "".join(f"{name:>16}" for name in curves.curves[0].final))
    for line in curves.curves:
        scores = {name: None if math.isnan(score) else round(score, 1) for name, score in line.final.items()}
        if as_json:
            print(json.dumps({"method": line.method, "seeds": line.seeds, **scores}))
        else:
            cells = ("-" if score is None else score for score in scores.values())
            print(f"{line.method:<19}  {line.seeds:>5}" + "".join(f"{cell:>16}" for cell in cells))


def _split(listed: str) -> list[str]:
    return listed.replace(",", " ").split()


def _print(line: str) -> None:
    """A corpus's control characters are shown, not obeyed."""
    print(line.translate(_CONTROLS))


def _say(message: str) -> None:
    print(message, file=sys.stderr)


_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}
