"""The words that alignments call for, and what the grammar's words already say."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from asp.cueing.fillers import marker_uses
from asp.cueing.words import heard_length
from asp.linking.bonds import CONSTANT, constant_of
from asp.repertoire import Repertoire
from asp.results.meaning import UNNAMED
from grammar.compiling.entries import SELF, Entry
from grammar.model.constraints import Assign, Constant
from grammar.model.definitions import Construction, OpenClass
from grammar.model.graph import Graph
from grammar.model.usage import SKIPPED
from grammar.model.utterance import Utterance
from grammar.notation.atoms import text_of
from grammar.text.tokeniser import as_written, fold
from grammar.text.values import plain_number, readings
from learner.constructions.alignment.aligner import Experience, is_spelt_like
from learner.constructions.alignment.matching import Situation
from learner.constructions.alignment.segments import Tokens, segment, spellings_of
from learner.constructions.knowledge.memory import Episode
from learner.constructions.knowledge.patterns import VALUE, unused_name
from learner.constructions.knowledge.store import Knowledge

_LONGEST = 5  # tokens in one word
_FAMILIAR = 2  # times that a form has meant nothing

_Sense = tuple[str | OpenClass, str]  # a form and a thing


class Heard(NamedTuple):
    words: list[Tokens]  # without final punctuation that the grammar never mentions
    nodes: list[int]  # of the scene, for the situation's first things. The rest are constants.
    situation: Situation


def hear(repertoire: Repertoire, utterance: Utterance, scene: Graph) -> Heard:
    tokens = utterance.tokens[: heard_length(repertoire, utterance)]
    nodes = {
        node: number
        for number, node in enumerate(n for n, each in enumerate(scene.concepts) if each != UNNAMED)
    }
    things, relations = [scene.concepts[node] for node in nodes], []
    for holder, role, filler in (edge for edge in scene.edges if edge.source in nodes):
        if isinstance(filler, str):
            relations.append((nodes[holder], role, len(things)))
            things.append(CONSTANT + (plain_number(filler, repertoire.grammar.numerals)))
        elif filler != holder and filler in nodes:
            relations.append((nodes[holder], role, nodes[filler]))
    spans = segment(repertoire, tokens, things)
    words = [tokens[start:end] for start, end in spans]
    # However a number is written, it is aligned as its figures.
    forms = [
        fold(text_of(value)) if value else _form(word)
        for word, value in zip(words, spans.values(), strict=True)
    ]
    return Heard(words, list(nodes), Situation(forms, things, relations))


class Lexicon:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.names: dict[_Sense, str] = {}
        repertoire, usage = knowledge.repertoire, knowledge.grammar.usage
        entries = [entry for entries in repertoire.words.values() for entry in entries]
        # A word names the kinds of its concept too, unless a word of that form means just that kind.
        for entry in sorted(entries, key=lambda entry: -len(repertoire.ontology.allowed(entry.means[-1:]))):
            assert entry.form
            form = (
                " ".join(repertoire.spelling(entry.form[0])) if isinstance(entry.form, tuple) else entry.form
            )
            kinds = repertoire.ontology.allowed(entry.means[-1:]) or [_thing(entry)]
            self.names |= {(form, str(thing)): entry.name for thing in kinds}
        # These came from a person, or from pairs that are not remembered, and so are left as they are.
        self.inherited = {
            each.name
            for each in knowledge.grammar.constructions.values()
            if each.forms and (usage.used[each.name] or each.since is None or each.parents)
        }

    def experience(self) -> Experience:
        repertoire, usage = self.knowledge.repertoire, self.knowledge.grammar.usage
        known = Experience(idle=Counter(usage.tables.get(SKIPPED, ())) + marker_uses(repertoire))
        for (form, thing), name in self.names.items():
            if isinstance(form, str) and thing and name in self.inherited:
                known.senses[form, thing] += usage.used[name] or 1
            elif form is OpenClass.SILENT:
                known.silent[thing] += usage.used[name]
        for name, pattern in self.knowledge.patterns.items():
            for thing in (thing for bond in pattern.bonds if bond.added for thing in bond.added.things()):
                known.silent[thing] += usage.used[name]
        return known

    def names_thing(self, form: str, thing: str) -> bool:
        if (form, thing) in self.names or self._stem(form, thing):
            return True
        return not form.isalpha() and is_spelt_like(form, thing) and thing[0] == CONSTANT

    def _stem(self, form: str, thing: str) -> str | None:
        """The word that names the thing, and has this form once it has its affixes."""
        repertoire = self.knowledge.repertoire
        words = repertoire.morphology.words(form)
        return next(
            (each.name for each in words if thing in repertoire.ontology.allowed(each.means[-1:])), None
        )

    def is_new_form(self, form: str) -> bool:
        repertoire = self.knowledge.repertoire
        return (
            any(map(str.isalnum, form))
            and not repertoire.knows(form)
            and repertoire.statistics.count(SKIPPED, form) < _FAMILIAR
        )

    def goes_unsaid(self, thing: str) -> bool:
        bonds = (bond for pattern in self.knowledge.patterns.values() for bond in pattern.bonds)
        return (OpenClass.SILENT, thing) in self.names or any(
            each.added and thing in each.added.things() for each in bonds
        )

    def add_spelt_long_words(self, episode: Episode) -> None:
        """Words of several tokens that are spelt like a concept or a string."""
        targets = (edge.target for edge in episode.scene.edges)
        strings = (CONSTANT + each for each in targets if isinstance(each, str) and each[0] == '"')
        for thing in (each for each in (*episode.scene.concepts, *strings) if not each.isalnum()):
            for run in spellings_of(thing, episode.utterance.tokens):
                self.word([run], thing)

    def add_long_words(self, episodes: list[Episode]) -> None:
        """Those that are spelt like a concept, and whole utterances that name one thing."""
        alone: dict[tuple[str, str], Tokens] = {}
        for episode in episodes:
            self.add_spelt_long_words(episode)
            tokens = tuple(each for each in episode.utterance.tokens if not each.is_punctuation)
            scene = episode.scene
            if len(scene.concepts) == 1 and not scene.edges and 1 < len(tokens) <= _LONGEST:
                alone[_form(tokens), scene.concepts[0]] = tokens
        # Such an utterance is no word if one of its tokens names the thing without the rest.
        concepts, together = {concept for _, concept in alone}, Counter[tuple[str, str]]()
        wanted = {each for form, _ in alone for each in (form, *form.split())}
        for episode in episodes:
            if met := concepts.intersection(episode.scene.concepts):
                forms = wanted.intersection(
                    (*episode.utterance.forms, *map(_form, _runs(episode.utterance.tokens)))
                )
                together.update((form, concept) for form in forms for concept in met)
        for (form, concept), tokens in alone.items():
            parts = [token.form for token in tokens]
            stands_alone = (
                is_spelt_like(part, concept) or self.names.get((part, concept)) in self.inherited
                for part in parts
            )
            if (
                not any(stands_alone)
                and min(together[part, concept] for part in parts) == together[form, concept]
            ):
                self.word([tokens], concept)

    def name_senses(self, senses: list[list[tuple[Tokens, str]]]) -> list[list[str]]:
        """The entry for each word with its thing. A silent word has no tokens."""
        uses: dict[tuple[str, str], list[Tokens]] = defaultdict(list)
        for tokens, thing in (sense for some in senses for sense in some):
            uses[_form(tokens), thing].append(tokens)
        names = {(form, thing): self.word(some, thing) for (form, thing), some in uses.items()}
        return [[names[_form(tokens), thing] for tokens, thing in some] for some in senses]

    def find(self, tokens: Tokens, thing: str) -> str | None:
        form = _form(tokens)
        if (listed := self.names.get((form, thing))) in self.inherited:
            return listed
        return self.names.get(self._sense(tokens, thing)) or self._stem(form, thing)

    def _sense(self, tokens: Tokens, thing: str) -> _Sense:
        """A number or the like that equals its constant is a use of one open entry."""
        is_value = tokens and thing.startswith(CONSTANT)
        for each in readings(tokens, 0, self.knowledge.grammar.numerals) if is_value else ():
            if each.length == len(tokens) and thing == CONSTANT + each.constant.text:
                return each.kind, ""
        return _form(tokens) or OpenClass.SILENT, thing

    def word(self, uses: list[Tokens], thing: str) -> str:
        """The name of the entry, which is made if it is new."""
        knowledge, constructions = self.knowledge, self.knowledge.grammar.constructions
        form, own_thing = self._sense(uses[0], thing)
        # A capital that is sometimes missing only began a sentence.
        written = max(map(as_written, uses))
        if name := self.find(uses[0], thing):
            old = constructions[name]
            if name not in self.inherited and isinstance(old.forms[0], tuple) and old.forms[0][0] < written:
                knowledge.repertoire.add(replace(old, forms=((written,),)))
            return name
        plain, is_value = thing.removeprefix(CONSTANT), thing.startswith(CONSTANT)
        name = (
            form.upper().replace(" ", "-")
            if isinstance(form, str)
            else f"{form.name}-{plain}"
            if own_thing
            else f"ANY-{form.name}"
        )
        name = unused_name(f"{name}-{plain}", constructions) if name in constructions else name
        knowledge.declare(thing)
        word = Construction(
            name,
            forms=((written,) if isinstance(form, str) else form,),
            means=None if is_value else thing,
            meaning=(Assign(SELF, (Constant(plain),)),) if is_value and own_thing else (),
            since=knowledge.heard,
        )
        knowledge.repertoire.add(word)
        if is_value or form is OpenClass.SILENT:
            knowledge.set_classes(name, (OpenClass.SILENT.value if form is OpenClass.SILENT else VALUE,))
        knowledge.log("word", name, (plain,) if own_thing else ())
        self.names[form, own_thing] = name
        return name

    def adopt(self, word: Construction) -> None:
        """Add a word whose kind says how it behaves."""
        assert isinstance(word.forms[0], tuple) and word.means
        self.knowledge.repertoire.add(word)
        self.knowledge.log("word", word.name, (word.means, *word.parents))
        self.names[word.forms[0][0], word.means] = word.name
        self.inherited.add(word.name)

    def vouch_for(self, name: str) -> None:
        """Make a word stay as one that a person wrote does, although too few pairs bear it out."""
        self.knowledge.repertoire.add(replace(self.knowledge.grammar.constructions[name], since=None))
        self.inherited.add(name)

    def forget_unused(self) -> None:
        """Drop the words that no remembered pair bears out any longer."""
        knowledge = self.knowledge
        for sense, name in list(self.names.items()):
            is_wanted = (
                name in self.inherited or name in knowledge.kept or knowledge.repertoire.asked_for[name]
            )
            if (
                not is_wanted
                and not knowledge.grammar.usage.used[name]
                and sense[0] not in (OpenClass.UNKNOWN, OpenClass.TEXT)
            ):
                del self.names[sense]
                if name in knowledge.grammar.constructions:
                    knowledge.drop(name)
                    knowledge.log("forgetting", name)


def _thing(entry: Entry) -> str:
    constant = constant_of(entry)
    return CONSTANT + constant if constant else ""


def _form(tokens: Tokens) -> str:
    return tokens[0].form if len(tokens) == 1 else " ".join(token.form for token in tokens)


def _runs(tokens: Tokens) -> Iterator[Tokens]:
    for size in range(2, _LONGEST + 1):
        yield from (tokens[start : start + size] for start in range(len(tokens) - size + 1))
