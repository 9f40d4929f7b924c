"""The learned constructions as a network, for people to read: from item-based ones up to abstract ones.

`"put" ARG1 "in" ARG2` is a kind of `VERB ARG1 "in" ARG2`. That and its sisters with "on" and "to" are kinds
of one abstract construction, which is a kind of `VERB ARG1 ARG2`. A child inherits its meaning.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import chain
from unicodedata import normalize

from grammar.model.definitions import Construction
from learner.constructions import tuning
from learner.constructions.knowledge.patterns import Pattern, unused_name
from learner.constructions.knowledge.store import Knowledge
from learner.constructions.operators.entrenchment import parent_of


def arrange(knowledge: Knowledge) -> None:
    """Write each learned construction anew, with its parent and its clearest example."""
    constructions, patterns = knowledge.grammar.constructions, knowledge.patterns
    for name in [name for name, each in constructions.items() if each.abstract and each.since is not None]:
        if name not in knowledge.kept:
            knowledge.drop(name)
    learned = [name for name in sorted(patterns) if constructions[name].since is not None]
    written = {name: _rewritten(knowledge, name) for name in learned}
    parents = {name: parent_of(knowledge, name) for name in learned}
    ways = {name: list(patterns[name].blanked()) for name in learned if not parents[name]}
    sizes, paradigms = Counter(chain(*ways.values())), defaultdict(list)
    for name in filter(ways.get, ways):
        paradigms[max(ways[name], key=sizes.__getitem__)].append(name)
    for blanked, sisters in paradigms.items():
        parent = _without_markers(knowledge, blanked)
        if len(sisters) >= tuning.LEAST_SISTERS:
            abstract = _abstract(knowledge, sisters, written)
            written[abstract.name], parents[abstract.name], parent = abstract, parent, abstract.name
        parents |= dict.fromkeys(sisters, parent)

    for name in sorted(learned, key=lambda each: -knowledge.grammar.usage.used[each]):
        if (parent := parents[name]) in written and not written[
            parent
        ].example:  # its children took every use
            written[parent] = replace(written[parent], example=written[name].example)

    def add(name: str) -> None:
        if own := written.pop(name, None):
            parent = parents[name]
            if parent and (constructions.get(parent) or written[parent]).since is not None:
                add(parent)
                own = replace(own, parents=(parent,), meaning=())
            knowledge.repertoire.add(own)

    for name in list(written):
        add(name)


def _rewritten(knowledge: Knowledge, name: str) -> Construction:
    old, uses = knowledge.grammar.constructions[name], knowledge.memory.uses[name]
    texts = Counter(episode.utterance.text for episode in uses.values())
    endings = Counter(each.utterance.forms[each.parse.length :] for each in uses.values())
    # A clean example has little in it but the construction. Production ends an utterance as it does.
    clearest = min(
        uses.values(),
        key=lambda each: (
            len(each.parse.skipped) + len(each.parse.tops) + each.parse.unexplained,
            -endings[each.utterance.forms[each.parse.length :]],
            each.parse.length,
            -texts[each.utterance.text],
            each.utterance.text,
        ),
        default=None,
    )
    example = (
        normalize("NFC", clearest.utterance.text)
        if clearest and (knowledge.is_remembered(name) or not old.example)
        else old.example
    )
    return knowledge.patterns[name].to_construction(name, old.since, example)


def _without_markers(knowledge: Knowledge, pattern: Pattern) -> str | None:
    bare = pattern.keeping([index for index, part in enumerate(pattern.parts) if not isinstance(part, str)])
    wider = (
        name
        for name in knowledge.by_shape.get(bare.shape, ())
        if knowledge.includes(knowledge.patterns[name], bare)
    )
    return max(
        wider,
        key=lambda name: (sum(map(knowledge.options, knowledge.patterns[name].fillers)), name),
        default=None,
    )


def _abstract(knowledge: Knowledge, sisters: list[str], written: dict[str, Construction]) -> Construction:
    """It has the sisters' function words, the commonest first, and dates from when there were enough."""
    used, patterns = knowledge.grammar.usage.used, knowledge.patterns
    ranked = sorted(sisters, key=lambda name: -used[name])
    columns = zip(*(patterns[name].fillers for name in ranked), strict=True)
    fillers = (
        replace(some[0], words=tuple(dict.fromkeys(form for each in some for form in each.words)))
        for some in columns
    )
    pattern = replace(patterns[ranked[0]], fillers=tuple(fillers))
    name = unused_name(pattern.title(), {*knowledge.grammar.constructions, *written})
    since = sorted(written[each].since or 0 for each in sisters)[tuning.LEAST_SISTERS - 1]
    return replace(pattern.to_construction(name, since, written[ranked[0]].example), abstract=True)
