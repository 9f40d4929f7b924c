"""The rules of the encodings that a program's facts can fire, and that something then reads.

For a short utterance, clingo takes longer to prepare the rules than to ground them. The answer sets are the
same without the others. Predicates are told apart by name alone, which can only keep a rule too many.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from asp.solving.program import Program, encoding

_NAME = re.compile(r"\b[a-z]\w*")
_FACT = re.compile(r"[.\n] *([a-z]\w*)")
_LITERAL = re.compile(r"[^,;:]+(?::[^;]+)?")  # with its conditions, which run on to a semicolon
_POSITIVE = re.compile(r"^ *([a-z]\w*) *$")
_IDLE = re.compile(r"(?:^ *not|:) +([a-z]\w*) *$")  # a negated atom, or the only condition


class _Literal(NamedTuple):
    text: str
    minds: set[str]  # any predicate without whose atoms it is true
    reads: set[str]


class _Statement(NamedTuple):
    head: _Literal
    neck: str
    body: list[_Literal]
    needs: set[str]  # the predicates without whose atoms the body is false
    derives: set[str]
    defines: set[str]  # the same, unless it is a choice, which matters even if nothing reads it


def text_of(program: Program) -> str:
    """What clingo is given."""
    facts, encodings = "\n" + "\n".join(program.facts), program.needed()
    return _live_rules(encodings, _predicates(encodings).intersection(_FACT.findall(facts))) + facts


@lru_cache(maxsize=1 << 10)
def _live_rules(encodings: tuple[str, ...], given: frozenset[str]) -> str:
    rules, derived = [rule for name in encodings for rule in _rules(name)], set(given)
    while more := {name for rule in rules if rule.needs <= derived for name in rule.derives} - derived:
        derived |= more
    live = [rule for rule in rules if rule.needs <= derived]
    live = [rule._replace(body=[each for each in rule.body if each.minds <= derived]) for rule in live]
    read: set[str] = set()
    while True:
        kept = [rule for rule in live if not rule.defines or not rule.defines.isdisjoint(read)]
        if read == (read := set().union(*(each.reads for rule in kept for each in (rule.head, *rule.body)))):
            return "\n".join(map(_written, kept))


def _written(rule: _Statement) -> str:
    body = "; ".join(literal.text for literal in rule.body)
    return f"{rule.head.text}{rule.neck}{body or '#true' * bool(rule.neck)}."


@cache
def _predicates(encodings: tuple[str, ...]) -> frozenset[str]:
    rules = (rule for name in encodings for rule in _rules(name))
    return frozenset(name for rule in rules for each in (rule.head, *rule.body) for name in each.reads)


@cache
def _rules(name: str) -> list[_Statement]:
    statements = re.split(r"\.\s", re.sub(r"%.*|#defined \S+", "", encoding(name)) + "\n")
    return [_rule(" ".join(each.split())) for each in statements if each.strip()]


def _rule(statement: str) -> _Statement:
    head, neck, body = statement.partition(" : " if statement.startswith("#edge") else ":-")
    derives = set() if head.startswith("#") else _names(head)
    rule = _Statement(
        _Literal(head, set(), _names(head)), neck, [], set(), derives, set() if "{" in head else derives
    )
    for literal in _LITERAL.finditer(_blanked(_blanked(body, "()"), "{}")):
        rule.needs.update(_POSITIVE.findall(literal[0]))
        text = body[slice(*literal.span())].strip()
        rule.body.append(_Literal(text, set(_IDLE.findall(literal[0])), _names(text)))
    return rule


def _names(text: str) -> set[str]:
    return set(_NAME.findall(_blanked(text, "()")))


def _blanked(text: str, brackets: str) -> str:
    """With spaces in place of the brackets and all that is in them."""
    innermost, count = re.compile(rf"\{brackets[0]}[^{brackets}]*\{brackets[1]}"), 1
    while count:
        text, count = innermost.subn(lambda found: " " * len(found[0]), text)
    return text
