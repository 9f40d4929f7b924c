"""Commands that set and edit the scene, and that offer a choice between scenes."""

from collections import Counter
from typing import TYPE_CHECKING

from blick.output.diagram import show_diagram
from blick.output.display import counted, describe_cost, describe_meaning, show_rows
from blick.workbench.language import command
from blick.workbench.lookup import resolve
from grammar.errors import BlickError, did_you_mean
from grammar.model.constraints import Constant
from grammar.model.graph import Edge, Graph
from grammar.notation.cxg import quoting
from grammar.notation.scenes import read_scene

if TYPE_CHECKING:
    from blick.workbench.bench import Workbench


@command("scene [SCENE]", "Set the scene in which sentences are heard, or show it.")
def scene(bench: "Workbench", given: Graph | None) -> None:
    if given is not None:
        _set(bench, given)
    else:
        bench.say(";\n".join(scene_lines(bench.scene)) if bench.scene else "There is no scene.")


@command("scene add THINGS", "Add to the scene. The new things may refer to the old by name.")
def add(bench: "Workbench", things: str) -> None:
    new = scene_lines(read_scene(things)) if things.startswith("(") else [things]
    try:
        larger = read_scene("\n".join([*scene_lines(bench.scene or Graph()), *new]))
    except BlickError as error:
        raise BlickError(error.cause) from None
    _set(bench, larger)


@command("scene remove NAME", "Remove a thing, or all unnamed things of a concept, with their bindings.")
def remove(bench: "Workbench", name: str) -> None:
    old = bench.scene or Graph()
    called = [old.name(node) or concept for node, concept in enumerate(old.concepts)]
    name = resolve(name, set(called), "thing called")
    gone = {node for node, each in enumerate(called) if each == name}
    # What had no name and belonged only to a removed thing, such as its colour, goes with it.
    while parts := {
        edge.target
        for edge in old.edges
        if edge.source in gone and isinstance(edge.target, int) and not old.name(edge.target)
    }.difference(gone):
        gone |= parts
    numbers = {node: number for number, node in enumerate(sorted(set(range(len(called))) - gone))}
    edges = tuple(
        Edge(numbers[source], role, numbers[target] if isinstance(target, int) else target)
        for source, role, target in old.edges
        if source not in gone and target not in gone
    )
    left = Graph(tuple(old.concepts[node] for node in numbers), edges, tuple(map(old.name, numbers)))
    _set(bench, left if numbers else None)


@command("scene edit", "Put the scene on the prompt, to be edited there.")
def edit(bench: "Workbench") -> None:
    bench.draft = "scene " + ";\n".join(scene_lines(bench.scene or Graph()))


@command("scene none", "Have no scene.")
def clear(bench: "Workbench") -> None:
    _set(bench, None)


@command(
    "offer NAME SCENE", "Offer a scene to choose from, or replace the one of that name.", gives=("offer",)
)
def offer(bench: "Workbench", name: str, given: Graph) -> None:
    name = name.removesuffix(":")
    if name == "none":
        raise BlickError("`none` stands for no choice. Give this scene another name.")
    bench.session.change(bench.step, offers=bench.session.state.offers | {name: given})
    _warn_of_misspellings(bench, given)


@command("offer none", "Withdraw all the scenes on offer.")
def withdraw(bench: "Workbench") -> None:
    bench.session.change(bench.step, offers={})


@command(
    "choose SENTENCE",
    "Pick the scene on offer that the sentence fits best. A tie picks none.",
    needs="offer",
    gives=("analysis", "choice"),
)
def choose(bench: "Workbench", sentence: str) -> None:
    offers = bench.session.state.offers
    if len(offers) < 2:
        raise BlickError(
            f"a choice needs two scenes on offer, and there {'is one' if offers else 'are none'}."
        )
    analyses = {name: bench.session.analyzer.analyze(sentence, each) for name, each in offers.items()}
    # Cost alone will not do: a word pays nothing in a scene that has no such thing for it to name.
    misfit = {name: (-len(analysis.named), analysis.cost) for name, analysis in analyses.items()}
    ranked = sorted(misfit, key=misfit.__getitem__)
    winners = [name for name in ranked if misfit[name] == misfit[ranked[0]]]
    bench.analysis, bench.choice = analyses[ranked[0]], None if winners[1:] else winners[0]
    show_diagram(bench.analysis, bench.screen)
    rows = (
        (name, f"names {counted(len(analyses[name].named), 'thing')}; cost {describe_cost(analyses[name])}")
        for name in ranked
    )
    show_rows([("meaning", describe_meaning(bench.analysis)), *rows], bench.screen)
    bench.say(
        f"It picks {bench.choice}." if bench.choice else f"It cannot choose: {' and '.join(winners)} tie.",
        "bold",
    )


def scene_lines(graph: Graph) -> list[str]:
    """The scene notation for a graph, with one line for each thing that is named or stands alone."""
    mentions = Counter(edge.target for edge in graph.edges)
    inline = {node for node in range(len(graph.concepts)) if mentions[node] == 1 and not graph.name(node)}

    def filler(target: int | str) -> str:
        if isinstance(target, str):
            return quoting.value(Constant(target))
        return instance(target) if target in inline else quoting.name(graph.name(target))

    def instance(node: int) -> str:
        concept = graph.concepts[node]
        roles = [f"{quoting.name(role)}: {filler(to)}" for source, role, to in graph.edges if source == node]
        # Without brackets, these could be taken for the name of a thing.
        ambiguous = not graph.name(node) and (
            node not in inline or concept.islower() or concept in graph.names
        )
        return quoting.name(concept) + (f"({', '.join(roles)})" if roles or ambiguous else "")

    return [
        (f"{quoting.name(graph.name(node))} = " if graph.name(node) else "") + instance(node)
        for node in range(len(graph.concepts))
        if node not in inline
    ]


def _set(bench: "Workbench", new: Graph | None) -> None:
    bench.session.change(bench.step, scene=new)
    if new:
        _warn_of_misspellings(bench, new)


def _warn_of_misspellings(bench: "Workbench", graph: Graph) -> None:
    """A scene may hold what the grammar has never heard of, so this cannot be an error."""
    for concept in sorted(set(graph.concepts) - bench.grammar.concepts.keys()):
        if hint := did_you_mean(concept, bench.grammar.concepts, cutoff=0.75):
            bench.say(f"The grammar has no concept {concept}.{hint}", "yellow")
