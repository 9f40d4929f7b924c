"""`blick lsp`: the language server."""

from blick.commands.options import CategoriesFile


def lsp(categories: CategoriesFile = None) -> None:
    """Serve an editor on standard input and output: mistakes as you type, completion and renaming."""
    from blick.editor.server import serve

    serve(categories)
