"""Commands that make the grammar learn, and that give it an HMM."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from blick.output.display import counted, show_rows
from blick.workbench.arguments import InputPath
from blick.workbench.language import command
from grammar.errors import BlickError
from grammar.model.graph import Graph

if TYPE_CHECKING:
    from rich.status import Status

    from blick.learning import Learner
    from blick.workbench.bench import Workbench
    from learner.categories import Categories
    from learner.constructions.knowledge.store import Event

_MOST_LISTED = 20


@command('teach "SENTENCE" [means MEANING]', "Learn from a sentence, with its meaning or in the scene.")
def teach(bench: "Workbench", sentence: str, meaning: Graph | None) -> None:
    perceived = meaning or bench.scene
    if perceived is None:
        raise BlickError("there is nothing to learn from. Set a `scene` first, or add `means MEANING`.")

    failures: list[str | None] = []

    def hear(learner: "Learner") -> None:
        if meaning:
            failures.append(learner.teach(sentence, meaning))
        else:
            learner.hear(sentence, perceived)

    _give(bench, hear)
    if failures and failures[-1]:
        bench.say(f"The sentence does not have this meaning yet. {failures[-1]}", "yellow")


@command("learn PAIRS [age AGES]", "Learn from the rows of a pair file, and then `finish`.")
def learn(bench: "Workbench", file: InputPath, ages: str | None) -> None:
    from blick.checks.pairs import check_learned, warn_of_contradictions
    from blick.hearing import as_pairs
    from blick.selection import select_pairs

    # They are kept, so that a later edit of the file cannot change the past.
    pairs = list(select_pairs(as_pairs(file.path), ages))
    warn_of_contradictions(pairs, lambda message: bench.say(message, "yellow"))
    status = bench.screen.status("Learning")

    def hear_all(learner: "Learner") -> None:
        for heard, _ in enumerate(learner.hear_pairs(pairs), 1):
            status.update(f"Heard {heard:,} of {len(pairs):,} pairs")
        learner.finish()

    _give(bench, hear_all, status)
    check_learned(bench.grammar, pairs)
    bench.say(f"Heard {counted(len(pairs), 'pair')}. Now {bench.describe_grammar()}.")


@command("reorganise", "Merge, compose and forget now, without waiting for more pairs.")
def reorganise(bench: "Workbench") -> None:
    _give(bench, lambda learner: learner.reorganise())


@command("finish", "Reorganise, and open the grammar to new words, as `blick learn` does at its end.")
def finish(bench: "Workbench") -> None:
    _give(bench, lambda learner: learner.finish())


@command("changes", "List every change that learning has made to the grammar.")
def changes(bench: "Workbench") -> None:
    bench.say("\n".join(map(str, bench.session.state.events)) or "Nothing has been learned.")


@command("categories MODEL", "Load an HMM, whose labels let unknown words in as nouns and verbs.")
def categories(bench: "Workbench", file: InputPath) -> None:
    from learner.categories import Categories

    _adopt(bench, Categories.load(file.path))


@command("categories train CORPUS [states N]", "Train an HMM on a small corpus, and use it.")
def train(bench: "Workbench", file: InputPath, states: int | None) -> None:
    from blick.categories import train_categories

    with bench.screen.status("Training the HMM"):
        model = train_categories(file.path, device="cpu", states=states)
    _adopt(bench, model)


@command("categories none", "Do without an HMM.")
def drop_categories(bench: "Workbench") -> None:
    bench.session.change(bench.step, categories=None)


def _adopt(bench: "Workbench", model: "Categories") -> None:
    bench.session.change(bench.step, categories=model)
    bench.say(f"The HMM has {len(model.counts.start)} states, and knows {counted(len(model.words), 'word')}.")


def _give(bench: "Workbench", lesson: "Callable[[Learner], object]", status: "Status | None" = None) -> None:
    with status or bench.screen.status("Learning"):
        events = bench.session.teach(bench.step, lesson)
    if len(events) > _MOST_LISTED:
        tally = Counter(event.operator for event in events)
        kinds = ", ".join(f"{operator} {count:,}" for operator, count in tally.items())
        bench.say(f"{len(events):,} changes: {kinds}. `changes` lists them.")
    elif events:
        show_rows(map(_row, events), bench.screen, "green")
    else:
        bench.say("No construction changed.", "dim")


def _row(event: "Event") -> tuple[str, str]:
    return event.operator, str(event).partition(f" {event.operator} ")[2]
