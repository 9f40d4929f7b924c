"""ECG's constituents, and the prices that stand for their probabilities."""

import logging
from collections import Counter
from math import log2

from grammar.errors import BlickError
from grammar.model.definitions import Constituent, Filler
from grammar.notation.ecg.lattices import TypeLattice
from grammar.notation.ecg.parsing import Definition, Member

_log = logging.getLogger(__name__)


class Constituents:
    def __init__(self, constructions: TypeLattice) -> None:
        self.constructions = constructions
        definitions = constructions.definitions.values()
        # With nothing to fill it, a gap is never part of a complete analysis, and only slows the search.
        self._has_gaps = any(
            member.modifier == "extraposed" for each in definitions for member in each.members
        )
        concrete = (each.name for each in definitions if not each.general)
        self._instances = Counter(kind for name in concrete for kind in constructions.names(name))

    def translate(self, member: Member) -> Constituent:
        if member.type is None:
            raise BlickError(f"the constituent {member.name} needs a construction as its type.", member.place)
        if len(member.chances) > 2 or not all(0 < chance <= 1 for chance in member.chances):
            cause = "a constituent has at most two probabilities, each above 0 and at most 1."
            raise BlickError(cause, member.place)
        expressed, local = _chances(member)
        movable = local < 1 and self._has_gaps
        absent, present = self._bits(member)
        if present < absent or (movable and local != 0.5):
            message = "%s: %s may be left out, but its probabilities do not rank analyses."
            _log.warning(message, member.place, member.name)
        return Constituent(
            member.name,
            Filler((self.constructions.require(member.type, member.place).name,), place=member.place),
            optional=member.modifier == "optional" or expressed < 1,
            movable=movable,
            extraposed=member.modifier == "extraposed",
            price=max(round(present - absent), 0),
            place=member.place,
        )

    def price(self, family: list[Definition]) -> int:
        """Of a construction with none of the constituents that it can do without."""
        members = {member.name: member for each in family for member in each.members}
        return round(sum(self._bits(member)[0] for member in members.values()))

    def _bits(self, member: Member) -> tuple[float, float]:
        """The prices of being absent and of being present, which are the same if it cannot be absent.
        As in ECG, any construction that fits a constituent is as likely as any other."""
        expressed, local = _chances(member)
        present = log2(max(self._instances[member.type or ""], 1) / expressed / local)
        return -log2(1 - expressed) if expressed < 1 else present, present


def _chances(member: Member) -> tuple[float, float]:
    """Of being expressed, and then of being local."""
    unstated = (0.5 if member.modifier == "optional" else 1.0, 1.0)
    expressed, local = (*member.chances, *unstated[len(member.chances) :])
    return expressed, local
