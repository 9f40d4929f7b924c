"""Pairs that call on constructions which a person wrote. Those may say anything, and need the solver."""

from dataclasses import replace

from asp.linking.bonds import Bond
from asp.results.analysis import Analysis
from learner.constructions.knowledge.memory import Episode, Link, Parse, Reading
from learner.constructions.knowledge.store import Knowledge
from learner.constructions.parsing.parser import Evidence, Parser


class Written:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        used, constructions = knowledge.grammar.usage.used, knowledge.grammar.constructions
        # An earlier learner's constructions, too, may say more than a pattern can.
        self.names = {
            name
            for name, entries in knowledge.repertoire.entries.items()
            if any(entry.slots and not entry.loose for entry in entries)
            if constructions[name].since is None or (used[name] and name not in knowledge.patterns)
        }

    def analyse(self, episode: Episode) -> Analysis | None:
        return self._explain(episode) if self.names else None

    def _explain(self, episode: Episode) -> Analysis:
        analyser = self.knowledge.analyser
        found = analyser.explain_scene(episode.utterance, episode.scene)
        if not found.remaining_bindings:
            return found
        # A scene cannot vouch for what is passed on in features, so ask what a listener would understand.
        heard = analyser.best(episode.utterance)
        if not heard.complete or heard.guessed or not heard.meaning:
            return found
        missed = episode.scene.bindings() - heard.meaning.bindings()
        if not heard.meaning.edges or any(holder in heard.meaning.concepts for holder, _, _ in missed):
            return found
        return replace(heard, cued=found.cued)

    def settle(self, episode: Episode, analysis: Analysis | None, parser: Parser) -> bool:
        """If the analysis has more in it than patterns, record it, with hypotheses for what it leaves."""
        if not analysis or self.names.difference(self.knowledge.patterns).isdisjoint(analysis.constructions):
            return False
        if analysis.remaining_bindings:
            episode.reading = _left_over(analysis)
            parser.parse(episode, Evidence.NEW)
        episode.reading = None
        self.record(episode, None if analysis.remaining_bindings else analysis)
        return True

    def record(self, episode: Episode, analysis: Analysis | None = None) -> None:
        self.knowledge.memory.record(episode, Parse.of(analysis or self._explain(episode)))

    def penalise(self, episode: Episode, analysis: Analysis | None) -> None:
        """Count the patterns that a person wrote, and that were cued in vain."""
        idle = self.names & self.knowledge.patterns.keys() & (analysis.cued if analysis else set())
        self.knowledge.grammar.usage.unused.update(
            sorted(idle - {use.construction for use in episode.parse.uses()})
        )


def _left_over(analysis: Analysis) -> Reading:
    """The unexplained bindings that join the head of one fragment to a word."""
    words = {each.referents.get(None): each for each in analysis.constructs if each.word}
    free, links = {fragment.head for fragment in analysis.fragments}, []
    for holder, role, filler in analysis.remaining_bindings:
        if holder in words and words.get(filler) in free and holder != filler:
            free.remove(words[filler])
            links.append(Link(words[holder].start, Bond(role), words[filler].start))
    linked = {position for link in links for position in (link.head, link.dependent)}
    heard = sorted((each for each in words.values() if each.start in linked), key=lambda each: each.start)
    return Reading(
        tuple((each.name, each.start, each.end) for each in heard),
        tuple(links),
        analysis.named,
        analysis.heard,
    )
