"""The learner's only prior knowledge: a few seed nouns, and function words by class."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, read_lines
from grammar.text.tokeniser import fold

ENGLISH_SEEDS = Path(__file__).parent / "data" / "seed-nouns-en.txt"
ENGLISH_FUNCTION_WORDS = Path(__file__).parent / "data" / "function-words-en.txt"
_LEAST_ENGLISH_SHARE = 0.15
_ENOUGH_ENGLISH_SEEDS = 10

Seeds = tuple[tuple[str, ...], ...]  # earliest first; each seed is its spellings
FunctionWords = Mapping[str, tuple[str, ...]]  # class name to words


def read_seeds(path: PathLike, words: Container[str] = ()) -> Seeds:
    """One seed a line, with its spellings side by side. One with a space is quoted, or is among `words`."""
    return _spelt(_seed_cells(path), words)


def _seed_cells(path: PathLike) -> Seeds:
    lines = (line.replace("\t", ",") for line, _ in _entries(path))
    cells = tuple(tuple(re.findall(r'"[^",;]+"|[^\s,;，、"][^,;，、"]*', fold(line))) for line in lines)
    if not any(cells):
        raise BlickError("this list has no seed nouns. Write one noun a line.", Place(str(path)))
    return cells


def _spelt(cells: Seeds, words: Container[str]) -> Seeds:
    def spellings(cell: str) -> list[str]:
        parts = cell.strip('"').split()
        whole = [
            joined for joined in (" ".join(parts), "_".join(parts)) if joined in words
        ]  # CHAT joins with _
        return whole[:1] or ([" ".join(parts)] if cell.startswith('"') else parts)

    seeds = (tuple(spelling for cell in line for spelling in spellings(cell) if spelling) for line in cells)
    return tuple(dict.fromkeys(filter(None, seeds)))


def read_function_words(path: PathLike) -> FunctionWords:
    """One class a line, as in `determiner: the a an`."""
    classes: dict[str, tuple[str, ...]] = {}
    for line, place in _entries(path):
        name, colon, listed = fold(line).replace("：", ":", 1).partition(":")
        name = name.strip()
        # People separate words with commas, but a comma on its own is a word.
        words = tuple(re.sub(r"(?<=\S)[,;，、]", " ", listed).split())
        if not (name and colon and words):
            raise BlickError("write a class, a colon and its words, as in `determiner: the a an`.", place)
        classes[name] = tuple(dict.fromkeys(classes.get(name, ()) + words))
    return classes


def _entries(path: PathLike) -> Iterator[tuple[str, Place]]:
    for number, line in enumerate(read_lines(path), 1):
        entry = re.sub(r"(^|\s)#.*", "", line).strip()
        if entry:
            yield entry, Place(str(path), number)


@dataclass(frozen=True)
class ListCoverage:
    """How much of a corpus a list accounts for. Punctuation matches in any language, so it is left out."""

    entries: int
    entries_found: int
    share_of_words: float

    @classmethod
    def of(cls, entries: Seeds, frequencies: Mapping[str, float]) -> "ListCoverage":
        entries = tuple(entry for entry in entries if any(map(is_word, entry)))
        listed = {word for entry in entries for word in entry if is_word(word)}
        total = sum(count for word, count in frequencies.items() if is_word(word))
        found = sum(any(word in frequencies for word in entry) for entry in entries)
        return cls(len(entries), found, sum(frequencies.get(word, 0) for word in listed) / max(total, 1))

    def __str__(self) -> str:
        return (
            f"{self.entries_found} of {self.entries} occur, and cover {self.share_of_words:.1%} of the words"
        )


def is_word(form: str) -> bool:
    return form.isalnum() or any(map(str.isalnum, form))


@dataclass(frozen=True)
class WordLists:
    seed_cells: Seeds
    function_words: FunctionWords
    defaults: tuple[str, ...]  # the options that were left at their English default

    @classmethod
    def read(cls, seeds: PathLike | None, function_words: PathLike | None) -> "WordLists":
        given = {"--seeds": seeds, "--function-words": function_words}
        return cls(
            _seed_cells(seeds or ENGLISH_SEEDS),
            read_function_words(function_words or ENGLISH_FUNCTION_WORDS),
            tuple(option for option, path in given.items() if path is None),
        )

    def seeds(self, words: Container[str]) -> Seeds:
        return _spelt(self.seed_cells, words)

    def lack_function_words(self, frequencies: Mapping[str, float]) -> bool:
        """Whether there are seeds for a corpus in another language, but no function words."""
        return self.defaults == ("--function-words",) and _english_share(frequencies) < _LEAST_ENGLISH_SHARE

    def check(self, frequencies: Mapping[str, float], say: Callable[[str], None]) -> None:
        """Say how much of a corpus the lists cover, and refuse them if nothing could come of it."""
        nouns = self.seeds(frequencies)
        seeds = ListCoverage.of(nouns, frequencies)
        say(f"Seed nouns: {seeds}.")
        say(f"Function words: {_function_coverage(self.function_words, frequencies)}.")
        english = _english_share(frequencies)
        seeds_fit = self.defaults == ("--seeds",) and seeds.entries_found >= _ENOUGH_ENGLISH_SEEDS
        if self.defaults and english < _LEAST_ENGLISH_SHARE and not seeds_fit:
            raise BlickError(
                f"the English word lists barely match this corpus: their function words cover {english:.1%} "
                f"of it, against about 30% of English. Give lists for its language with "
                f"{' and '.join(self.defaults)}."
            )
        listed = {word for words in self.function_words.values() for word in words}
        if not any(word in frequencies and word not in listed for seed in nouns for word in seed):
            raise BlickError(
                "none of the seed nouns occurs in this corpus. List a few of its nouns for --seeds."
            )


def _english_share(frequencies: Mapping[str, float]) -> float:
    return _function_coverage(read_function_words(ENGLISH_FUNCTION_WORDS), frequencies).share_of_words


def _function_coverage(function_words: FunctionWords, frequencies: Mapping[str, float]) -> ListCoverage:
    return ListCoverage.of(
        tuple({(word,) for words in function_words.values() for word in words}), frequencies
    )
