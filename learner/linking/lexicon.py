"""The words that alignments call for, and what the grammar's words already say."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asp.linking.sketch import constant_of, longest_words
from asp.repertoire import Repertoire
from asp.words import find_words, heard_length
from grammar.constraints import Assign, Constant, Restrict
from grammar.entries import SELF, Entry
from grammar.graph import Graph
from grammar.model import CONTENT_LABELS, Concept, Construction, OpenClass
from grammar.spelling import as_constant, open_class
from grammar.usage import SKIPPED
from grammar.utterance import Token, Utterance
from learner.constructions.knowledge import Knowledge
from learner.constructions.patterns import unused_name
from learner.linking.alignment import Experience, is_spelt_like
from learner.linking.matching import CONSTANT, Situation

_LONGEST = 5  # tokens in one word

Tokens = tuple[Token, ...]


class Heard(NamedTuple):
    tokens: Tokens  # without final punctuation that the grammar never mentions
    words: list[Tokens]
    situation: Situation


def hear(repertoire: Repertoire, utterance: Utterance, scene: Graph) -> Heard:
    tokens = utterance.tokens[: heard_length(repertoire, utterance)]
    spans = longest_words(find_words(repertoire, tokens, guessing=False), len(tokens))
    words = [tokens[start:end] for start, end in spans]
    things, relations = list(scene.concepts), []
    for holder, role, filler in scene.edges:
        if isinstance(filler, str):
            things.append(CONSTANT + filler)
        if filler != holder:
            relations.append((holder, role, len(things) - 1 if isinstance(filler, str) else filler))
    return Heard(tokens, words, Situation(list(map(_form, words)), things, relations))


class Lexicon:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.names: dict[tuple[str | OpenClass, str], str] = {}  # by form and thing
        repertoire = knowledge.repertoire
        for entry in (entry for entries in repertoire.words.values() for entry in entries):
            if isinstance(entry.form, OpenClass):
                self.names[entry.form, _thing(entry)] = entry.name
            elif entry.form and len(entry.form) == 1:
                self.names[" ".join(repertoire.spelling(entry.form[0])), _thing(entry)] = entry.name

    def experience(self) -> Experience:
        repertoire, usage = self.knowledge.repertoire, self.knowledge.grammar.usage
        known = Experience(idle=Counter(usage.tables.get(SKIPPED, ())))
        for (form, thing), name in self.names.items():
            if isinstance(form, str) and thing:
                known.senses[form, thing] += usage.used[name] or 1
            elif form is OpenClass.SILENT:
                known.silent[thing] += usage.used[name]
        for entry in (entry for entries in repertoire.loose.values() for entry in entries):
            for constraint in (rule.constraint for rule in entry.evoked):
                assert isinstance(constraint, Restrict)
                known.silent[str(constraint.values[0])] += usage.used[entry.name]
        return known

    def add_long_words(self, pairs: Sequence[tuple[Utterance, Graph]]) -> None:
        """Words of several tokens: those spelt like a concept, and whole utterances that name one thing."""
        alone: dict[tuple[str, str], Tokens] = {}
        for utterance, scene in pairs:
            tokens = tuple(token for token in utterance.tokens if not token.is_punctuation)
            for concept in (concept for concept in scene.concepts if not concept.isalnum()):
                for run in (run for run in _runs(tokens) if _spelling(_form(run)) == _spelling(concept)):
                    self.word([run], concept)
            if len(scene.concepts) == 1 and not scene.edges and 1 < len(tokens) <= _LONGEST:
                alone[_form(tokens), scene.concepts[0]] = tokens
        # Such an utterance is no word if one of its tokens names the thing without the rest.
        concepts, together = {concept for _, concept in alone}, Counter[tuple[str, str]]()
        for utterance, scene in pairs:
            for concept in concepts.intersection(scene.concepts):
                together.update(
                    (form, concept) for form in {*utterance.forms, *map(_form, _runs(utterance.tokens))}
                )
        for (form, concept), tokens in alone.items():
            parts = [token.form for token in tokens]
            stands_alone = (is_spelt_like(part, concept) or (part, concept) in self.names for part in parts)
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

    def word(self, uses: list[Tokens], thing: str) -> str:
        """The name of the entry, which is made if it is new."""
        tokens = uses[0]
        form = _form(tokens)
        kind = open_class(tokens[0]) if len(tokens) == 1 else None
        if kind and thing == CONSTANT + as_constant(tokens[0]).text:
            return self.names.get((form, thing)) or self.open_word(kind)
        if name := self.names.get((form or OpenClass.SILENT, thing)):
            return name
        # A capital that is sometimes missing only began a sentence.
        written = max(" ".join(token.written for token in each) for each in uses)
        labels = Counter(each[-1].labels[0][0] for each in uses if each and each[-1].labels)
        classes = tuple(label for label, _ in labels.most_common(1) if label in CONTENT_LABELS)
        is_constant = thing.startswith(CONSTANT)
        plain = thing.removeprefix(CONSTANT)
        name = form.upper().replace(" ", "-") or f"SILENT-{plain}"
        if name in self.knowledge.grammar.constructions:
            name = unused_name(f"{name}-{plain}", self.knowledge.grammar.constructions)
        self.declare(thing)
        return self._add(
            (form or OpenClass.SILENT, thing),
            Construction(
                name,
                forms=((written,) if tokens else OpenClass.SILENT,),
                classes=classes if tokens else (self.silent_class(),),
                means=None if is_constant else thing,
                meaning=(Assign(SELF, (Constant(plain),)),) if is_constant else (),
            ),
        )

    def open_word(self, kind: OpenClass) -> str:
        wanted = unused_name(f"ANY-{kind.name}", self.knowledge.grammar.constructions)
        return self.names.get((kind, "")) or self._add((kind, ""), Construction(wanted, forms=(kind,)))

    def silent_class(self) -> str:
        self.knowledge.grammar.classes.add(OpenClass.SILENT.value)
        return OpenClass.SILENT.value

    def declare(self, thing: str) -> None:
        if not thing.startswith(CONSTANT):
            self.knowledge.grammar.concepts.setdefault(thing, Concept(thing))

    def _add(self, key: tuple[str | OpenClass, str], word: Construction) -> str:
        self.knowledge.repertoire.add(word)
        self.knowledge.log("word", word.name, (key[1].removeprefix(CONSTANT),) if key[1] else ())
        self.names[key] = word.name
        return word.name


def _thing(entry: Entry) -> str:
    constant = constant_of(entry)
    return entry.means[-1] if entry.means else CONSTANT + constant if constant else ""


def _form(tokens: Tokens) -> str:
    return " ".join(token.form for token in tokens)


def _spelling(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _runs(tokens: Tokens) -> Iterator[Tokens]:
    for size in range(2, _LONGEST + 1):
        yield from (tokens[start : start + size] for start in range(len(tokens) - size + 1))
