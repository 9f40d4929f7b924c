"""The `blick` command. Each command imports its heavy libraries only when it runs."""

import errno
import io
import logging
import os
import re
import sys
from importlib import import_module
from pkgutil import iter_modules

import typer

from blick import commands
from grammar.errors import NO_ROOM, BlickError

app = typer.Typer(
    help="Learn, write and query construction grammars.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
# A module in commands/ gives the command of its own name: a function, or an `app` of subcommands.
for name in (found.name for found in iter_modules(commands.__path__)):
    module = import_module(f"blick.commands.{name}")
    if hasattr(module, "app"):
        app.add_typer(module.app, name=name)
    elif hasattr(module, name):
        app.command()(getattr(module, name))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # for an odd file name
    logging.basicConfig(format="%(message)s")
    logging.getLogger("penman").setLevel(logging.ERROR)  # its warnings come back as our own errors
    try:
        _check_arguments()
        try:
            app(prog_name="blick")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except BlickError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        if error.errno not in (*NO_ROOM, errno.EPIPE):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it ends
        if error.errno == errno.EPIPE:  # the reader has had enough, as `head` does
            sys.exit(1)
        print(f"cannot write the output: {error.strerror}.", file=sys.stderr)
        sys.exit(2)


def _check_arguments() -> None:
    """Python keeps bytes that are not UTF-8 as surrogates. Only a file or folder may be named so."""
    for argument in sys.argv[1:]:
        folder, name = os.path.split(argument)
        rest = "" if os.path.lexists(argument) else name if os.path.isdir(folder) else argument
        if re.search("[\ud800-\udfff]", rest):
            shown = os.fsencode(argument).decode(errors="backslashreplace")
            raise BlickError(f"the argument {shown} is not UTF-8 text. Set the terminal's encoding to UTF-8.")
