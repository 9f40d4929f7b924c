"""The language server and the Pygments lexer. docs/editor.md describes them.

`tokens` and `uses` learn the notation from syntax.lark and from the reader, and have no list of its
keywords. `documents`, `project` and `symbols` find a name in files. `server` speaks the protocol.
"""
