"""What the commands share: reading an experiment, and showing progress on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from rich.console import Console
from rich.progress import Progress

from app.errors import check_limit
from app.experiment.document import Experiment
from app.settings import settings


def read_experiment(file: BinaryIO) -> Experiment:
    text = file.read(settings().max_bytes + 1)
    check_limit("file", len(text), settings().max_bytes, "bytes")
    return Experiment.model_validate_json(text.decode("utf-8-sig", errors="replace"))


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
