"""Opening: a role whose values are names, copied from the utterance, comes to take any stretch of words."""

from collections import Counter, defaultdict
from statistics import fmean

from asp import tuning
from asp.cueing.heard_values import HeardValues
from asp.linking.bonds import Bond
from grammar.compiling.entries import SELF, Entry
from grammar.model.constraints import SPELLING, Assign
from grammar.model.definitions import Construction, Filler, OpenClass
from learner.constructions.alignment.aligner import is_spelt_like
from learner.constructions.knowledge.memory import Episode, Use
from learner.constructions.knowledge.patterns import Pattern, Reach, unused_name
from learner.constructions.knowledge.store import Knowledge


def open_roles(knowledge: Knowledge) -> bool:
    """Return whether the grammar needs the cues for values. Only they can judge where a name ends."""
    grammar, repertoire = knowledge.grammar, knowledge.repertoire
    if knowledge.without & {"opening", "cues"}:
        return bool(grammar.open_roles)
    values = HeardValues(repertoire)
    fillers: dict[str, Counter[Entry]] = defaultdict(Counter)
    spelt: Counter[str] = Counter()
    for entry in (each for own in repertoire.entries.values() for each in own[:1]):
        for role, count in values.filled_by(entry.name).items() if isinstance(entry.form, tuple) else ():
            fillers[role][entry] += count
            spelt[role] += count * values.is_spelt_out(entry)
    copied = {role: own for role, own in fillers.items() if spelt[role] >= tuning.COPIED * own.total()}
    is_flat = values.is_flat()
    named = {role for role, own in copied.items() if _takes_names(knowledge, own, is_flat)}
    if not (named or grammar.open_roles or (is_flat and _are_commands(knowledge))):
        return False
    # A stretch stands in for the guess at a new word, so every role that gets new words must take one.
    for role, own in copied.items():
        if _new(knowledge, own) >= max(tuning.LEAST_NEW, tuning.NEW_SHARE * own.total()):
            named.add(role)
    for role in sorted(named - grammar.open_roles):
        knowledge.log("opening", role)
    grammar.open_roles |= named
    _add_text_words(knowledge, [entry for role in grammar.open_roles for entry in fillers[role]])
    if is_flat:
        _free_roles(knowledge)
    return True


def _are_commands(knowledge: Knowledge) -> bool:
    """Whether each pair has one of a few actions, put in many ways and among words that mean nothing.

    There is then no new action to guess from its word, and all the words together tell best which it is.
    """
    episodes = [each for each in knowledge.memory.episodes if each.reading]
    if len(episodes) < tuning.LEAST_COMMANDS or any(len(each.scene.tops) != 1 for each in episodes):
        return False
    actions = [each.scene.concepts[each.scene.tops[0]] for each in episodes]
    said = zip(episodes, actions, strict=True)
    spelt = fmean(any(is_spelt_like(form, action) for form in each.utterance.forms) for each, action in said)
    is_wordy = fmean(bool(each.parse.skipped) for each in episodes) > tuning.WORDY
    return is_wordy and spelt < tuning.COPIED and len(set(actions)) * tuning.OFTEN <= len(episodes)


def _new(knowledge: Knowledge, values: Counter[Entry]) -> int:
    return sum(knowledge.grammar.usage.used[each.name] == 1 for each in values)


def _takes_names(knowledge: Knowledge, values: Counter[Entry], is_flat: bool) -> bool:
    texts = (each.form[0] for each in values if isinstance(each.form, tuple))
    long = [forms for forms in map(knowledge.repertoire.spelling, texts) if len(forms) > 1]
    share = min(_new(knowledge, values) / values.total(), len(long) / len(values))
    if len(values) < tuning.LEAST_VALUES:  # so few are a closed list, unless they have numbers in them
        long = [forms for forms in long if any(form[0].isdigit() for form in forms)]
    return len(long) >= tuning.LEAST_LONG and (is_flat or share >= tuning.SHARE_IF_NESTED)


def _add_text_words(knowledge: Knowledge, values: list[Entry]) -> None:
    """One for concepts and one for strings, if most or many of the values are such."""
    repertoire = knowledge.repertoire
    learned = filter(repertoire.is_learned, repertoire.words.get(OpenClass.TEXT, ()))
    have = {entry.copies_spelling for entry in learned}
    for name, is_string in (("ANY-TEXT", False), ("ANY-STRING", True)):
        alike = [each for each in values if bool(each.means) != is_string]
        classes = Counter(word_class for each in alike for word_class in each.classes[:1])
        if is_string not in have and classes and len(alike) >= min(tuning.LEAST_VALUES, len(values) / 2):
            word = Construction(
                unused_name(name, knowledge.grammar.constructions),
                forms=(OpenClass.TEXT,),
                classes=(max(sorted(classes), key=classes.__getitem__),),
                meaning=(Assign(SELF, (SPELLING,)),) * is_string,
                since=knowledge.heard,
            )
            repertoire.add(word)
            knowledge.log("word", word.name)


def _free_roles(knowledge: Knowledge) -> None:
    """In a sheet, a value may stand anywhere. So each role gets a loose construction as its last resort."""
    episodes = [each for each in knowledge.memory.episodes if each.reading]
    examples = {
        link.bond: episode.utterance.text
        for episode in episodes
        for link in (episode.reading.links if episode.reading else ())
        if link.bond == Bond(link.bond.role)
    }
    names = {}
    for bond in sorted(examples, key=str):
        pattern = Pattern((None, bond), (Filler(), Filler()), Reach.FREE)
        names[bond] = name = knowledge.incorporate(pattern, examples[bond])
        for narrower in [each for each in knowledge.by_shape[pattern.shape] if each != name]:
            if narrower not in knowledge.kept:
                knowledge.absorb(narrower, name)
    for episode in (each for each in episodes if each.parse.unexplained):
        _attach_strays(knowledge, episode, names)


def _attach_strays(knowledge: Knowledge, episode: Episode, names: dict[Bond, str]) -> None:
    assert episode.reading is not None
    parse, heads = episode.parse, {head.start: head for head in episode.parse.heads}
    knowledge.memory.count(episode, -1)
    for head, bond, dependent, _ in episode.reading.links:
        if dependent is not None and bond in names and heads[dependent] in parse.tops:
            parts = zip(knowledge.slot_names(names[bond]), (heads[head], heads[dependent]), strict=True)
            heads[head].uses.append(Use(names[bond], list(parts), loose=True))
            parse.tops.remove(heads[dependent])
            parse.unexplained -= 1
    knowledge.memory.count(episode, 1)
