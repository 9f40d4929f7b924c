"""Renaming. It is refused, with the reason, unless the grammar would say just what it said before."""

import re
import unicodedata

from blick.editor.definitions import PENMAN, SYMBOL, UNREAD, Mention
from blick.editor.documents import Occurrence
from blick.editor.project import Project
from blick.editor.symbols import Symbols, references
from blick.editor.tokens import NAME, pattern
from blick.editor.uses import CLASSES, CONCEPTS, CONSTRAINTS, ROLES
from grammar.errors import BlickError
from grammar.model.definitions import LABELS
from grammar.notation.atoms import INVERSE, atom, role_name
from grammar.notation.cxg import library, quoting

_LIBRARY = library.FOLDER.resolve()


def rename(project: Project, at: Occurrence, typed: str) -> list[tuple[Occurrence, str]]:
    """Each occurrence with its new text. The name may be typed with or without backticks."""
    old, typed = at.mention.name, unicodedata.normalize("NFC", typed.strip())
    new = quoting.unquote(typed) if pattern(NAME).fullmatch(typed) else typed
    if not new:
        raise BlickError("a name cannot be empty.")
    if CLASSES in at.mention.use.kinds and (labels := {old, new}.intersection(LABELS)):
        raise BlickError(f"{min(labels)} is one of the tagger's labels.")
    symbols, found = references(project, at.document.path, at.mention)
    _check_definitions(symbols, at, found)
    _check_hidden_uses(symbols, at.mention)
    if new == old:
        return []
    mentions = {each.mention for each in found}
    for other in (each for each in symbols.named(new) if symbols.defines(each.mention)):
        if any(_would_meet(symbols, each, other.mention) for each in mentions):
            raise BlickError(f"{new} is already defined at {other.where}.")
    return [(each, _written(new, each)) for each in found]


def _check_definitions(symbols: Symbols, at: Occurrence, found: list[Occurrence]) -> None:
    """That it is known what each mention of the name is about, and that they may be changed."""
    name, named = at.mention.name, symbols.named(at.mention.name)
    if found and not any(symbols.defines(each.mention) for each in found):
        raise BlickError(f"{name} is not defined in this grammar.")
    definitions = {each.mention for each in named if symbols.defines(each.mention)}
    distinct = {each.mention: each for each in named if each.mention.terminal == NAME}
    for mention, occurrence in distinct.items():
        is_label = CLASSES in mention.use.kinds and name in LABELS
        is_defined = is_label or any(symbols.sees(mention, each) for each in definitions)
        if mention.use == UNREAD or not is_defined:
            raise BlickError(f"{occurrence.where} mentions {name} and has a mistake. Put that right first.")
    shipped = [each for each in found if each.document.path.is_relative_to(_LIBRARY)]
    if shipped and not at.document.path.is_relative_to(_LIBRARY):
        raise BlickError(f"{name} belongs to a grammar that comes with blick ({shipped[0].where}).")


def _check_hidden_uses(symbols: Symbols, renamed: Mention) -> None:
    """That the name is not part of some longer text, which would be left behind."""
    name = renamed.name
    as_word = re.compile(rf"{re.escape(name)}(?![\w-])(?<![\w-]{re.escape(name)})")
    in_penman = role_name(name).removesuffix(INVERSE) if ROLES in renamed.use.kinds else name
    for document in symbols.documents:
        for first, definition in document.placed():
            where = f"{document.path.name}:{first + 1}"
            if definition.text.startswith("cues") and as_word.search(definition.text):
                raise BlickError(f"the learned cues at {where} have {name} in their text, and would be lost.")
            for _, mention in definition.mentions:
                # A constraint without a name is known by its owner and its text.
                if ": " in mention.name and CONSTRAINTS in mention.use.kinds and as_word.search(mention.name):
                    raise BlickError(f"{where} quotes a constraint with {name} in it. Give that a [NAME].")
                if mention.name == in_penman != name and mention.terminal == PENMAN:
                    raise BlickError(f"the meaning at {where} may spell {name} in PENMAN's own way.")


def _would_meet(symbols: Symbols, mention: Mention, other: Mention) -> bool:
    """Whether the other definition would be taken for the mention's, here or in a descendant."""
    if mention.use.defines and mention.scope and other.scope and mention.use.kinds == other.use.kinds:
        return any({mention.scope, other.scope} <= symbols.lineage(name) for name in symbols.parents)
    return symbols.sees(mention, other) or symbols.sees(other, mention)


def _written(name: str, occurrence: Occurrence) -> str:
    terminal, kinds = occurrence.mention.terminal, occurrence.mention.use.kinds
    if terminal != PENMAN:
        return quoting.quote(name, "'") if terminal == SYMBOL else quoting.name(name)
    if CONCEPTS in kinds:
        return atom(name)
    is_taken = name.endswith(INVERSE) if ROLES in kinds else name in occurrence.definition.variables
    if is_taken or role_name(name) != name:
        raise BlickError(f"PENMAN would misread {name} in the meaning at {occurrence.where}.")
    return name
