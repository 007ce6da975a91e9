"""`neuroplane check-lesson`."""

from pathlib import Path
from typing import Annotated

import typer


def command(files: Annotated[list[Path], typer.Argument(help="Lesson files.")]) -> None:
    """Read lesson files, play their tasks and claims, and report faults by line."""
    from app.errors import InputError
    from app.lessons.course import read_lesson
    from app.lessons.rehearsal import rehearse
    from app.web.routes.lessons import page_controls

    sound = True
    for file in files:
        try:
            faults: list[InputError] = list(rehearse(read_lesson(file, page_controls())))
        except InputError as error:
            faults = [error]
        for fault in faults:
            typer.echo(f"{file}: {fault}", err=True)
        if not faults:
            typer.echo(f"{file}: every task can be done, and every claim holds")
        sound = sound and not faults
    raise typer.Exit(0 if sound else 1)
