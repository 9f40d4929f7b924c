"""How each kind of token and name is shown, in an editor and by Pygments."""

from typing import NamedTuple

from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from blick.editor import definitions, uses


class Highlight(NamedTuple):
    """All but `pygments` are the protocol's own words."""

    pygments: _TokenType
    token: str
    icon: str = "Variable"


_STYLES = {
    definitions.KEYWORD: Highlight(Keyword, "keyword", "Keyword"),
    definitions.OPERATOR: Highlight(Operator, "operator"),
    definitions.STRING: Highlight(String, "string"),
    definitions.NUMBER: Highlight(Number, "number"),
    definitions.COMMENT: Highlight(Comment.Single, "comment"),
    uses.CONSTRUCTIONS: Highlight(Name.Function, "function", "Class"),
    # Only the rest of the grammar could tell a concept from a feature's value, so they have one colour.
    uses.CONCEPTS: Highlight(Name.Class, "type", "Struct"),
    uses.VALUES: Highlight(Name.Class, "type", "EnumMember"),
    uses.CLASSES: Highlight(Name.Builtin, "enum", "Interface"),
    uses.ROLES: Highlight(Name.Attribute, "property", "Property"),
    uses.FEATURES: Highlight(Name.Attribute, "property", "Enum"),
    uses.CONSTITUENTS: Highlight(Name.Variable, "parameter", "Field"),
    uses.CONSTRAINTS: Highlight(Name.Label, "macro", "Constant"),
}
_OTHER_NAME = Highlight(Name, "variable")
TOKEN_TYPES = sorted({each.token for each in (*_STYLES.values(), _OTHER_NAME)})


def style(kind: str) -> Highlight:
    return _STYLES.get(kind, _OTHER_NAME)
