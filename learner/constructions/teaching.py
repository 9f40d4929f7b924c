"""Teaching: a pair whose meaning is just what its utterance means, and must come back out of the grammar."""

from asp.linking.bonds import CONSTANT
from grammar.model.graph import Graph
from grammar.model.usage import FULL_TRUST
from grammar.model.utterance import Utterance
from grammar.notation.penman import write_graph
from learner.constructions.alignment.lexicon import hear
from learner.constructions.cues.lessons import telling_cues
from learner.constructions.knowledge.memory import Episode
from learner.constructions.learner import LearningLoop

_STEPS = (10, 10, 20, 20, 40, 40, 80, 80)  # in tenths of a bit


def teach(learner: LearningLoop, utterance: Utterance, meaning: Graph) -> str | None:
    """Hear the pair, and go on changing the grammar until it is understood. If it never is, say why."""
    usage = learner.knowledge.grammar.usage
    is_as_written = learner.written.names and not usage.cues and not (usage.trust and usage.used)
    learner.hear(utterance, meaning)
    # A few counts would upset what a grammar's author settled, so they get a say only if they must.
    if is_as_written:
        usage.trust = 0
        if not _insist(learner, utterance, meaning, steps=()):
            return None
        usage.trust = FULL_TRUST
    obstacle = _insist(learner, utterance, meaning, _STEPS)
    if is_as_written and obstacle:
        usage.trust = 0
    return obstacle


def _insist(
    learner: LearningLoop, utterance: Utterance, meaning: Graph, steps: tuple[int, ...]
) -> str | None:
    knowledge = learner.knowledge
    episode = knowledge.memory.episodes[-1]

    def understood() -> Graph | None:
        return knowledge.analyser.best(utterance).meaning

    def is_right() -> bool:
        return (understood() or Graph()).same_as(meaning)

    if episode.reading and not is_right():
        learner.insist(episode)
    earlier = knowledge.grammar.usage.cues
    for step in steps if episode.reading and "cues" not in knowledge.without else ():
        if is_right():
            return None
        cues = {outcome: dict(weights) for outcome, weights in knowledge.grammar.usage.cues.items()}
        for outcome, cue, sign in telling_cues(knowledge, episode):
            cues.setdefault(outcome, {})[cue] = cues.get(outcome, {}).get(cue, 0) + sign * step
        knowledge.grammar.usage.cues = cues
        knowledge.repertoire.outdate()
    if is_right():
        return None
    knowledge.grammar.usage.cues = earlier
    knowledge.repertoire.outdate()
    taken = understood()
    return f"{_obstacle(learner, episode)} It is taken to mean {write_graph(taken) if taken else 'nothing'}."


def _obstacle(learner: LearningLoop, episode: Episode) -> str:
    heard = hear(learner.knowledge.repertoire, episode.utterance, episode.scene).situation
    lexicon = learner.reader.lexicon
    spoken = (thing for thing in heard.things if not lexicon.goes_unsaid(thing))
    if episode.reading is None:
        return "The constructions that were written by hand do not allow this meaning."
    if unnamed := [
        each for each in spoken if not any(lexicon.names_thing(form, each) for form in heard.forms)
    ]:
        things = ", ".join(thing.removeprefix(CONSTANT) for thing in dict.fromkeys(unnamed))
        return f"No word here is known to name {things}. Teach another sentence that does."
    if episode.parse.unexplained:
        return "No construction could be made for one of its roles."
    return "Another reading is still cheaper, as `why not` will show."
