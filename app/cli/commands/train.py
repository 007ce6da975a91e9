"""`neuroplane train`."""

from typing import Annotated

import typer


def command(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="An experiment file. - is stdin.")],
    epochs: Annotated[int, typer.Option(min=0, help="How many more epochs. 0 only measures.")] = 100,
) -> None:
    """Train an experiment file, and print the report as JSON."""
    from app.cli.terminal import progress_bar, read_experiment
    from app.experiment.report import train_and_report
    from app.work import finish

    experiment = read_experiment(file)
    with progress_bar("Training", epochs) as show:
        report = finish(train_and_report(experiment, epochs, on_epoch=show))
    typer.echo(report.model_dump_json().encode())
