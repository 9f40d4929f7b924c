"""How each kind of token and name is shown, in an editor and by Pygments."""

from typing import NamedTuple

from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from blick.editor import definitions, uses


class Style(NamedTuple):
    """All but `pygments` are the protocol's own words."""

    pygments: _TokenType
    token: str
    icon: str = "Variable"


_STYLES = {
    definitions.KEYWORD: Style(Keyword, "keyword", "Keyword"),
    definitions.OPERATOR: Style(Operator, "operator"),
    definitions.STRING: Style(String, "string"),
    definitions.NUMBER: Style(Number, "number"),
    definitions.COMMENT: Style(Comment.Single, "comment"),
    uses.CONSTRUCTIONS: Style(Name.Function, "function", "Class"),
    # Only the rest of the grammar could tell a concept from a feature's value, so they have one colour.
    uses.CONCEPTS: Style(Name.Class, "type", "Struct"),
    uses.VALUES: Style(Name.Class, "type", "EnumMember"),
    uses.CLASSES: Style(Name.Builtin, "enum", "Interface"),
    uses.ROLES: Style(Name.Attribute, "property", "Property"),
    uses.FEATURES: Style(Name.Attribute, "property", "Enum"),
    uses.CONSTITUENTS: Style(Name.Variable, "parameter", "Field"),
    uses.CONSTRAINTS: Style(Name.Label, "macro", "Constant"),
}
_OTHER_NAME = Style(Name, "variable")
TOKEN_TYPES = sorted({each.token for each in (*_STYLES.values(), _OTHER_NAME)})


def style(kind: str) -> Style:
    return _STYLES.get(kind, _OTHER_NAME)
