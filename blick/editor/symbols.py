"""Which mentions of a name are about the same thing."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from blick.editor.definitions import UNREAD, Mention
from blick.editor.documents import Document, Occurrence
from blick.editor.project import Project
from blick.editor.uses import CONCEPTS, CONSTRUCTIONS, FEATURES, FRAME_OF_FEATURES, KINDS, ROLES, NameUse

_Symbol = tuple[str, str | None]  # under one name: a kind, and the construction that it is local to


class Symbols:
    """The names of some files. It asks only their definitions, so a mistake in one spoils no other."""

    def __init__(self, documents: list[Document]) -> None:
        self.documents = documents
        self._lineages: dict[str, set[str]] = {}

    def named(self, name: str) -> list[Occurrence]:
        return [
            Occurrence(document, first, definition, span, mention)
            for document in self.documents
            for first, definition in document.placed()
            for span, mention in definition.mentions
            if mention.name == name
        ]

    def defines(self, mention: Mention) -> bool:
        """A concept that is declared nowhere starts with the words that mean it."""
        return mention.use.defines or (mention.use.field == "means" and mention.name not in self._concepts)

    def definitions(self, mention: Mention) -> list[Occurrence]:
        """There may be several: frames share a role, and a constituent may be declared again."""
        return [each for each in self.named(mention.name) if self.sees(mention, each.mention)]

    def references(self, mention: Mention) -> list[Occurrence]:
        """All that must keep one name, with the definitions."""
        named = self.named(mention.name)
        distinct = {mention, *(each.mention for each in named if each.mention.use != UNREAD)}
        defined = list(filter(self.defines, distinct))
        meant = {
            each: {_symbol(other) for other in defined if self.sees(each, other)}
            for each in (*distinct, *self._meeting_points(defined))
        }
        symbols = set(meant[mention])
        while more := {each for seen in meant.values() if seen & symbols for each in seen} - symbols:
            symbols |= more
        if not symbols:
            return [each for each in named if each.mention.use.kinds == mention.use.kinds]
        return [each for each in named if meant.get(each.mention, set()) & symbols]

    def visible(self, mention: Mention) -> Iterator[Mention]:
        """The definitions whose names could stand in its place."""
        return (each for each in self._mentions if self.sees(mention, each))

    def sees(self, mention: Mention, other: Mention) -> bool:
        """Whether the other is a definition that the mention could be about, their names aside."""
        kinds = mention.use.kinds
        if not self.defines(other) or not (other.use.kinds[0] in kinds or self._kinds.isdisjoint(kinds)):
            return False
        return other.scope is None or mention.scope is None or other.scope in self.lineage(mention.scope)

    def lineage(self, name: str) -> set[str]:
        if name not in self._lineages:
            found = [name]
            for each in found:
                found += (parent for parent in self.parents.get(each, ()) if parent not in found)
            self._lineages[name] = set(found)
        return self._lineages[name]

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        """Of each construction."""
        definitions = (each for document in self.documents for each in document.definitions if each.defined)
        titled = ((each.defined[0][1], each) for each in definitions)
        return {title.name: each.parents for title, each in titled if CONSTRUCTIONS in title.use.kinds}

    @cached_property
    def _defined(self) -> list[Mention]:
        return [each for each in self._mentions if each.use.defines]

    @cached_property
    def _mentions(self) -> list[Mention]:
        definitions = (each for document in self.documents for each in document.definitions)
        return [mention for definition in definitions for _, mention in definition.mentions]

    @cached_property
    def _concepts(self) -> set[str]:
        return {each.name for each in self._defined if CONCEPTS in each.use.kinds}

    @cached_property
    def _kinds(self) -> set[str]:
        return {*KINDS, *(each.use.kinds[0] for each in self._defined)}

    def _meeting_points(self, defined: list[Mention]) -> Iterator[Mention]:
        """Where two definitions become one thing, although the name is not written there."""
        for kinds in {each.use.kinds for each in defined if each.scope}:
            heirs = (name for name, parents in self.parents.items() if parents[1:])
            yield from (Mention("", NameUse(kinds), "", heir) for heir in heirs)
        if any(each.use.kinds[0] not in KINDS for each in defined):  # nothing is known of how it is used
            yield Mention("", NameUse(()), "")
        if any(each.use.field == FRAME_OF_FEATURES for each in self._mentions):
            yield Mention("", NameUse((FEATURES, ROLES)), "")


def references(project: Project, path: Path, mention: Mention) -> tuple[Symbols, list[Occurrence]]:
    """In the file's grammar, and in every other that shares a file with one of them in it."""
    files = project.files(project.root(path))
    while True:
        symbols = Symbols(list(map(project.document, files)))
        found = symbols.references(mention)
        roots = project.importers({each.document.path for each in found})
        more = {each for root in roots for each in project.files(root)}.difference(files)
        if not more:
            return symbols, found
        files += sorted(more)


def _symbol(definition: Mention) -> _Symbol:
    return definition.use.kinds[0], definition.scope
