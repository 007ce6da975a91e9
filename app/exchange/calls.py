"""What workers are asked to do. Bytes go in and out, so that the web process parses nothing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pydantic import Field

from app.exchange.address import Address
from app.exchange.files import read_experiment
from app.exchange.formats import Format
from app.exchange.importing import TableChoices, import_table, preview_table
from app.exchange.links import make_link
from app.exchange.spreadsheet import write_csv
from app.experiment.document import Experiment
from app.experiment.fields import Model
from app.work import Work, finish

if TYPE_CHECKING:
    from app.experiment.run import Run


class Sheet(Model):
    header: list[str]
    rows: list[list[str | int | float | None]] = Field(description="Null is an empty cell.")


def table_call(content: bytes, choices: TableChoices, preview: bool) -> Work[bytes]:
    yield
    return (preview_table if preview else import_table)(content, choices).model_dump_json().encode()


def open_call(content: bytes) -> Work[bytes]:
    experiment = read_experiment(content)
    yield
    _run(experiment)  # Weights that do not fit, and the like, show only here.
    return experiment.model_dump_json().encode()


def link_call(content: bytes, address: Address, embed: bool) -> Work[bytes]:
    experiment = _run(read_experiment(content)).snapshot()
    yield
    return make_link(experiment, address, embed).model_dump_json().encode()


def export_call(content: bytes, format: Format, epochs: int, seconds: float) -> Work[bytes]:
    from app.exchange.exports import export

    return export(_run(read_experiment(content)), format, epochs, seconds)


def csv_call(content: bytes) -> Work[bytes]:
    sheet = Sheet.model_validate_json(content)
    yield
    return write_csv(sheet.header, sheet.rows)


def finished(call: Callable[..., Work[bytes]], *args: Any) -> bytes:
    return finish(call(*args))


def _run(experiment: Experiment) -> Run:
    from app.experiment.run import Run  # Late: a process that starts only to read a table needs no trainer.

    return Run(experiment)
