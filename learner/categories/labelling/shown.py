"""What a grammar has shown of its words: which name things, which name events, and which say nothing."""

from collections import Counter
from collections.abc import Container, Mapping

from grammar.compiling.inheritance import Heritages, make_entries
from grammar.errors import BlickError
from grammar.model.definitions import Grammar
from grammar.model.usage import SKIPPED
from grammar.text.tokeniser import Tokeniser

Shown = Mapping[str, tuple[int, int, int]]  # for each form: its uses as a thing, as an event, and as neither


def shown_by(grammar: Grammar, corpus: Container[str] | None = None) -> Shown:
    """A thing fills a role and has none, and an event has roles and fills none.

    A learned word's class is not asked, since it may only repeat the labels that it was learned with.
    """
    constructions, usage = grammar.constructions, grammar.usage
    fills, holds = Counter[str](), Counter[str]()
    heritages: Heritages = {}
    for name in {name for name, _ in usage.tables if name}:
        for entry in make_entries(constructions[name], grammar, heritages)[:1]:
            links = [each for each in entry.bindings if each.filler]
            for counts, slots in ((fills, {e.filler for e in links}), (holds, {e.holder for e in links})):
                for slot in slots:
                    counts.update(usage.tables.get((name, str(slot)), ()))

    things, events = Counter[str](), Counter[str]()
    tokeniser = Tokeniser(grammar.clitics)
    for name, word in constructions.items():
        for entry in make_entries(word, grammar, heritages) if word.forms and not word.is_affix else ():
            if isinstance(entry.form, tuple) and len(forms := tokeniser.forms(" ".join(entry.form))) == 1:
                classes = entry.classes if word.since is None else ()
                held = min(holds[name], usage.used[name])  # one use may head several constructions
                things[forms[0]] += max(fills[name] - held, "noun" in classes)
                events[forms[0]] += max(held - fills[name], "verb" in classes)
    if not any(corpus is None or form in corpus for form in things + events):
        raise BlickError("the grammar shows no word of this corpus to be a thing or an event.")
    skipped = usage.tables.get(SKIPPED, Counter())
    return {form: (things[form], events[form], skipped[form]) for form in sorted(things + events + skipped)}
