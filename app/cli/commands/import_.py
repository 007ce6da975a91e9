"""`neuroplane import`."""

from typing import Annotated

import typer


def command(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="CSV, TSV, aligned text or xlsx. - is stdin.")],
    target: Annotated[
        str | None, typer.Option(help="The column to predict, by name or number from 1.")
    ] = None,
    features: Annotated[str | None, typer.Option(help="The input columns, separated by commas.")] = None,
    task: Annotated[str | None, typer.Option(help="classification or regression.")] = None,
    test_share: Annotated[float | None, typer.Option(help="The share of rows kept for testing.")] = None,
    seed: Annotated[int, typer.Option(help="Decides which rows are for testing.")] = 0,
    sheet: Annotated[str | None, typer.Option(help="A workbook's sheet, by name.")] = None,
    header: Annotated[bool | None, typer.Option(help="Whether the table starts with a row of names.")] = None,
    decimal: Annotated[str | None, typer.Option(help="point or comma, for values such as 1,234.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp1252, if names come out wrong.")] = None,
) -> None:
    """Print a table as an experiment. What is not given is guessed, and notes go to stderr."""
    given = {name: value for name, value in locals().items() if name != "file"}

    import asyncio

    from app.data.tables.workbook import is_workbook
    from app.exchange.files import read_within_limit
    from app.exchange.importing import TableChoices, import_table
    from app.live.isolation import isolated

    content, choices = read_within_limit(file), TableChoices.model_validate(given)
    if is_workbook(content):  # A small workbook can ask for any amount of memory.
        imported = asyncio.run(isolated(import_table, content, choices))
    else:
        imported = import_table(content, choices)
    typer.echo("\n".join(imported.notes), err=True)
    typer.echo(imported.experiment.model_dump_json().encode())
