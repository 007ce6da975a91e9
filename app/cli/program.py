"""Gathers the commands, and turns bad input into one line on stderr."""

import pkgutil
import sys
from importlib import import_module

import typer
from pydantic import ValidationError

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
        raise InputError(f"NEUROPLANE_{str(fault['loc'][0]).upper()}: {fault['msg']}") from None


def _program() -> typer.Typer:
    program = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for found in pkgutil.iter_modules(commands.__path__):
        module = import_module(f"{commands.__name__}.{found.name}")
        program.command(found.name.rstrip("_").replace("_", "-"))(module.command)

    @program.callback(invoke_without_command=True)
    def playground(context: typer.Context) -> None:
        """A neural network playground. Without a command, it serves the page and opens a browser."""
        if context.invoked_subcommand is None:
            serve.command(browser=True)

    return program
