"""Commands that analyse a sentence, and that ask about the analysis."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from blick.diagram import show_diagram
from blick.display import describe_cost, describe_meaning, show_findings, show_rows, show_tree
from blick.workbench.language import command
from grammar.errors import BlickError
from grammar.graph import Graph

if TYPE_CHECKING:
    from asp.analysis import Analysis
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
