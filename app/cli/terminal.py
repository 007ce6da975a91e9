"""What the commands share: reading an experiment, and showing progress on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from rich.console import Console
from rich.progress import Progress

from app.exchange import files
from app.experiment.document import Experiment


def read_experiment(file: BinaryIO) -> Experiment:
    return files.read_experiment(files.read_within_limit(file))


@contextmanager
def progress_bar(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell how much is done. The bar only appears then, so a refusal stands alone."""
    progress = Progress(console=Console(stderr=True), redirect_stdout=False)
    bar = progress.add_task(label, total=total)

    def show(done: float) -> None:
        progress.start()
        progress.update(bar, completed=done)

    try:
        yield show
    finally:
        if progress.live.is_started:
            progress.stop()
