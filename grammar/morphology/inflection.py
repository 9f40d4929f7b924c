"""The forms of a word, by the inflections that it has or inherits, and the forms of an affix."""

from collections.abc import Iterator

from grammar.model.definitions import Construction, Form, Inflection
from grammar.model.hierarchy import Rule, as_rules


def inflections_of(family: list[Construction]) -> list[tuple[Inflection, list[Rule]]]:
    """A descendant's inflection keeps the constraints of the one that it respells."""
    spellings: dict[str, Inflection] = {}
    added: dict[str, list[Rule]] = {}
    for member in () if _takes_affixes(family) else family:
        for inflection in member.inflections:
            spellings[inflection.name] = inflection
            added.setdefault(inflection.name, []).extend(
                as_rules(member.name, "inflection", inflection.constraints)
            )
    return [(inflection, added[name]) for name, inflection in spellings.items()]


def irregular_forms(family: list[Construction]) -> tuple[Inflection, ...]:
    """Where a word takes affixes, each inflection respells its stem together with one of them."""
    return tuple(each for member in family for each in member.inflections) if _takes_affixes(family) else ()


def _takes_affixes(family: list[Construction]) -> bool:
    return any(member.affixes for member in family)


def inflected_forms(
    construction: Construction, inflections: list[tuple[Inflection, list[Rule]]]
) -> Iterator[tuple[Form | None, list[Rule]]]:
    for form in construction.forms or [None]:
        if not inflections or not isinstance(form, tuple):
            yield form, []
            continue
        for inflection, added in inflections:
            if spelling := inflect(form[0], inflection):
                yield (spelling, *form[1:]), added


def inflect(stem: str, inflection: Inflection) -> str | None:
    """The first pattern that fits decides. An empty result means that the word lacks this form."""
    for fits, becomes in inflection.patterns:
        start, star, end = fits.partition("*")
        if stem == fits or (star and stem.startswith(start) and stem.removeprefix(start).endswith(end)):
            return becomes.replace("*", stem.removeprefix(start).removesuffix(end))
    return None


def affix_sides(form: Form | None) -> tuple[str, str]:
    """What an affix puts before its stem, and what it puts after."""
    pieces = form if isinstance(form, tuple) else ()
    prefix = next((piece[:-1] for piece in pieces if piece.endswith("-")), "")
    return prefix, next((piece[1:] for piece in pieces if piece.startswith("-")), "")
