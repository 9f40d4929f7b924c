"""Reading a whole ECG grammar, from its `.prefs` file, into a Grammar."""

from collections.abc import Iterator
from pathlib import Path

from grammar.checks.validation import validate
from grammar.errors import BlickError, Place
from grammar.files.access import PathLike
from grammar.model.definitions import Feature, Filler, Grammar, Role
from grammar.notation.ecg.lattices import Lattices
from grammar.notation.ecg.lexicon import EcgLexicon
from grammar.notation.ecg.overwriting import waive_overwritten
from grammar.notation.ecg.packages import select_definitions
from grammar.notation.ecg.parsing import read_ontology_file
from grammar.notation.ecg.preferences import Preferences
from grammar.notation.ecg.translation import Translator
from grammar.notation.ecg.words import Words

ROOT = "ROOT"


def load_ecg(path: PathLike) -> Grammar:
    grammar = translate(path)
    validate(grammar, {})
    return grammar


def translate(path: PathLike) -> Grammar:
    preferences = Preferences(Path(path))
    _refuse_unsupported(preferences)
    ontologies = preferences.all_files(
        "ONTOLOGY_PATHS", preferences.scalar("ONTOLOGY_EXTENSIONS", "ont def inst")
    )
    lattices = Lattices(
        select_definitions(preferences), (each for file in ontologies for each in read_ontology_file(file))
    )
    definitions = lattices.constructions.definitions
    if ROOT not in definitions:
        cause = f"there is no construction called {ROOT}. Check the paths and PACKAGE_NAME."
        raise BlickError(cause, Place(str(path)))
    words = Words(EcgLexicon(preferences), lattices)
    translator = Translator(lattices, [word.definition for word in words.tokens])
    grammar = Grammar(
        concepts=translator.concepts(),
        features={name: Feature(name) for name in lattices.features(definitions.values())},
        constructions={name: translator.construction(each) for name, each in definitions.items()},
        root=Filler((ROOT,)),
        typed_constants=True,
    )
    words.add_to(grammar.constructions, translator)
    grammar.roles = {role: Role(role) for role in _inflected_roles(words.lexicon)}
    waive_overwritten(grammar, [name for name, each in definitions.items() if not each.general])
    return grammar


def _inflected_roles(lexicon: EcgLexicon) -> Iterator[str]:
    """The table gives a role to any word of a type, whether or not that word's schema has the role."""
    rows = (row for sections in lexicon.table.values() for row in sections.values())
    return (
        each.left[1] for row in rows for each in row.statements if each.left[:1] == ("m",) and each.left[1:]
    )


def _refuse_unsupported(preferences: Preferences) -> None:
    """Settings that change what a grammar says. Those that only tune a beam search do not apply to us."""
    for key, (value, place) in preferences.scalars.items():
        if (key, value.upper()) in (("ONTOLOGY_TYPE", "OWL"), ("ANALYZE_IN_CONTEXT", "TRUE")):
            raise BlickError(f"{key} = {value} is not supported.", place)
    for item in preferences.lists.get("GRAMMAR_PARAMS_PATHS", ()):
        raise BlickError(
            "GRAMMAR_PARAMS_PATHS is not supported. Remove it, and analyses are not ranked by it.", item.place
        )
