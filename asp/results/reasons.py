"""Why an analysis is not complete, in plain words."""

from collections.abc import Iterator

from asp.diagnosis.clashes import clash, quoted
from asp.repertoire import Repertoire
from asp.results.analysis import Analysis
from asp.results.constructs import Construct
from asp.results.meaning import Unified
from grammar.compiling.entries import Slot
from grammar.errors import Place
from grammar.model.usage import SKIPPED
from grammar.model.utterance import Token


def reasons(analysis: Analysis, repertoire: Repertoire) -> list[str]:
    """At least one for any analysis that is not complete, and none for one that is."""
    if analysis.complete:
        return []
    found = [*_violations(analysis, repertoire), *_skips(analysis, repertoire)]
    for construct, slot in unfilled(analysis):
        found.append(f"{_named(construct, analysis)} lacks its {slot.name}{at(slot.declared.place)}")
    fragments = [_named(fragment, analysis) for fragment in analysis.fragments]
    if len(fragments) > 1:
        found.append(f"no construction joins {', '.join(fragments[:-1])} and {fragments[-1]}")
    if not found:
        found.append(f"{fragments[0]} is not what `root` asks for" if fragments else "there are no words")
    return found


def unfilled(analysis: Analysis) -> Iterator[tuple[Construct, Slot]]:
    for construct in analysis.constructs:
        filled = {slot for slot, _ in (*construct.parts, *construct.displaced)}
        for slot in construct.entry.slots:
            if slot not in filled and not slot.declared.optional:
                yield construct, slot


def not_in_grammar(token: Token, repertoire: Repertoire) -> str:
    reason = f'"{token.written}" is not in the grammar'
    if (meant := repertoire.morphology.meant(token.form)) and isinstance(meant.form, tuple):
        return f'{reason}, where {meant.gloss} is spelt "{meant.form[0]}"'
    return reason


def at(place: Place) -> str:
    """To end a reason with. A construction that was learned a moment ago has no place."""
    return f" ({place.file}:{place.line})" if place.line else ""


def _violations(analysis: Analysis, repertoire: Repertoire) -> Iterator[str]:
    if not (violations := analysis.violations):
        return
    unified, utterance = Unified(list(analysis.fragments), repertoire.ontology), analysis.utterance
    for violation in violations:
        rule, construct = violation.rule, violation.construct
        is_whole = construct.end - construct.start == analysis.heard
        where = "" if is_whole else f", in {quoted(construct, utterance)}"
        weight = f", at weight {violation.weight}" if violation.weight else ""
        name = rule.constraint.name or rule.owner
        yield f"{name}: {clash(rule, construct, unified, utterance)}{where}{weight}{at(violation.place)}"


def _skips(analysis: Analysis, repertoire: Repertoire) -> Iterator[str]:
    for position, token in enumerate(analysis.utterance.tokens[: analysis.heard]):
        if position not in analysis.used_positions:
            is_known = repertoire.knows(token.form) or repertoire.statistics.count(SKIPPED, token.form)
            yield (
                f'"{token.written}" fits no construction here'
                if is_known
                else not_in_grammar(token, repertoire)
            )


def _named(construct: Construct, analysis: Analysis) -> str:
    return f"{quoted(construct, analysis.utterance)} ({construct.name})"
