"""Why a sentence is not complete, and why its best analysis does without some construction."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from asp.cueing.constructions import Leeway
from asp.diagnosis.faults import Requirement, wanted
from asp.diagnosis.inquiry import MAX_FAULTS, Inquiry, distance
from asp.results.analysis import Analysis
from asp.results.reasons import at, not_in_grammar
from grammar.compiling.entries import Entry
from grammar.errors import BlickError, did_you_mean
from grammar.model.definitions import OpenClass
from grammar.model.hierarchy import lineage
from grammar.model.usage import SKIPPED
from grammar.model.utterance import Token

_MOST_TRIED = 25  # words, each of which may be the one too many


def explain(inquiry: Inquiry, best: Analysis) -> Analysis:
    """The connected analysis that breaks the fewest constraints, or else `best` itself.

    If that breaks none, prices alone kept it from being the best, so `best` is the one to explain.
    """
    is_connected = len(best.fragments) == 1 and not best.skipped
    if best.complete or (is_connected and distance(best) == 1):
        return best
    if unknown := inquiry.unknown(guessing=True):  # any fault of form may be no more than their lack
        if all(_was_skipped(inquiry, token) for token in unknown):
            return best
        nearest = inquiry.nearest(most_faults=0)
        if nearest and _is_outbid(nearest, best):
            return _with_unknown(inquiry, best, best.reasons)
        return _with_unknown(inquiry, nearest or best, nearest.reasons if nearest else ())
    nearest = inquiry.nearest(most_faults=1 if is_connected else MAX_FAULTS)
    if nearest and nearest.complete:
        dearer = f"a complete analysis costs {nearest.cost - best.cost} more ({_extra(nearest, best)})"
        return replace(best, reasons=(*best.reasons, *([dearer] if nearest.cost > best.cost else [])))
    if nearest and distance(nearest) <= 1:
        is_guesswork = any(isinstance(each.rule, Requirement) for each in nearest.violations)
        if not is_guesswork:
            return nearest
    elif is_connected:
        return best
    stray = next(_strays(inquiry), None)
    if nearest:
        return _with_unknown(inquiry, nearest, [*nearest.reasons, *([f"or else {stray}"] if stray else [])])
    return _with_unknown(inquiry, best, [stray] if stray else best.reasons)


def _was_skipped(inquiry: Inquiry, token: Token) -> bool:
    """Whether a learner has heard the word, and found no use for it. It is then neither new nor misspelt."""
    return token.form in inquiry.repertoire.grammar.usage.tables.get(SKIPPED, ())


def _is_outbid(nearest: Analysis, best: Analysis) -> bool:
    return not distance(nearest) and not nearest.violations and nearest.cost > best.cost


def _with_unknown(inquiry: Inquiry, analysis: Analysis, reasons: Iterable[str]) -> Analysis:
    """Words without an entry come first, guessed or not, since they are the likeliest cause."""
    forms = inquiry.repertoire.mentioned
    hints = {
        not_in_grammar(token, inquiry.repertoire): (
            "" if _was_skipped(inquiry, token) else did_you_mean(token.form, +forms, cutoff=0.8)
        )
        for token in inquiry.unknown(guessing=False)
    }
    hinted = (f"{reason}.{hint}" if hint else reason for reason, hint in hints.items())
    return replace(analysis, reasons=(*hinted, *(reason for reason in reasons if reason not in hints)))


def _strays(inquiry: Inquiry) -> Iterator[str]:
    """No constraint is broken by a word for which no construction has a place."""
    tokens = inquiry.utterance.tokens
    for position, token in enumerate(tokens if len(tokens) <= _MOST_TRIED else ()):
        rest = replace(inquiry.utterance, tokens=tokens[:position] + tokens[position + 1 :])
        shorter = replace(inquiry, utterance=rest)
        if next(shorter.complete(), None) and (usual := shorter.usual()) and usual.complete:
            yield f'"{token.written}" (word {position + 1}) is out of place: the rest is complete without it'


def why_not(inquiry: Inquiry, best: Analysis, name: str) -> list[str]:
    """A verdict, and then its reasons. For an abstract construction, any that inherits from it will do."""
    repertoire, constructions = inquiry.repertoire, inquiry.repertoire.grammar.constructions
    if name not in constructions:
        raise BlickError(f"there is no construction called {name}." + did_you_mean(name, constructions))
    names = {name}
    if constructions[name].abstract:
        names = {each for each in constructions if name in lineage(each, constructions)}
    if used := sorted(names & best.constructions):
        return [f"{name} is used in the best analysis" + ("" if name in used else f", as {', '.join(used)}")]
    entries = [
        entry for each in sorted(names) for entry in repertoire.affixes.get(each, repertoire.entries[each])
    ]
    if not entries:
        return [f"{name} is abstract, and nothing that can be used inherits from it"]

    inquiry = replace(inquiry, forced=names)
    if not _is_cued(inquiry, Leeway.ALL) and (lacking := list(_lacking(inquiry, name, entries))):
        return [f"{name} is not cued", *lacking]
    sound = next(inquiry.complete(), None)
    if not sound and not best.complete:
        sound = inquiry.usual()
    if sound:
        return [_dearer(name, sound, best), *(each for each in sound.reasons if each not in best.reasons)]
    if nearest := inquiry.nearest():
        return [f"{name} does not fit", *nearest.reasons]
    if partial := inquiry.usual():
        return [f"{name} fits only in a partial analysis", *partial.reasons]
    return [f"{name} does not fit: no analysis that uses it was found with up to {MAX_FAULTS} faults of form"]


def _is_cued(inquiry: Inquiry, leeway: Leeway) -> bool:
    cued = inquiry.cued(leeway)
    options = inquiry.hearing.links.options(inquiry.forced) if inquiry.hearing.links else ()
    entries = (*cued.entries, *(each.entry for each in (*cued.words, *options)))
    return any(name in inquiry.forced for entry in entries for name in entry.names)


def _lacking(inquiry: Inquiry, name: str, entries: list[Entry]) -> Iterator[str]:
    if any(entry.form for entry in entries):
        place = inquiry.repertoire.grammar.constructions[name].place
        forms = dict.fromkeys(_form(entry) for entry in entries if entry.form)
        verb = "has" if entries[0].is_affix else "is"
        yield f"no word here {verb} {' | '.join(list(forms)[:6])}{' | ...' * (len(forms) > 6)}{at(place)}"
    # Cueing drops a construction with an empty slot, so each slot is asked about in one of its own.
    probes = {
        Entry(slot.key, entry.name, slots=(replace(slot, key=f"{slot.key}?"),)): slot
        for entry in entries
        for slot in entry.slots
        if slot.required
    }
    fillable = set(inquiry.cued(Leeway.ALL, probes).entries)
    yield from dict.fromkeys(
        f"{probe.name}: nothing here can be its {slot.name} ({wanted(slot)}){at(slot.declared.place)}"
        for probe, slot in probes.items()
        if probe not in fillable
    )


def _form(entry: Entry) -> str:
    form = entry.form or ()
    return f"<{form.value}>" if isinstance(form, OpenClass) else " ... ".join(f'"{piece}"' for piece in form)


def _extra(rival: Analysis, best: Analysis) -> str:
    extra = {
        criterion: rival.costs.get(criterion, 0) - best.costs.get(criterion, 0)
        for criterion in sorted({*rival.costs, *best.costs})
    }
    return ", ".join(f"{criterion} {amount:+}" for criterion, amount in extra.items() if amount)


def _dearer(name: str, rival: Analysis, best: Analysis) -> str:
    instead = ", ".join(sorted(best.constructions - rival.constructions))
    other = f"the best analysis{f', which uses {instead}' if instead else ''}"
    if rival.cost == best.cost:
        return f"{name} fits, and ties at {best.cost} with {other}"
    if rival.cost < best.cost:
        return f"{name} fits at a cost of {rival.cost}, which the search for {other} did not reach"
    return f"{name} fits, but costs {rival.cost - best.cost} more ({_extra(rival, best)}) than {other}"
