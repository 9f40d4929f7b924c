"""An affix with a constituent makes a new stem of its own kind, out of a stem of the kind that it names."""

from dataclasses import replace

from grammar.compiling.entries import SELF, Entry
from grammar.model.constraints import Identify, Path, with_paths
from grammar.model.hierarchy import Rule


def derived(stem: Entry, affix: Entry) -> Entry:
    """The new stem, with the old one's spelling. If the affix `designates` the stem, it keeps its class."""
    name = affix.slots[0].name
    links = (set(rule.constraint.paths) for rule in affix.rules if isinstance(rule.constraint, Identify))
    keeps_meaning = {SELF, Path((name,))} in links

    def moved(path: Path) -> Path:
        if not path.owner:
            return path if keeps_meaning and not path.features else replace(path, owner=(name,))
        is_taken = path.owner[0].rstrip("'") == name  # by an earlier affix
        return replace(path, owner=(path.owner[0] + "'" * is_taken, *path.owner[1:]))

    def inside(rule: Rule) -> Rule:
        """A stem that means something else than the word does is like a frame that the word evokes."""
        is_evoked = rule.block == "means" and not keeps_meaning
        block = "evokes" if is_evoked else rule.block
        return replace(rule, block=block, constraint=with_paths(rule.constraint, moved))

    kept = stem if affix.head else affix
    return replace(
        stem,
        kinds=affix.kinds | kept.kinds,
        classes=kept.classes,
        means=(*stem.means, *affix.means) if keeps_meaning else affix.means,
        rules=(*map(inside, stem.rules), *affix.rules),
        affixes=kept.affixes,
    )
