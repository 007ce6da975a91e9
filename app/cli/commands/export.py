"""`neuroplane export`."""

from typing import Annotated

import typer

from app.exchange.formats import Format


def command(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(help="An experiment file, a report or a link in a file. - is stdin."),
    ],
    format: Annotated[Format, typer.Option("--as", help="What to print.")] = "experiment",
    epochs: Annotated[int, typer.Option(min=0, help="For history: how many more epochs to record.")] = 100,
) -> None:
    """Print an experiment's network as code, or its points, predictions or errors as CSV."""
    from app.exchange.calls import export_call
    from app.exchange.files import read_within_limit
    from app.work import finish

    typer.echo(finish(export_call(read_within_limit(file), format, epochs, float("inf"))), nl=False)
