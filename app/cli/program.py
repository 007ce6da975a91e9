"""Gathers the commands, and turns bad input into one line on stderr."""

import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer
from pydantic import ValidationError

from app import __version__
from app.cli import commands
from app.cli.commands import serve
from app.errors import InputError, explain
from app.live.cores import use_one_blas_thread
from app.settings import settings


def run() -> None:
    use_one_blas_thread()
    try:
        _check_settings()
        _program()(prog_name="neuroplane")
    except (InputError, ValidationError) as error:
        sys.exit(f"neuroplane: {explain(error)}")


def _check_settings() -> None:
    try:
        settings()
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"NEUROPLANE_{str(fault['loc'][0]).upper()}: {cause}") from None


def _program() -> typer.Typer:
    program = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for found in pkgutil.iter_modules(commands.__path__):
        module = import_module(f"{commands.__name__}.{found.name}")
        program.command(found.name.rstrip("_").replace("_", "-"))(module.command)

    @program.callback(invoke_without_command=True)
    def playground(
        context: typer.Context,
        version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    ) -> None:
        """A neural network playground. Without a command, it serves the page and opens a browser."""
        if version:
            typer.echo(f"neuroplane {__version__}")
            raise typer.Exit
        if context.invoked_subcommand is None:
            serve.command(browser=True)

    return program
