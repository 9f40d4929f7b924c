"""Who is an adult, who is the child under study, and whom a reader was asked for."""

from collections.abc import Collection, Sequence

from grammar.errors import BlickError, did_you_mean
from learner.corpora.tables import DATA, read_table

ADULT, TARGET, OTHER_CHILD = "adult", "target", "child"
EVERYONE = "all"
ROLES = {role: label for role, (label, _) in read_table(DATA / "speaker-roles.txt").items()}


def standing(code: str | None, role: str | None = None) -> str:
    """Its label in the table of roles, or `adult`."""
    return ROLES.get((role or code or "").lower(), ADULT)


def is_chosen(code: str | None, role: str | None, speakers: Sequence[str] | None) -> bool:
    """By code or role. If none is asked for, the adults are."""
    if not speakers:
        return standing(code, role) == ADULT
    return not {(code or "").lower(), (role or "").lower(), EVERYONE}.isdisjoint(map(str.lower, speakers))


def check_speakers(speakers: Sequence[str], known: Collection[str]) -> None:
    for speaker in speakers:
        if speaker.lower() not in {EVERYONE, *map(str.lower, known)}:
            listed = ", ".join(sorted(known)) or "none"
            raise BlickError(
                f"no transcript has a speaker {speaker}.{did_you_mean(speaker, known)}"
                f" Their codes and roles are: {listed}."
            )
