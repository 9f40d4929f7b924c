"""What the workbench knows, and each earlier state of that for `undo`.

A state is never changed. Its grammar is the one in its file, after its lessons. The learner is
deterministic, so undoing a lesson or editing the file only means that the lessons are heard again.
"""

from collections import deque
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from blick.grammars import files_of, load
from blick.workbench.lookup import vocabulary
from grammar.errors import BlickError
from grammar.model.definitions import Grammar
from grammar.model.graph import Graph

if TYPE_CHECKING:  # the solver and the learner are imported on first use, so that the prompt comes quickly
    from blick.analyzer import Analyzer
    from blick.learning import Learner
    from learner.categories import Categories
    from learner.constructions.knowledge.store import Event

MOST_UNDOS = 100
_Derived = TypeVar("_Derived")


@dataclass(frozen=True, eq=False)
class Teaching:
    give: "Callable[[Learner], object]"
    categories: "Categories | None"


@dataclass(eq=False)
class GrammarSource:
    """A grammar's file, and the last good grammar that was read from it."""

    grammar: Grammar
    path: Path | None = None
    holds: set[Teaching] = field(default_factory=set)  # lessons that were saved into this very file
    broken: bool = False  # the file has a mistake now
    _stamps: dict[str, object] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "GrammarSource":
        source = cls(load(path), path)
        source.note_files()
        return source

    def note_files(self, *others: str) -> None:
        files = {str(self.path), *files_of(self.grammar), *self._stamps, *others}
        self._stamps = {file: _stamp(file) for file in files if file}

    def reread(self) -> None:
        """Read the file again if it or an import has changed. A mistake in it is raised once."""
        if not self.path or all(_stamp(file) == stamp for file, stamp in self._stamps.items()):
            return
        try:
            self.grammar, self.broken = load(self.path), False
        except BlickError as error:
            self.broken = True
            self.note_files(error.place.file)
            raise
        self.note_files()


@dataclass(frozen=True, eq=False)
class SessionState:
    source: GrammarSource
    start: Grammar  # the source's grammar when the lessons were given
    grammar: Grammar
    lessons: tuple[Teaching, ...] = ()
    events: "tuple[Event, ...]" = ()
    categories: "Categories | None" = None
    scene: Graph | None = None
    offers: dict[str, Graph] = field(default_factory=dict)


class _Learning(NamedTuple):
    learner: "Learner"
    start: Grammar
    lessons: tuple[Teaching, ...]


class Session:
    def __init__(self, source: GrammarSource, categories: "Categories | None") -> None:
        self.state = SessionState(source, source.grammar, source.grammar, categories=categories)
        self._past: deque[tuple[str, SessionState]] = deque(maxlen=MOST_UNDOS)
        self._saved: set[Teaching] = set()
        self._pupil: _Learning | None = None
        self._derived: dict[str, object] = {}
        self._derived_from = self.state

    @property
    def unsaved(self) -> bool:
        return not self._saved.issuperset(self.state.lessons)

    @property
    def analyzer(self) -> "Analyzer":
        from blick.analyzer import Analyzer

        return self.derived("analyzer", lambda: Analyzer(self.state.grammar, self.state.categories))

    @property
    def vocabulary(self) -> dict[str, list[str]]:
        return self.derived("vocabulary", lambda: vocabulary(self.state.grammar))

    def spelt(self, form: str) -> list[str]:
        """The constructions that have this folded form, which may be made with affixes."""
        has_affixes = any(each.is_affix for each in self.state.grammar.constructions.values())
        words = self.analyzer.inquiry("").repertoire.morphology.words(form) if has_affixes else []
        return list(dict.fromkeys([*self.vocabulary.get(form, ()), *(word.name for word in words)]))

    def derived(self, name: str, make: Callable[[], _Derived]) -> _Derived:
        """Something that is slow to make, kept until the grammar or the HMM changes."""
        now, then = self.state, self._derived_from
        if now.grammar is not then.grammar or now.categories is not then.categories:
            self._derived, self._derived_from = {}, now
        if name not in self._derived:
            self._derived[name] = make()
        return cast(_Derived, self._derived[name])

    def change(self, name: str, **fields: Any) -> None:
        """Move to a new state, which `undo` will call by this name."""
        self._past.append((name, self.state))
        self.state = replace(self.state, **fields)

    def undo(self) -> str:
        if not self._past:
            raise BlickError("there is nothing to undo.")
        name, self.state = self._past.pop()
        return name

    def open(self, name: str, source: GrammarSource) -> None:
        self.change(name, source=source, start=source.grammar, grammar=source.grammar, lessons=(), events=())

    def teach(self, name: str, give: "Callable[[Learner], object]") -> "tuple[Event, ...]":
        """Give one more lesson, and return the changes that it made."""
        state = self.state
        lessons = (*state.lessons, Teaching(give, state.categories))
        grammar, events = self._learn(state.start, lessons)
        self.change(name, grammar=grammar, lessons=lessons, events=(*state.events, *events[-1]))
        return events[-1]

    def catch_up(self) -> bool:
        """Follow an edit of the grammar's file, with all unsaved lessons. Say whether there was one."""
        state, source = self.state, self.state.source
        source.reread()
        if state.start is source.grammar:
            return False
        lessons = tuple(lesson for lesson in state.lessons if lesson not in source.holds)
        grammar, events = self._learn(source.grammar, lessons) if lessons else (source.grammar, [])
        self.state = replace(
            state, start=source.grammar, grammar=grammar, lessons=lessons, events=sum(events, ())
        )
        return True

    def note_saved(self, path: Path) -> None:
        source = self.state.source
        self._saved.update(self.state.lessons)
        if source.path is None or source.path.resolve() == path.resolve():
            source.path, source.holds = path, set(self.state.lessons)
            source.note_files()

    def _learn(
        self, start: Grammar, lessons: tuple[Teaching, ...]
    ) -> "tuple[Grammar, list[tuple[Event, ...]]]":
        """The grammar after the lessons, and the events of those that had to be given for it."""
        from blick.learning import Learner

        pupil, self._pupil = self._pupil, None  # a learner that is interrupted is of no further use
        if not (pupil and pupil.start is start and pupil.lessons == lessons[:-1]):
            pupil = _Learning(
                Learner(start if start != Grammar() else None, lessons[0].categories), start, ()
            )
        learner, events = pupil.learner, []
        for number in range(len(pupil.lessons), len(lessons)):
            lesson = lessons[number]
            if number and lesson.categories is not lessons[number - 1].categories:
                learner = Learner(learner.grammar, lesson.categories)
            logged = len(learner.events)
            lesson.give(learner)
            events.append(tuple(learner.events[logged:]))
        self._pupil = _Learning(learner, start, lessons)
        return _snapshot(learner.grammar), events


def _snapshot(grammar: Grammar) -> Grammar:
    """A copy that the learner will not change. Definitions are frozen, so the two can share them."""
    shared = (*grammar.constructions.values(), *grammar.concepts.values())
    return deepcopy(grammar, {id(definition): definition for definition in shared})


def _stamp(file: str) -> object:
    try:
        status = Path(file).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
