"""One row of a pair file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from grammar.errors import NOWHERE, BlickError, Place, check_unicode, did_you_mean
from grammar.model.graph import Graph
from grammar.notation.penman import read_graph, write_graph
from grammar.notation.scenes import read_scene
from learner.pairs.ages import read_age
from learner.pairs.slots import HEAD, Slots, field_name

Row = tuple[dict[str, Any], Place]  # the fields as a file has them

_FIELDS = ("utterance", "meaning", "scene", "kind")
_SETTING = ("age", "speaker")
_BETWEEN_CANDIDATES = re.compile(r"(?<=\))\s*\|\s*(?=\()")
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")


@dataclass(frozen=True)
class Pair:
    """`meaning` is what the utterance says, in PENMAN. `scene` is all that the hearer perceives."""

    utterance: str
    meaning: str | None = None
    scene: str | None = None
    kind: str | None = None  # groups scores, and nothing else
    place: Place = NOWHERE
    # Why the row's slots give no meaning. That matters only to whoever asks for one.
    fault: str = field(default="", repr=False)
    has_slots: bool = field(default=False, repr=False, compare=False)  # letter case is then no part of it
    age: float | None = None  # of the child who was recorded, in months
    speaker: str | None = None
    candidates: tuple[str, ...] = ()  # meanings in PENMAN, of which one is meant

    def meaning_graph(self) -> Graph:
        if self.meaning is None:
            raise BlickError(self.fault or "this row has no meaning.", self.place)
        return read_graph(self.meaning, self.place)

    def scene_graph(self) -> Graph | None:
        return None if self.scene is None else read_scene(self.scene, self.place)

    def perceived(self) -> Graph:
        """What a learner is given: the scene, or else all of the candidates, or else the meaning."""
        if self.scene is None and self.candidates:
            return read_graph("\n".join(self.candidates), self.place)
        if self.scene is None and self.meaning is None and not self.fault:
            raise BlickError("this row has neither a meaning nor a scene to learn from.", self.place)
        return self.scene_graph() or self.meaning_graph()


def as_pair(row: dict[str, Any], place: Place, reader: Slots) -> Pair:
    """A row that has no field for a meaning or a scene gives its meaning in slots."""
    values = {field_name(key): value for key, value in row.items()}
    utterance, meaning, scene, kind = map(values.get, _FIELDS)
    if utterance is None:
        hint = "" if "utterance" in values else f" It has {', '.join(values) or 'no fields'}."
        raise BlickError(f"this row has no utterance.{hint}", place)
    slots = {}
    if isinstance(meaning, dict):
        slots, meaning = {field_name(key): value for key, value in meaning.items()}, None
    elif values.keys().isdisjoint(("meaning", "scene", "candidates")):
        slots = {name: values[name] for name in _slot_names(values)}
        for name in () if HEAD in slots else slots:
            if hint := did_you_mean(name, ("meaning", "scene", "candidates"), cutoff=0.8):
                raise BlickError(f"there is no field called {name}.{hint}", place)
    for name, value in zip(_FIELDS, (utterance, meaning, scene), strict=False):
        if not isinstance(value, str | None):
            raise BlickError(f"the {name} must be text in quotes.", place)
    age, speaker = map(values.get, _SETTING)
    check_unicode(f"{utterance}{kind}{speaker}", place)
    meaning, scene = meaning and _straightened(meaning), scene and _straightened(scene)
    kind, speaker = (None if each is None else str(each) for each in (kind, speaker))
    candidates = _candidates(values.get("candidates"), place)
    pair = Pair(
        utterance,
        meaning,
        scene,
        kind,
        place,
        age=read_age(age, place),
        speaker=speaker,
        candidates=candidates,
    )
    try:
        graph = reader.graph(slots, utterance, place)
    except BlickError as error:
        return replace(pair, meaning=None, fault=error.cause)
    return replace(pair, meaning=write_graph(graph), has_slots=True) if graph else pair


def _candidates(listed: object, place: Place) -> tuple[str, ...]:
    """A list, or one cell with | between them."""
    if isinstance(listed, str):
        listed = _BETWEEN_CANDIDATES.split(listed) if listed.strip() else None
    if listed is None:
        return ()
    if not isinstance(listed, list) or not all(isinstance(each, str) for each in listed):
        raise BlickError("the candidates must be a list of meanings, each in PENMAN and in quotes.", place)
    return tuple(map(_straightened, listed))


def _straightened(graph: str) -> str:
    """A spreadsheet curls quotes as they are typed. Beside straight ones, curly double quotes are text."""
    graph = graph.replace("’", "'").replace("‘", "'")
    return graph if '"' in graph else graph.replace("“", '"').replace("”", '"')


def _slot_names(fields: Iterable[str]) -> list[str]:
    """An `id` before the utterance numbers the rows. One after it is something that was said."""
    names = list(fields)
    others = {*_FIELDS, *_SETTING, *_REMARKS, *({"id"} & {*names[: names.index("utterance")]})}
    return [name for name in names if name not in others and not name.startswith("#")]
