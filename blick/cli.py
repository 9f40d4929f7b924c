"""The `blick` command. Each command imports its heavy libraries only when it runs."""

import io
import logging
import sys
from importlib import import_module
from pkgutil import iter_modules

import typer

from blick import commands
from grammar.errors import BlickError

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
        sys.stdout.reconfigure(encoding="utf-8")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("penman").setLevel(logging.ERROR)  # its warnings come back as our own errors
    try:
        app(prog_name="blick")
    except BlickError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
