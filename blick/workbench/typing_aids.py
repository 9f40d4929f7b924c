"""Completion and highlighting at the prompt."""

import re
from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer

from blick.workbench.arguments import OPERATORS
from blick.workbench.bench import Workbench
from blick.workbench.language import FORMS, Form, command_words, first_word, fit, forms_begun
from grammar.model.definitions import LABELS
from grammar.text.tokeniser import Tokeniser, fold
from grammar.text.values import open_class

_WORD = re.compile(r"[\w'’-]*$")
_FILES = {"GRAMMAR", "PAIRS", "CORPUS", "MODEL", "FILE.cxg", "FILE.svg"}
_PIECES = re.compile(
    r'(?P<quoted>"[^"]*"?)|(?P<role>:[\w-]+|[\w-]+(?=:))|(?P<comment>\s#\s.*)|\s+?|[^\s":]+?\b|.'
)


class Suggestions(Completer):
    """Commands and their keywords, and then whatever the argument takes: words, names or files."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor.lstrip()
        begun = re.findall(_WORD, text)[0]
        before = text.removesuffix(begun)
        forms = forms_begun(re.sub(r"\S+$", "", text))
        choices = dict(_keywords(before))
        if forms or not (choices and before):  # after `expect`, only a keyword will do
            choices = dict(self._arguments(forms, text)) | choices
        for choice, kind in sorted(choices.items(), key=lambda pair: pair[0].casefold()):
            if fold(choice).startswith(fold(begun)):
                yield Completion(choice, -len(begun), display_meta=kind)
        if any(_FILES.intersection(form.arguments) for form in forms):
            path = Document("".join(text.split(maxsplit=len(forms[0].keywords))[len(forms[0].keywords) :]))
            yield from PathCompleter(expanduser=True).get_completions(path, complete_event)

    def _arguments(self, forms: list[Form], text: str) -> Iterator[tuple[str, str]]:
        bench, grammar = self._bench, self._bench.grammar
        kinds = {name for form in forms for name in form.arguments} if forms else {"SENTENCE"}
        keywords = set(forms[0].keywords if forms else ())
        if "teach" in keywords:
            kinds = {"MEANING"} if text.count('"') > 1 else {"SENTENCE"}
        in_graph = bool(kinds & {"SCENE", "THINGS", "MEANING"})
        if kinds & {"SENTENCE", "WORDS", "WORD"}:
            yield from ((form, ", ".join(names[:2])) for form, names in bench.session.vocabulary.items())
        if in_graph or keywords & {"show", "find"}:
            yield from (
                (name, "frame" if each.roles else "concept") for name, each in grammar.concepts.items()
            )
        if in_graph:
            roles = (*grammar.roles, *(role for each in grammar.concepts.values() for role in each.roles))
            yield from ((role, "role") for role in roles)
        if bench.scene and (in_graph or keywords & {"remove", "refers"}):
            yield from (
                pair for pair in zip(bench.scene.names, bench.scene.concepts, strict=False) if pair[0]
            )
        if keywords & {"show", "find", "uses"} or keywords == {"why", "not"}:
            yield from (
                (name, "word" if each.forms else "construction")
                for name, each in grammar.constructions.items()
            )
        if "choice" in keywords:
            yield from ((name, "scene") for name in bench.session.state.offers)
        for kind, choices in (("LABEL", LABELS), ("OPERATOR", OPERATORS), ("COMMAND", command_words())):
            yield from ((choice, kind.lower()) for choice in choices if kind in kinds)


def _keywords(before: str) -> Iterator[tuple[str, str]]:
    """The keywords that may come next, each with the summary of its first form."""
    said = (first_word(before), *before.split()[1:]) if before.strip(": ") else ()
    for form in reversed(FORMS):
        if form.keywords[: len(said)] == said and len(form.keywords) > len(said):
            yield form.keywords[len(said)], form.summary


class Colours(Lexer):
    """Marks a command's keywords, or else the words of a sentence that the grammar does not know."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        text, first = document.text, document.lines[0]
        forms = forms_begun(text)
        # Until it has a command's shape, a line that starts with a word of the grammar is a sentence.
        is_command = forms and (fit(text.strip()) or first_word(text) not in self._bench.session.vocabulary)
        keywords = len(forms[0].keywords) if is_command else 0
        head = re.findall(rf"^(?:\s*\S+){{{keywords}}}|^", first)[0]
        prose = forms[0].arguments == ("SENTENCE",) if is_command else first_word(text) != "expect"

        def line(number: int) -> StyleAndTextTuples:
            rest = document.lines[number] if number else first.removeprefix(head)
            lead: StyleAndTextTuples = [] if number else [("class:keyword", head)]
            if prose:
                return [*lead, *(self._word(piece) for piece in re.split(r"(\s+)", rest))]
            return [
                *lead,
                *((f"class:{each.lastgroup or 'plain'}", each[0]) for each in _PIECES.finditer(rest)),
            ]

        return line

    def _word(self, piece: str) -> tuple[str, str]:
        session = self._bench.session
        tokenise = session.derived("tokeniser", lambda: Tokeniser(self._bench.grammar.clitics)).tokenise
        unknown = any(
            not (token.is_punctuation or open_class(token) or token.form in session.vocabulary)
            for token in tokenise(piece).tokens
        )
        return "class:unknown" if unknown else "", piece
