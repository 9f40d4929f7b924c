"""`blick check`, run again after each edit. It works in threads, so that the server is free to answer."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path
from typing import Generic, TypeVar

from asp.results.analysis import Analysis
from blick.analyzer import Analyzer
from blick.checks.examples import best_analysis, fault_of
from blick.checks.grammars import ReadResult, read_for_checking
from blick.editor.documents import Document
from blick.hearing import Tagger
from grammar.errors import BlickError, Place, SeveralErrors
from grammar.files.access import read_text
from grammar.model.definitions import Example, Grammar
from grammar.model.graph import Graph
from grammar.notation.cxg.parsing import parse, split_definitions
from grammar.notation.cxg.reader import read_grammar
from grammar.notation.penman import read_graph

_Result = TypeVar("_Result")
_Texts = dict[Path, str]

# A small grammar is read at once, and a hover waits for that. Reading a large one would slow the answers
# to what an editor asks after each edit, so it waits for a pause, and a hover makes do with the last reading.
_LARGE = 40_000  # letters
_PAUSE, _PATIENCE = 0.05, 0.1  # seconds
OPENING = 0.2  # seconds, in which a file that was just opened gets its colours
_MOST_FILES = 64  # whose syntax trees are kept
_MOST_ROUNDS = 4  # of leaving out faulty lines, since each may make others faulty
# A slow example must not hold up the mistakes of the next edit.
_READING, _TESTING = ThreadPoolExecutor(1), ThreadPoolExecutor(1)


async def in_thread(thread: ThreadPoolExecutor, work: Callable[..., _Result], *arguments: object) -> _Result:
    return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)


class Latest(Generic[_Result]):
    """The last thing that was made of the text, with a note if that was not the whole of the present text."""

    def __init__(self) -> None:
        self.value: _Result | None = None
        self.note, self._patience = "", _PATIENCE
        self._settled = asyncio.Event()

    def outdate(self, patience: float) -> None:
        self.note, self._patience = "From before the latest edit.", patience
        self._settled.clear()

    def set(self, value: _Result, is_whole: bool) -> None:
        self.value, self.note = value, "" if is_whole else "Lines with mistakes are left out."
        self.settle()

    def settle(self) -> None:
        self._settled.set()

    async def wait(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._settled.wait(), None if self.value is None else self._patience)


class BackgroundCheck:
    """Of one grammar. `report` is called whenever the findings have changed, and `finish` after the last."""

    def __init__(
        self, root: Path, categories: Tagger, report: Callable[[], None], finish: Callable[[str], None]
    ) -> None:
        self.root = root
        self.errors: list[BlickError] = []
        self.warnings: list[BlickError] = []
        self.failures: list[BlickError] = []
        self.grammar, self.analyzer = Latest[Grammar](), Latest[Analyzer]()
        self.analyses: dict[str, Analysis] = {}  # of the examples run so far with the hovers' grammar
        # Messages then name files as they do on the command line.
        self._name = str(root.relative_to(Path.cwd()) if root.is_relative_to(Path.cwd()) else root)
        self._categories, self._report, self._finish = categories, report, finish
        self._texts: _Texts = {}
        self._passed: set[Example] = set()
        self._parse = lru_cache(_MOST_FILES)(parse)
        self._sound: Grammar | None = None  # the last that had no mistake
        self._tester: Analyzer | None = None
        self._task: asyncio.Task[None] | None = None

    def update(self, documents: list[Document]) -> None:
        """Start again, if any file has changed."""
        texts = {each.path: each.clean for each in documents if each.is_readable}
        if texts != self._texts:
            before, self._texts = self._texts, texts
            if self._task:
                self._task.cancel()
            is_large = sum(map(len, texts.values())) > _LARGE
            for latest in (self.grammar, self.analyzer):
                latest.outdate(0 if is_large else _PATIENCE)
            pause = 0 if not is_large else _PAUSE if before else OPENING
            self._task = asyncio.create_task(self._run(texts, before, pause))
            self._task.add_done_callback(self._ended)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self.grammar.settle()
        self.analyzer.settle()

    def _ended(self, task: asyncio.Task[None]) -> None:
        if task is self._task and not task.cancelled():
            self.stop()  # no hover may wait for what will never come
            task.result()  # asyncio logs a crash

    async def _run(self, texts: _Texts, before: _Texts, pause: float) -> None:
        # Bad syntax shows in the edited definitions alone, long before a large grammar has been read.
        if errors := await asyncio.to_thread(_new_syntax_errors, before, texts):
            self.errors, self.warnings, self.failures = errors, [], []
            self._report()
        await asyncio.sleep(pause)
        reading = await in_thread(_READING, self._read, texts)
        self.errors, self.warnings, self.failures = reading.errors, [], []
        self._report()
        if reading.grammar:
            self.grammar.set(reading.grammar, is_whole=True)
        sound = None if reading.errors else reading.grammar
        examples = self._by_urgency(sound, _edited_lines(before, texts)) if sound else []
        try:
            if sound and examples and before and examples[0] not in self._passed:
                await self._glance_at(examples[0], sound)
            self.warnings = await in_thread(_READING, reading.warnings)
            self._report()
            await self._prepare_hovers(reading, texts)
            if sound and examples:
                await self._run_examples(examples, sound)
        except BlickError as error:
            self.errors = [*self.errors, error]
            self._report()
        count = len(reading.grammar.examples) if reading.grammar else 0
        outcome = "has mistakes" if self.errors else f"{count - len(self.failures)} of {count} examples pass"
        self._finish(f"{self._name}: {outcome}.")

    def _read(self, texts: _Texts) -> ReadResult:
        def fetch(path: Path) -> str:
            return texts[path.resolve()] if path.resolve() in texts else read_text(path)

        read = partial(read_grammar, texts[self.root], self._name, fetch, self._parse, self._sound)
        if not (reading := read_for_checking(read, self._name)).errors:
            self._sound = reading.grammar
        return reading

    async def _prepare_hovers(self, reading: ReadResult, texts: _Texts) -> None:
        """A grammar with mistakes cannot be run, but what is left without their lines usually can."""
        is_whole, is_shown = not reading.errors, bool(reading.grammar)
        for _ in range(_MOST_ROUNDS):
            if reading.errors:
                places = [error.place for error in reading.errors]
                texts = {path: _without(text, _lines_in(path, places)) for path, text in texts.items()}
                reading = await in_thread(_READING, self._read, texts)
            if reading.grammar and not is_shown:
                self.grammar.set(reading.grammar, is_whole=False)
                is_shown = True
        if reading.grammar and not reading.errors:
            # An analyser fills its caches as it goes, so hovers do not share the examples' one.
            analyzer = await in_thread(_READING, Analyzer, reading.grammar, self._categories)
            self.analyzer.set(analyzer, is_whole)
            self.analyses = {}

    def _by_urgency(self, grammar: Grammar, edited: dict[Path, int]) -> list[Example]:
        files = {name: Path(name).resolve() for name in {each.place.file for each in grammar.examples}}

        def urgency(example: Example) -> tuple[bool, bool, int, str]:
            """Those that are new or were failing go first, and then those nearest to the edit."""
            path, line = files[example.place.file], example.place.line
            return example in self._passed, path not in edited, abs(line - edited.get(path, 0)), str(path)

        return sorted(grammar.examples, key=urgency)

    async def _glance_at(self, example: Example, grammar: Grammar) -> None:
        """Mark the example that is being typed at once. Finding out why it fails takes longer."""
        analyzer = self._tester
        if not analyzer or replace(analyzer.grammar, examples=grammar.examples) != grammar:
            analyzer = self._tester = await in_thread(_TESTING, Analyzer, grammar, self._categories)
        best = await in_thread(_TESTING, best_analysis, example, analyzer)
        is_misread = example.meaning and not example.readings and not _means(best, example.meaning)
        if best.complete == example.rejected or is_misread:
            self.failures = [BlickError(f'"{example.text}" fails. Looking for the reason.', example.place)]
            self._report()

    async def _run_examples(self, examples: list[Example], grammar: Grammar) -> None:
        # An equal grammar will not do here: reasons name lines, which may have moved.
        if not self._tester or self._tester.grammar is not grammar:
            self._tester = await in_thread(_TESTING, Analyzer, grammar, self._categories)
        analyzer, failures = self._tester, []
        for example in examples:
            best = self.analyses[example.text] = await in_thread(_TESTING, best_analysis, example, analyzer)
            if fault := await in_thread(_TESTING, fault_of, example, analyzer, best):
                self._passed.discard(example)
                failures.append(BlickError(f'"{example.text}" {fault}', example.place))
            else:
                self._passed.add(example)
            if failures != self.failures:
                self.failures = failures.copy()
                self._report()


def _means(analysis: Analysis, meaning: str) -> bool:
    return read_graph(meaning).is_met_by(analysis.meaning or Graph())


def _changed(before: _Texts, after: _Texts) -> list[Path]:
    return [path for path in after if before.get(path, after[path]) != after[path]]


def _new_syntax_errors(before: _Texts, after: _Texts) -> list[BlickError]:
    for path in _changed(before, after):
        old = set(split_definitions(before[path]))
        edited = ("\n" * each.count("\n") if each in old else each for each in split_definitions(after[path]))
        try:
            parse("\n".join(edited), str(path))
        except SeveralErrors as error:
            return error.errors
    return []


def _edited_lines(before: _Texts, after: _Texts) -> dict[Path, int]:
    """The first line that differs, in each file that does."""
    lines = {
        path: zip(before[path].split("\n"), after[path].split("\n"), strict=False)
        for path in _changed(before, after)
    }
    return {
        path: 1 + len(list(takewhile(lambda two: two[0] == two[1], each))) for path, each in lines.items()
    }


def _lines_in(path: Path, places: Iterable[Place]) -> set[int]:
    return {place.line - 1 for place in places if Path(place.file).resolve() == path}


def _without(text: str, faulty: set[int]) -> str:
    """The text with those lines blank. A definition goes with its first line."""
    if not faulty:
        return text
    lines, is_lost = text.split("\n"), False
    for number, line in enumerate(lines):
        if line[:1].strip() not in ("", "#"):
            is_lost = number in faulty
        if is_lost or number in faulty:
            lines[number] = ""
    return "\n".join(lines)
