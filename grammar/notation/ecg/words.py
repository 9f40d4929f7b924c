"""Tokens become words below their type constructions, which say once what each inflection adds."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from grammar.model.definitions import Construction, Inflection
from grammar.notation.ecg.lattices import Lattices
from grammar.notation.ecg.lexicon import EcgLexicon
from grammar.notation.ecg.parsing import Definition, Statement
from grammar.notation.ecg.translation import Translator
from grammar.text.tokeniser import fold

_log = logging.getLogger(__name__)
_PLAIN = Inflection("plain", (("*", "*"),))


class EcgToken(NamedTuple):
    definition: Definition
    spelling: str
    inflections: tuple[Inflection, ...]


class Words:
    def __init__(self, lexicon: EcgLexicon, lattices: Lattices) -> None:
        self.lexicon = lexicon
        self.lattices = lattices
        # For each type construction, what the inflections that its words have add to them.
        self._shared: dict[str, dict[str, list[Statement]]] = {}
        self.tokens = [
            token for lemma, definition in lexicon.tokens for token in self._tokens(lemma, definition)
        ]

    def add_to(self, constructions: dict[str, Construction], translator: Translator) -> None:
        lattice = self.lattices.constructions
        for name, construction in constructions.items():
            inherited = {each for above in lattice.names(name)[:-1] for each in self._shared.get(above, ())}
            declared = [
                Inflection(
                    each,
                    (("*", ""),),
                    tuple(translator.constraint(lattice.definitions[name], s) for s in added),
                )
                for each, added in self._shared.get(name, {}).items()
                if each not in inherited
            ]
            if construction.forms and (declared or inherited):
                declared.append(_PLAIN)
            constructions[name] = replace(construction, inflections=tuple(declared))
        for definition, spelling, inflections in self.tokens:
            name, number = definition.name, 1
            while name in constructions:
                number += 1
                name = f"{definition.name}_{number}"
            # A lemma is not itself a word form: with none in the tables, the token can never be heard.
            forms = ((spelling,),) if inflections else ()
            word = translator.construction(definition)
            constructions[name] = replace(
                word, name=name, abstract=not forms, forms=forms, inflections=inflections
            )

    def _tokens(self, lemma: str, token: Definition) -> Iterator[EcgToken]:
        """One word with all its forms. A second spelling of a form is a word of its own, and so is a form
        that disagrees with its token or type: the token then outranks the table, and the table the type."""
        kind = self.lattices.constructions.require(token.parents[0], token.place)
        family = self.lattices.constructions.family(token)
        said = {
            each.left: each.right
            for member in family
            for each in member.statements
            if each.operator == "ASSIGN"
        }
        regular: dict[str, Inflection] = {}
        has_forms = False
        for name, spelling in dict.fromkeys(
            (name, fold(spelling)) for name, spelling in self.lexicon.forms[lemma]
        ):
            rows = [
                row
                for row in self.lexicon.table[name].values()
                if any(each.name in row.types for each in family)
            ]
            if not rows:
                continue
            has_forms = True
            added = [each for row in rows for each in row.statements]
            if name not in regular and all(self._refines(each, said.get(each.left)) for each in added):
                regular[name] = Inflection(name, (("*", spelling),))
                self._shared.setdefault(kind.name, {})[name] = added
            else:
                own = {each.left for each in token.statements}
                statements = [*token.statements, *(each for each in added if each.left not in own)]
                yield EcgToken(
                    replace(token, name=f"{token.name}_{name}", statements=statements), spelling, (_PLAIN,)
                )
        if not has_forms:
            _log.warning("%s: the tables give %s no form as a %s.", token.place, lemma, kind.name)
        yield EcgToken(token, lemma, tuple(regular.values()))

    def _refines(self, statement: Statement, earlier: str | None) -> bool:
        return earlier is None or self.lattices.implies(statement.right, earlier)
