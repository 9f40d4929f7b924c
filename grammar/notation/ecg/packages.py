"""Which of the definitions on disk belong to a grammar."""

import logging
from collections import defaultdict

from grammar.notation.ecg.parsing import Definition, read_grammar_file
from grammar.notation.ecg.preferences import Preferences

_log = logging.getLogger(__name__)


def select_definitions(preferences: Preferences) -> list[Definition]:
    """From IMPORT_PATHS the packages that are named or imported, and all that is only in GRAMMAR_PATHS."""
    extensions = preferences.scalar("GRAMMAR_EXTENSIONS", "grm")
    importable = {path.resolve() for path in preferences.all_files("IMPORT_PATHS", extensions)}
    own_paths = preferences.all_files("GRAMMAR_PATHS", extensions)
    own = [read_grammar_file(path) for path in own_paths if path.resolve() not in importable]
    named = preferences.lists.get("PACKAGE_NAME", [])
    # A definition outside any package cannot be asked for by name, so it is always kept.
    wanted: list[str | None] = [None, *(item.text for item in named)]
    wanted += (name for file in own for names in file.imports.values() for name in names)

    members: dict[str | None, list[Definition]] = defaultdict(list)
    imports: dict[str | None, list[str]] = defaultdict(list)
    for folder in preferences.files("IMPORT_PATHS", extensions):
        shadowed = set(imports) - {None}
        for file in map(read_grammar_file, (path for path in folder if path.resolve() in importable)):
            for package in file.imports.keys() - shadowed:
                imports[package] += file.imports[package]
            for definition in file.definitions:
                if definition.package not in shadowed:
                    members[definition.package].append(definition)
        importable -= {path.resolve() for path in folder}

    for name, place in named:
        if name not in imports and not any(name in file.imports for file in own):
            _log.warning("%s: no file has a package called %s.", place, name)
    for package in wanted:
        wanted += [name for name in dict.fromkeys(imports[package]) if name not in wanted]
    imported = [definition for package in wanted for definition in members[package]]
    return list(dict.fromkeys([*(definition for file in own for definition in file.definitions), *imported]))
