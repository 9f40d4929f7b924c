"""The meanings of a pair file, for those who must not see its utterances."""

from collections.abc import Iterator

from grammar.errors import BlickError
from grammar.files.access import PathLike
from learner.pairs.pair import Pair, as_pair
from learner.pairs.reading import _rows
from learner.pairs.slots import Slots, field_name


def read_meanings(path: PathLike) -> Iterator[Pair | BlickError]:
    """Each row with an empty utterance, which it may also lack. A row that cannot be read gives its error."""
    slots = Slots()
    for row, place in _rows(path, may_be_text=False):
        utterance = next((key for key in row if field_name(key) == "utterance"), "utterance")
        try:
            yield as_pair(row | {utterance: ""}, place, slots)
        except BlickError as error:
            yield error
