"""Which part of an analysis's meaning each construct stands for.

The constructs' own rules decide: what each says it means, and which roles it identifies. Every site starts
with all that it could be, and loses whatever those rules contradict.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from asp.results.analysis import Analysis
from asp.results.constructs import Construct, Thing
from grammar.model.constraints import CONJUNCTION, Assign, Constant, Identify, Path
from grammar.model.graph import Graph


class Site(NamedTuple):
    """The meaning of a construct, or of the frame that it evokes as `alias`."""

    construct: Construct
    alias: str | None = None


End = tuple[Site, tuple[str, ...]]  # a site, and roles to follow from it


def find_anchors(analysis: Analysis) -> dict[Site, Thing]:
    """A node of the meaning, or a constant in it, for each site that the rules settle."""
    search = _Anchoring(analysis, analysis.meaning or Graph())
    search.narrow()
    # What is left are twins, such as two dogs, which the meaning lists in the order of their constructs.
    for site, concepts in search.declared.items():
        if len(options := search.options[site]) > 1:
            settled = (search.options[other] for other in search.declared)
            free = options.difference(*(each for each in settled if len(each) == 1))
            if len(free) == 1 or (free and all(search.label(thing) in concepts for thing in free)):
                search.options[site] = {min(free, key=lambda thing: (isinstance(thing, str), thing))}
                search.narrow()
    return {site: min(options) for site, options in search.options.items() if len(options) == 1}


class _Anchoring:
    def __init__(self, analysis: Analysis, meaning: Graph) -> None:
        self.meaning = meaning
        self.fillers: dict[tuple[Thing, str], set[Thing]] = defaultdict(set)
        for source, role, target in meaning.edges:
            self.fillers[source, role].add(target)
        self.things: set[Thing] = {*range(len(meaning.concepts)), *(edge.target for edge in meaning.edges)}
        self.declared: dict[Site, set[str]] = defaultdict(set)
        self.equations: list[tuple[End, End]] = []
        for construct in analysis.constructs:
            self._read_rules(construct)
        self.options: dict[Site, set[Thing]] = {}
        nodes = {thing: node for node, thing in analysis.referents.items()}
        for site, concepts in self.declared.items():
            referent = site.construct.referents.get(site.alias)
            named = {thing for thing in self.things if self.label(thing) in concepts}
            # Unification may have made a concept more specific, and then its name is no help.
            self.options[site] = {nodes[referent]} if referent in nodes else named or self.things

    def label(self, thing: Thing) -> str:
        return thing if isinstance(thing, str) else self.meaning.concepts[thing]

    def _read_rules(self, construct: Construct) -> None:
        if construct.word and construct.word.guess:
            self.declared[Site(construct)].add(construct.word.guess)
        for rule in construct.entry.rules:
            said = rule.constraint
            if rule in construct.broken or any(path.features or path.owner[1:] for path in said.paths):
                continue
            if isinstance(said, Assign) and said.path.roles in ((), (CONJUNCTION,)):
                for site, _ in _ends(construct, said.path):
                    self.declared[site] |= {v.text if isinstance(v, Constant) else v for v in said.values}
            elif isinstance(said, Identify):
                lefts, rights = (list(_ends(construct, path)) for path in said.paths)
                self.equations += ((left, right) for left in lefts for right in rights)
                self.equations += ((right, left) for left in lefts for right in rights)

    def narrow(self) -> None:
        """An equation that nothing satisfies is about a slot that the meaning leaves out, and is ignored."""
        changed = True
        while changed:
            changed = False
            for (site, roles), (other, other_roles) in self.equations:
                if other not in self.options or (roles and site not in self.options):
                    continue
                wanted = self._follow(self.options[other], other_roles)
                options = self.options.get(site, self.things)
                kept = {thing for thing in options if self._follow({thing}, roles) & wanted}
                if kept and kept != self.options.get(site):
                    self.options[site], changed = kept, True

    def _follow(self, things: set[Thing], roles: tuple[str, ...]) -> set[Thing]:
        for role in roles:
            things = {filler for thing in things for filler in self.fillers.get((thing, role), ())}
        return things


def _ends(construct: Construct, path: Path) -> Iterator[End]:
    if not path.owner:
        yield Site(construct), path.roles
    elif all(slot.name != path.owner[0] for slot in construct.entry.slots):
        yield Site(construct, path.owner[0]), path.roles
    else:
        for slot, part in (*construct.parts, *construct.displaced):
            if slot.name == path.owner[0]:
                yield Site(part), path.roles
