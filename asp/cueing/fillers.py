"""Words such as "please", which a learned grammar knows to mean nothing."""

from collections import Counter

from asp.costs.statistics import USES
from asp.repertoire import Repertoire
from grammar.model.usage import SKIPPED
from grammar.model.utterance import Token

_LEAST_IDLE, _MEANT_PER_IDLE = 2, 4


def marker_uses(repertoire: Repertoire, linking: bool = False) -> Counter[str]:
    """How often each form was a construction's function word. If `linking`, of one that links words."""
    uses: Counter[str] = Counter()
    for name, used in repertoire.grammar.usage.used.items():
        entries = (each for each in repertoire.entries[name][:1] if each.bindings or not linking)
        for slot in (slot for entry in entries for slot in entry.slots):
            uses.update({" ".join(repertoire.spelling(text)): used for text in slot.literals[:1]})
    return uses


def idle_and_meant(repertoire: Repertoire, form: str) -> tuple[int, int]:
    """How often the form meant nothing, and how often something."""
    statistics = repertoire.statistics
    entries = repertoire.words.get(form, ())
    names = {
        each.name
        for each in entries
        if isinstance(each.form, tuple) and not repertoire.spelling(each.form[0])[1:]
    }
    idle = statistics.count(SKIPPED, form) + repertoire.derived(marker_uses)[form]
    return idle, sum(statistics.raw[USES, ("word", name)] for name in names)


def is_filler(repertoire: Repertoire, token: Token) -> bool:
    """Whether leaving it out is no reason for doubt."""
    if SKIPPED not in repertoire.grammar.usage.tables:
        return False
    if token.is_punctuation:
        return token.form not in "-–—+/%"  # one of these may have changed a number
    idle, meant = idle_and_meant(repertoire, token.form)
    was_skipped = repertoire.statistics.count(SKIPPED, token.form) > 0
    return was_skipped and (not meant or idle >= max(_LEAST_IDLE, meant / _MEANT_PER_IDLE))
