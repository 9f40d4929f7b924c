"""Commands that analyse a sentence, and that ask about the analysis."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from blick.output.diagram import show_diagram
from blick.output.display import describe_cost, describe_meaning, show_findings, show_rows, show_tree
from blick.workbench.arguments import OutputPath
from blick.workbench.language import command
from blick.workbench.lookup import resolve
from grammar.errors import BlickError
from grammar.files.output_kinds import DRAWING
from grammar.files.outputs import Output
from grammar.model.graph import Graph

if TYPE_CHECKING:
    from asp.results.analysis import Analysis
    from blick.workbench.bench import Workbench

_BEST = 3


@command(
    "hear SENTENCE", "Analyse a sentence in the scene. At the prompt, just type it.", gives=("analysis",)
)
def hear(bench: "Workbench", sentence: str) -> None:
    bench.analysis = analyse(bench, sentence, bench.scene)
    show_diagram(bench.analysis, bench.screen)
    show_findings(bench.analysis, bench.screen, bindings=True)


@command("tree", "Show the last analysis as a tree, with the name of each constituent.", needs="analysis")
def tree(bench: "Workbench") -> None:
    show_tree(last(bench), bench.screen)


@command("best [N]", "List the last sentence's best analyses, with the reason for their order.", "analysis")
def best(bench: "Workbench", count: int | None) -> None:
    asked = last(bench)
    ranked = bench.session.analyzer.n_best(asked.utterance.text, count or _BEST, asked.scene)
    for number, (above, analysis) in enumerate(pairwise([None, *ranked]), 1):
        assert analysis
        bench.say(f"{number}.", "bold")
        show_diagram(analysis, bench.screen)
        rows = [("meaning", describe_meaning(analysis)), ("cost", describe_cost(analysis))]
        show_rows([*rows, *(_comparison(analysis, above, number - 1) if above else ())], bench.screen)
    if len(ranked) < (count or _BEST):
        bench.say("There are no others.")


@command("why", "Say what keeps the last sentence from being complete, or why its analysis won.", "analysis")
def why(bench: "Workbench") -> None:
    analyzer, asked = bench.session.analyzer, last(bench)
    nearest = analyzer.explain(asked.utterance.text, asked.scene)
    if not nearest.complete:
        bench.say("The nearest that it comes to a complete analysis:")
        show_diagram(nearest, bench.screen)
        show_rows((("because", reason) for reason in nearest.reasons), bench.screen)
        return
    won, *others = analyzer.n_best(asked.utterance.text, 2, asked.scene)
    bench.say(f"It is complete, and {'the next best analysis is:' if others else 'has no other analysis.'}")
    for rival in others:
        show_diagram(rival, bench.screen)
        show_rows([("meaning", describe_meaning(rival)), *_comparison(rival, won, 1)], bench.screen)


@command("why not NAME", "Say why the last sentence's analysis does without a construction.", "analysis")
def why_not(bench: "Workbench", name: str) -> None:
    asked, name = last(bench), resolve(name, bench.grammar.constructions, "construction")
    verdict, *reasons = bench.session.analyzer.why_not(asked.utterance.text, name, asked.scene)
    bench.say(verdict)
    show_rows((("because", reason) for reason in reasons), bench.screen)


@command(
    "produce [N] [MEANING]",
    "Say a meaning, or the last analysis's, in the N best ways.",
    gives=("production",),
)
def produce(bench: "Workbench", count: int | None, meaning: Graph | None) -> None:
    from blick.production import Producer

    meaning = meaning or (bench.analysis.meaning if bench.analysis else None)
    if meaning is None:
        raise BlickError("there is no meaning to say. Give one, or `hear` a sentence first.")
    production = bench.session.derived("producer", lambda: Producer(bench.grammar)).produce(
        meaning, count or 1
    )
    bench.produced = production.utterances
    production.show(bench.screen)


@command("draw FILE.svg", "Draw the last analysis: form, constructions and meaning.", needs="analysis")
def draw(bench: "Workbench", file: OutputPath) -> None:
    from blick.pictures import draw

    Output(file.path, DRAWING, overwrite=None).write(draw(last(bench)))
    bench.say(f"Drew {file.path}.")


@command("labels SENTENCE", "Show how likely the HMM finds each label for each word.", gives=("analysis",))
def labels(bench: "Workbench", sentence: str) -> None:
    if not bench.session.state.categories:
        raise BlickError("there is no HMM. Use `categories MODEL` or `categories train CORPUS` first.")
    bench.analysis = analyse(bench, sentence, bench.scene)
    rows = (
        (token.written, ", ".join(f"{label} {share:.0%}" for label, share in token.labels if share >= 0.005))
        for token in bench.analysis.utterance.tokens
    )
    show_rows(rows, bench.screen, "bold")


def analyse(bench: "Workbench", sentence: str, scene: Graph | None) -> "Analysis":
    """The best analysis, which knows if it is tied: a reader would not otherwise look for a rival."""
    analyzer = bench.session.analyzer
    found = analyzer.analyze(sentence, scene)
    return replace(found, tie=analyzer.analyze(sentence, scene, strict=True).tie) if found.complete else found


def last(bench: "Workbench") -> "Analysis":
    assert bench.analysis, "a command that calls this must need an analysis"
    return bench.analysis


def _comparison(analysis: "Analysis", above: "Analysis", rank: int) -> list[tuple[str, str]]:
    """Why one analysis comes after another, and what it does differently."""
    changes = {
        criterion: analysis.costs.get(criterion, 0) - above.costs.get(criterion, 0)
        for criterion in {**above.costs, **analysis.costs}
    }
    prices = ", ".join(f"{criterion} {change:+}" for criterion, change in changes.items() if change)
    if analysis.cost > above.cost:
        reason = f"costs {analysis.cost - above.cost} more ({prices})"
    elif above.complete and not analysis.complete:
        reason = "is partial, and a complete analysis comes first"
    elif analysis.cost == above.cost:
        reason = "ties with it, so the order means nothing"
    else:
        reason = "was found later: the search had reached its limit"
    own, other = _features(analysis), _features(above)
    return [
        (f"after {rank}", reason),
        ("only here", ", ".join(own - other)),
        ("not here", ", ".join(other - own)),
    ]


def _features(analysis: "Analysis") -> Counter[str]:
    tokens, scene = analysis.utterance.tokens, analysis.scene
    found = Counter(f"breaks {violation.name}" for violation in analysis.violations)
    for construct in analysis.constructs:
        words = " ".join(token.written for token in tokens[construct.start : construct.end])
        if not (construct.word and construct.word.literal):
            found[f'{construct.name} over "{words}"'] += 1
    found.update(f'skips "{word}"' for word in analysis.skipped)
    found.update(f"names {scene.name(thing) or scene.concepts[thing]}" for thing in analysis.named if scene)
    return found
