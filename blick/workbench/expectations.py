"""`expect ...`: what should be true by now. Each check says whether it holds, and what was found."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from blick.output.display import describe_meaning
from blick.workbench.language import FORMS, Form
from blick.workbench.lookup import resolve
from blick.workbench.queries import last
from grammar.errors import NOWHERE, BlickError, did_you_mean
from grammar.model.graph import Graph
from grammar.model.hierarchy import lineage
from grammar.notation.cxg.quoting import quote
from grammar.text.tokeniser import Tokeniser, fold

if TYPE_CHECKING:
    from blick.workbench.bench import Workbench

Verdict = tuple[bool, str]
Check = Callable[..., Verdict]


def expectation(usage: str, summary: str, needs: str | None = "analysis") -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        FORMS.append(Form(f"expect {usage}", summary, partial(_judge, check, True), needs))
        # With no summary, the negative form stays out of the help.
        FORMS.append(Form(f"expect not {usage}", "", partial(_judge, check, False), needs))
        return check

    return register


def _judge(check: Check, wanted: bool, bench: "Workbench", *values: Any) -> None:
    holds, found = check(bench, *values)
    if holds == wanted:
        bench.passed += 1
        bench.say("ok", "green")
        return
    place = bench.command.place if bench.command else NOWHERE
    bench.failures.append(str(BlickError(f"{bench.step}\n  but {found}", place)))
    bench.say(f"FAILED: {found}", "bold red")


@expectation("meaning MEANING", "The last analysis means this, whatever its variables are called.")
def meaning(bench: "Workbench", wanted: Graph) -> Verdict:
    found = last(bench).meaning or Graph()
    asked, given = _parts(wanted.normalised()), _parts(found.normalised())
    missing, extra = asked - given, given - asked
    lines = [f"the meaning is {describe_meaning(last(bench))}"]
    lines += (
        f"{title}: {', '.join(sorted(parts))}"
        for title, parts in (("missing", missing), ("extra", extra))
        if parts
    )
    return wanted.is_met_by(found), "\n  ".join(lines)


@expectation("meaning none", "It has no meaning at all.")
def no_meaning(bench: "Workbench") -> Verdict:
    return last(bench).meaning is None, f"the meaning is {describe_meaning(last(bench))}"


@expectation("complete", "It is complete.")
def complete(bench: "Workbench") -> Verdict:
    analysis = last(bench)
    return analysis.complete, "it is " + (
        "complete" if analysis.complete else f"partial: {'; '.join(analysis.reasons)}"
    )


@expectation("tie", "Another meaning, or another thing in the scene, fits it just as well.")
def tie(bench: "Workbench") -> Verdict:
    found = last(bench).tie
    if found is None:
        return False, "ties are looked for only after `hear`, in a complete analysis with no guess"
    return found, f"{'another' if found else 'no other'} reading costs the same"


@expectation("uses NAME", "It uses this construction, or one that inherits from it.")
def uses(bench: "Workbench", name: str) -> Verdict:
    constructions, used = bench.grammar.constructions, last(bench).constructions
    kinds = {kind for each in used for kind in lineage(each, constructions)}
    # A misspelt name is a mistake: `expect not uses` would always pass with it.
    return resolve(name, {*constructions, *used}, "construction") in kinds, f"it uses {_listed(sorted(used))}"


@expectation(
    "breaks NAME", "It breaks the constraint of this name, or would have to in order to be connected."
)
def breaks(bench: "Workbench", name: str) -> Verdict:
    asked = last(bench)
    nearest = asked if asked.violations else bench.session.analyzer.explain(asked.utterance.text, asked.scene)
    broken = [violation.name for violation in nearest.violations]
    return name in broken, f"it breaks {_listed(broken)}"


@expectation("skipped WORDS", "It skips just these words.")
def skipped(bench: "Workbench", words: str) -> Verdict:
    found = last(bench).skipped
    return _forms(bench, words) == tuple(map(fold, found)), f"it skips {_listed(found)}"


@expectation("guessed WORDS", "It guesses just these words.")
def guessed(bench: "Workbench", words: str) -> Verdict:
    found = last(bench).guessed
    return _forms(bench, words) == tuple(map(fold, found)), f"it guesses {_listed(found)}"


@expectation("refers NAMES", "It refers to all of these things in its scene.")
def refers(bench: "Workbench", names: list[str]) -> Verdict:
    scene = last(bench).scene or Graph()
    found = sorted(filter(None, map(scene.name, last(bench).named)))
    wanted = {resolve(name, scene.names, "thing called") for name in names}
    return wanted.issubset(found), f"it refers to {_listed(found)}"


@expectation("label WORD LABEL", "The HMM's likeliest label for that word of it is this one.")
def label(bench: "Workbench", word: str, wanted: str) -> Verdict:
    tokens = last(bench).utterance.tokens
    token = next((token for token in tokens if token.form == fold(word)), None)
    if token is None:
        raise BlickError(
            f"the last sentence has no {word}.{did_you_mean(word, (each.form for each in tokens))}"
        )
    found = token.labels[0][0] if token.labels else "unlabelled, as there is no HMM"
    return found == wanted, f"{word} is {found}"


@expectation("choice NAME", "`choose` picked this scene, or `none`.", needs="choice")
def choice(bench: "Workbench", name: str) -> Verdict:
    found = bench.choice or "none"
    return resolve(
        name, {*bench.session.state.offers, found, "none"}, "scene called"
    ) == found, f"it picked {found}"


@expectation("produced SENTENCE", "`produce` said this, in one of its ways.", needs="production")
def produced(bench: "Workbench", sentence: str) -> Verdict:
    said = [_forms(bench, each) for each in bench.produced]
    return _forms(bench, sentence) in said, f"it said {_listed(map(quote, bench.produced))}"


@expectation("learned OPERATOR", "Learning has used this operator, such as `merge`.", needs=None)
def learned(bench: "Workbench", operator: str) -> Verdict:
    used = dict.fromkeys(event.operator for event in bench.session.state.events)
    return operator in used, f"learning has used {_listed(used)}"


def _parts(graph: Graph) -> set[str]:
    return {*graph.concepts, *(f"{source}.{role}:{target}" for source, role, target in graph.bindings())}


def _forms(bench: "Workbench", text: str) -> tuple[str, ...]:
    return Tokeniser(bench.grammar.clitics).tokenise(text).forms


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "nothing"
