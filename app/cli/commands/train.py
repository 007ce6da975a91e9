"""`neuroplane train`."""

from typing import Annotated

import typer


def command(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="An experiment file. - is stdin.")],
    epochs: Annotated[int, typer.Option(min=0, help="How many more epochs. 0 only measures.")] = 100,
) -> None:
    """Train an experiment file, and print the report as JSON."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from app.errors import check_limit
    from app.experiment.document import Experiment
    from app.experiment.report import train_and_report
    from app.settings import settings
    from app.work import finish

    text = file.read(settings().max_bytes + 1)
    check_limit("file", len(text), settings().max_bytes, "bytes")
    experiment = Experiment.model_validate_json(text.decode("utf-8-sig", errors="replace"))
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        bar = progress.add_task("Epochs", total=epochs)
        work = train_and_report(
            experiment, epochs, on_epoch=lambda done: progress.update(bar, completed=done)
        )
        report = finish(work)
    typer.echo(report.model_dump_json().encode())
