"""A meaning read off a dependency tree: lemmas as concepts, and relations as roles by an editable table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike
from grammar.model.graph import Edge, Graph
from learner.corpora.sentence import PUNCTUATION_TAG, Dependent
from learner.corpora.tables import DATA, ever_broader, read_table

DEFAULT_ROLE_MAP = DATA / "relation-roles.txt"

_ACTION = re.compile(r"\((merge|root|ignore)\)|\((swap) (\S+)\)", re.I)
_ROLE = re.compile(r'(\w[\w.-]*)(?: ([-+]|-?\d+|"[^"\\]*"))?')
_OWN = "self|"  # in front of a feature that says something of the word itself
_FREE_TAGS = ("PART", "INTJ")  # "not" and "no" negate, and are not negated


class _Treatment(NamedTuple):
    action: str  # role, merge, swap, root or ignore
    name: str = ""  # the role, or the relation that a swapped head gets
    constant: str | None = None


@dataclass(eq=False)
class _Thing:
    concept: str
    roles: list[tuple[str, "_Thing | str"]] = field(default_factory=list)


class RoleMap:
    """Derives meanings, and counts the relations that it has no entry for. Each of those is its own role."""

    def __init__(self, path: PathLike = DEFAULT_ROLE_MAP) -> None:
        self.path = path
        self.unmapped: Counter[str] = Counter()
        self._rules = {_spelling(entry): _parse_rule(*label) for entry, label in read_table(path).items()}

    def meaning(self, tree: Sequence[Dependent]) -> Graph | None:
        """None if the heads form no tree, or if its only root is a punctuation mark."""
        dependents: dict[int | None, list[int]] = {}
        for position, word in enumerate(tree):
            # Some parsers give the root a head: itself, or the final punctuation mark.
            starts_graph = self._rules.get(_spelling(word.relation)) == _Treatment("root")
            dependents.setdefault(None if starts_graph else word.head, []).append(position)
        top_down = list(dependents.get(None, ()))
        for position in top_down:
            top_down += dependents.get(position, ())
        if len(top_down) != len(tree):
            return None
        nodes: dict[int, _Thing] = {}
        roots: list[_Thing] = []
        for position in reversed(top_down):
            below = [(tree[dependent], nodes[dependent]) for dependent in dependents.get(position, ())]
            nodes[position] = self._phrase(tree[position], below, roots)
        tops = [nodes[position] for position in dependents[None] if tree[position].tag != PUNCTUATION_TAG]
        return _graph(tops + roots) if tops + roots else None

    def _phrase(self, head: Dependent, below: list[tuple[Dependent, _Thing]], roots: list[_Thing]) -> _Thing:
        siblings = [_spelling(word.relation) for word, _ in below]
        parts = [(word, self._rule(word, siblings), part) for word, part in below]
        node = _Thing(head.lemma, [] if head.tag in _FREE_TAGS else [*self._marks(head)])
        for index, (word, rule, part) in enumerate(parts):
            if rule.action == "swap":
                parts[index] = (head, self._rule(head._replace(relation=rule.name), ()), node)
                head, node = word, part
                break
        for word, rule, part in parts:
            if rule.action == "role":
                node.roles.append((rule.name, rule.constant or part))
            elif rule.action == "merge" and word.tag == "AUX" and {*self._marks(word)} & {*self._marks(head)}:
                node.roles.append(("mod", part))  # merged, "isn't un-happy" would have one negation of two
            elif rule.action == "merge":
                node.roles += [*part.roles, *self._marks(word)]
            elif rule.action != "ignore":  # a second dependent that would take the head's place
                roots.append(part)
        return node

    def _marks(self, word: Dependent) -> list[tuple[str, str]]:
        """The roles and constants that a word's features give to its own node."""
        rules = (self._rules.get(_OWN + _spelling(feature)) for feature in word.features)
        return [(rule.name, rule.constant) for rule in rules if rule and rule.constant]

    def _rule(self, word: Dependent, siblings: Sequence[str]) -> _Treatment:
        if word.tag == PUNCTUATION_TAG:
            return _Treatment("ignore")
        relation, features = _spelling(word.relation), list(map(_spelling, word.features))
        if _is_inflected(word):  # the prefix of "un-happily" says nothing of the verb
            features = [feature for feature in features if _OWN + feature not in self._rules]
        details = [f"|{detail}" for detail in (_spelling(word.lemma), *features)]
        endings = [*details, *(f"+{sibling}" for sibling in siblings), ""]
        for name in ever_broader(relation):
            for ending in endings:
                if rule := self._rules.get(name + ending):
                    return rule
        self.unmapped[word.relation] += 1
        return _Treatment("role", re.sub(r"\W", "_", relation))


def _is_inflected(word: Dependent) -> bool:
    """Whether its features come from an affix. An adverb may be the negation itself, and shortened: n'."""
    if word.tag == "ADV":
        return len(word.form) > len(word.lemma)
    return word.tag in ("ADJ", "NOUN", "VERB") and word.form != word.lemma


def _spelling(relation: str) -> str:
    """CHAT writes `nmod:poss` as `NMOD-POSS`."""
    return relation.lower().replace("-", ":")


def _parse_rule(label: str, place: Place) -> _Treatment:
    if action := _ACTION.fullmatch(label):
        return _Treatment((action[1] or action[2]).lower(), action[3] or "")
    if role := _ROLE.fullmatch(label):
        return _Treatment("role", role[1], role[2])
    choices = "a role, a role and a constant, (merge), (swap RELATION), (root) or (ignore)"
    raise BlickError(f"expected {choices}, not {label}.", place)


def _graph(roots: list[_Thing]) -> Graph:
    nodes = list(roots)
    edges = []
    for number, node in enumerate(nodes):
        for role, filler in dict.fromkeys(node.roles):
            if isinstance(filler, str):
                edges.append(Edge(number, role, filler))
            else:
                edges.append(Edge(number, role, len(nodes)))
                nodes.append(filler)
    return Graph(tuple(node.concept for node in nodes), tuple(edges))
