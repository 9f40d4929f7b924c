"""What a CHAT file's headers say: who speaks, and how old the child is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pylangacq import CHAT, Headers

from grammar.errors import BlickError, Place
from learner.corpora.sources import CorpusFile
from learner.corpora.speakers import OTHER_CHILD, ROLES, TARGET, is_chosen, standing
from learner.pairs.ages import DAYS_A_MONTH

_SPEAKER = re.compile(r"\*([^\s:]+) ?:")
_AGE = re.compile(r"(\d+)(?:;(\d+)?(?:\.(\d+))?)?")


@dataclass(frozen=True, slots=True)
class Recording:
    source: CorpusFile
    roles: dict[str, str]  # by speaker code; "" for one that the headers leave out
    age_in_months: float | None
    child: str | None  # the name of the child under study

    def chosen(self, speakers: Sequence[str] | None) -> set[str]:
        """The codes of the speakers with these codes or roles, or of the adults if none is asked for."""
        return {code for code, role in self.roles.items() if is_chosen(code, role, speakers)}

    def standing(self, code: str) -> str:
        own = standing(code, self.roles[code])
        return own if own != TARGET or code == _target_child(self.roles) else OTHER_CHILD


def parse_transcript(text: str) -> CHAT:
    # The strict mode refuses most transcripts in older conventions.
    return CHAT.from_strs([text], parallel=False, strict=False, mor_tier=None, gra_tier=None)


def read_recording(source: CorpusFile) -> Recording:
    headers: list[str] = []
    roles: dict[str, str] = {}
    for number, line in enumerate(source.lines(), 1):
        if line.startswith("*"):
            speaker = _SPEAKER.match(line)
            if not speaker:  # pylangacq would drop the line in silence
                raise BlickError("put a colon after the speaker, as in *MOT:", Place(source.name, number))
            roles[speaker[1]] = ""
        elif not roles:
            headers.append(line)
    if not roles and not any(line.startswith("@") for line in headers):
        raise BlickError("this is not a CHAT transcript: no line starts with @ or *.", Place(source.name))
    parsed = parse_transcript("\n".join(headers)).headers()[0]
    roles |= {participant.code: participant.role for participant in parsed.participants}
    # Only the @ID lines keep an age such as `2`, and a speaker whom @Participants forgot.
    identities = [line.split("|") for line in headers if line.startswith("@ID:") and line.count("|") >= 7]
    ages = {fields[2].strip(): fields[3] for fields in identities}
    for fields in identities:
        roles[fields[2].strip()] = roles.get(fields[2].strip()) or fields[7].strip()
    child = _target_child(roles)
    name = next((participant.name for participant in parsed.participants if participant.code == child), None)
    return Recording(source, roles, _age(child, ages.get(child, ""), parsed) if child else None, name or None)


def _target_child(roles: dict[str, str]) -> str | None:
    """The speaker whose role, or else whose code, comes first among the children of the role table."""
    names = {name.lower(): code for code, role in reversed(roles.items()) for name in (code, role)}
    return next((names[name] for name, kind in ROLES.items() if kind == TARGET and name in names), None)


def _age(child: str, stated: str, headers: Headers) -> float | None:
    if age := _AGE.match(stated.strip() or headers.other.get(f"Age of {child}", "")):
        years, months, days = (int(part or 0) for part in age.groups())
        return 12 * years + months + days / DAYS_A_MONTH
    birth = next((person.birth for person in headers.participants if person.code == child), None)
    try:
        born = datetime.strptime(birth or "", "%d-%b-%Y").date()
    except ValueError:
        return None
    return (headers.date - born).days / DAYS_A_MONTH if headers.date else None
