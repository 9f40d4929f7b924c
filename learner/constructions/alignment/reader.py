"""Readings of pairs: at once from the words that are known, and later from all the pairs together."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from learner.constructions import tuning
from learner.constructions.alignment.aligner import Aligner, Alignment
from learner.constructions.alignment.lexicon import Heard, Lexicon, hear
from learner.constructions.alignment.readings import Aligned, read
from learner.constructions.alignment.recognition import Boldness, recognise
from learner.constructions.alignment.segments import find_numerals
from learner.constructions.knowledge.memory import Episode, Reading
from learner.constructions.knowledge.store import Knowledge
from learner.constructions.operators.forgetting import least_telling


class Reader:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.lexicon = Lexicon(knowledge)
        self.known = self.lexicon.experience()  # from the starting grammar's pairs, which are not remembered
        grammar = knowledge.grammar
        is_own = bool(grammar.usage.heard)
        self._unique = set() if is_own else set(grammar.unique)
        self._many = set() if is_own else {name for name, role in grammar.roles.items() if role.many}

    def match(self, episode: Episode, boldness: Boldness) -> Reading:
        """By the words that are known, and any that are added for it."""
        if boldness:
            self.lexicon.add_spelt_long_words(episode)
        heard = hear(self.knowledge.repertoire, episode.utterance, episode.scene)
        alignment = recognise(self.lexicon, heard.situation, boldness)
        for thing, place in alignment.places.items():
            is_new = not self.lexicon.find(heard.words[place], heard.situation.things[thing])
            name = self.lexicon.word([heard.words[place]], heard.situation.things[thing])
            if is_new and boldness is Boldness.GUESSING:
                self.lexicon.vouch_for(name)
        aligned = read(heard.situation, alignment, (), lambda role, offset: 1)
        things = aligned.senses.items()
        names = {place: self.lexicon.find((*heard.words, ())[place], thing) for place, thing in things}
        return _reading(heard, aligned, alignment, {place: name for place, name in names.items() if name})

    def align(self, episodes: list[Episode]) -> None:
        """Give each episode the reading that all of them together suggest."""
        self.knowledge.grammar.numerals = find_numerals(episodes, self.knowledge.grammar.numerals)
        self.lexicon.add_long_words(episodes)
        heard = [(each, hear(self.knowledge.repertoire, each.utterance, each.scene)) for each in episodes]
        if not (
            heard := [(episode, each) for episode, each in heard if each.words and each.situation.things]
        ):
            return
        situations = [each.situation for _, each in heard]
        aligner = Aligner(situations, self.known)
        alignments = aligner.align()
        forms = self.known.idle + Counter(form for each in situations for form in each.forms)
        for (form, _), used in self.known.senses.items():
            forms[form] += used
        senses = self.known.senses + Counter(
            (each.forms[place], each.things[thing])
            for each, alignment in zip(situations, alignments, strict=True)
            for thing, place in alignment.places.items()
        )
        usual = {
            sense for sense, used in senses.items() if used > max(tuning.MENTIONS_AGAIN * forms[sense[0]], 3)
        }
        aligned = [read(*each, usual, aligner.suits) for each in zip(situations, alignments, strict=True)]
        self._note_repeats(aligned)
        silent = Counter(
            own.senses.get(len(each.words)) for (_, each), own in zip(heard, aligned, strict=True)
        )
        for (_, each), own in zip(heard, aligned, strict=True):
            thing = own.senses.get(len(each.words))
            if (
                thing
                and self.lexicon.find((), thing) not in self.lexicon.inherited
                and silent[thing] < least_telling(len(heard))
            ):
                del own.senses[len(each.words)]
        meant = [
            [((*each.words, ())[place], thing) for place, thing in own.senses.items()]
            for (_, each), own in zip(heard, aligned, strict=True)
        ]
        named = self.lexicon.name_senses(meant)
        for (episode, each), own, alignment, names in zip(heard, aligned, alignments, named, strict=True):
            episode.reading = _reading(each, own, alignment, dict(zip(own.senses, names, strict=True)))

    def _note_repeats(self, aligned: list[Aligned]) -> None:
        """Which concepts are one thing however often they are named, and which roles take several fillers."""
        grammar = self.knowledge.grammar
        one_thing, repeated, filled = Counter[str](), Counter[str | None](), Counter[str | None]()
        for each in aligned:
            one_thing.update(thing for thing, words in each.mentions if words > 1)
            one_thing.subtract(
                thing for thing, times in Counter(thing for thing, _ in each.mentions).items() if times > 1
            )
            roles = Counter((link.head, link.bond.role) for link in each.links)
            filled.update(role for _, role in roles)
            repeated.update(role for (_, role), times in roles.items() if times > 1)
        grammar.unique = self._unique.union(+one_thing)
        # What the starting grammar heard counts against a few repeats too.
        share = len(aligned) / max(self.knowledge.heard, 1)
        for name in grammar.roles.keys() & filled.keys():
            is_many = name in self._many or repeated[name] * share >= tuning.REPEATED * filled[name]
            grammar.roles[name] = replace(grammar.roles[name], many=is_many)


def _reading(heard: Heard, aligned: Aligned, alignment: Alignment, names: dict[int, str]) -> Reading:
    """With positions in the utterance for places, and only the words that have names."""
    starts = [0, *accumulate(map(len, heard.words))]
    ends = [*starts[1:], starts[-1]]
    links = (
        link._replace(
            head=starts[link.head], dependent=None if link.dependent is None else starts[link.dependent]
        )
        for link in aligned.links
        if link.head in names and (link.dependent is None or link.dependent in names)
    )
    words = tuple((names[place], starts[place], ends[place]) for place in sorted(names))
    return Reading(
        words,
        tuple(links),
        frozenset(heard.nodes[each] for each in alignment.spoken_of if each < len(heard.nodes)),
        starts[-1],
    )
