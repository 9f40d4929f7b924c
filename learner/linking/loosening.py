"""Learning words, loose constructions and cues from a run of pairs, on top of what the grammar knows."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from grammar.graph import Graph
from grammar.model import OpenClass, Role
from grammar.utterance import Utterance
from learner.constructions.knowledge import Knowledge
from learner.linking.alignment import Aligner
from learner.linking.lessons import Account, Use, count, weigher_for
from learner.linking.lexicon import Heard, Lexicon, hear
from learner.linking.readings import Reading, read
from learner.linking.shapes import Shapes

_USUAL = 0.4  # of a form's occurrences, for it to be taken as another mention of a thing


def learn_links(knowledge: Knowledge, pairs: Sequence[tuple[Utterance, Graph]], random: Random) -> None:
    lexicon = Lexicon(knowledge)
    lexicon.add_long_words(pairs)
    heard = [hear(knowledge.repertoire, *pair) for pair in pairs]
    texts = [utterance.text for (utterance, _), each in zip(pairs, heard, strict=True) if each.tokens]
    if not (heard := [each for each in heard if each.tokens]):
        return
    readings = _read(heard, lexicon)
    _note_repeats(knowledge, readings)
    accounts = _account_for(lexicon, heard, readings, texts)
    for account in accounts:
        count(knowledge, account, 1)
    knowledge.grammar.usage.cues = weigher_for(knowledge, accounts).weigh(random)
    knowledge.repertoire.outdate()


def _account_for(
    lexicon: Lexicon, heard: list[Heard], readings: list[Reading], texts: list[str]
) -> list[Account]:
    """Add the words and constructions that the readings need, and put each reading in those terms."""
    senses = [
        [((*each.words, ())[place], thing) for place, thing in reading.senses.items()]
        for each, reading in zip(heard, readings, strict=True)
    ]
    named = [
        dict(zip(each.senses, names, strict=True))
        for each, names in zip(readings, lexicon.name_senses(senses), strict=True)
    ]
    lexicon.open_word(OpenClass.UNKNOWN)

    worded = [
        [
            (link, (words[link.head], None if link.dependent is None else words[link.dependent]))
            for link in reading.links
        ]
        for reading, words in zip(readings, named, strict=True)
    ]
    met = (
        (link.shape, words, text) for links, text in zip(worded, texts, strict=True) for link, words in links
    )
    constructions = Shapes(lexicon.knowledge, lexicon).learn(met, len(heard))
    accounts = []
    for each, reading, words, links in zip(heard, readings, named, worded, strict=True):
        kept = ((constructions.get((link.shape, own)), link) for link, own in links)
        accounts.append(
            Account(
                each,
                reading.senses,
                words,
                [Use(name, link.head, link.dependent, link.shape.shared) for name, link in kept if name],
            )
        )
    return accounts


def _read(heard: list[Heard], lexicon: Lexicon) -> list[Reading]:
    situations, known = [each.situation for each in heard], lexicon.experience()
    aligner = Aligner(situations, known)
    aligned = list(zip(situations, aligner.align(), strict=True))
    forms = known.idle + Counter(form for each in situations for form in each.forms)
    for (form, _), used in known.senses.items():
        forms[form] += used
    senses = known.senses + Counter(
        (each.forms[place], each.things[thing])
        for each, alignment in aligned
        for thing, place in alignment.places.items()
    )
    usual = {sense for sense, used in senses.items() if used > max(_USUAL * forms[sense[0]], 3)}
    return [read(situation, alignment, usual, aligner.suits) for situation, alignment in aligned]


def _note_repeats(knowledge: Knowledge, readings: list[Reading]) -> None:
    """Which concepts are one thing however often they are named, and which roles take several fillers."""
    grammar = knowledge.grammar
    one_thing, repeated, filled = Counter[str](), Counter[str](), Counter[str]()
    for reading in readings:
        one_thing.update(thing for thing, words in reading.mentions if words > 1)
        one_thing.subtract(
            thing for thing, times in Counter(thing for thing, _ in reading.mentions).items() if times > 1
        )
        roles = Counter((link.head, link.shape.role) for link in reading.links)
        filled.update(role for _, role in roles)
        repeated.update(role for (_, role), times in roles.items() if times > 1)
    grammar.unique.update(+one_thing)
    for role, times in repeated.items():
        if role in grammar.roles and 100 * times >= filled[role]:
            grammar.roles[role] = Role(role, many=True)
