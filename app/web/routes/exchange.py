"""Tables, files and links in; links, code and spreadsheets out."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from app.data.tables.workbook import is_workbook
from app.exchange import calls
from app.exchange.address import public_address
from app.exchange.files import is_within
from app.exchange.formats import MEDIA_TYPES, Format
from app.exchange.importing import ImportedTable, TableChoices, TablePreview
from app.exchange.links import Link
from app.exchange.spreadsheet import CSV_MEDIA_TYPE
from app.experiment.document import Experiment
from app.live.isolation import isolated
from app.live.pool import Pool
from app.settings import settings
from app.web.computing import PoolDep, described
from app.web.hideable import Hideable, hideable
from app.work import Work

router = APIRouter(prefix="/api")

# Up to this size, work takes a worker a few turns. Anything larger gets a process of its own.
_SMALL_TABLE = 2**16
_SMALL_DOCUMENT = 2**19
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_TAKES_FILE = {"requestBody": {"required": True, "content": _FILE}}

Choices = Annotated[TableChoices, Query()]


def _gives_file(body: type[BaseModel], *media_types: str) -> dict[str, Any]:
    content: dict[str, Any] = {media_type.partition(";")[0]: {} for media_type in media_types}
    reply = {"response_model": None, "response_class": Response, "responses": {200: {"content": content}}}
    return described(body, body) | reply


@router.post("/tables", response_model=ImportedTable, openapi_extra=_TAKES_FILE)
async def import_table(request: Request, pool: PoolDep, choices: Choices) -> Response:
    """A table's bytes as an experiment."""
    return await _read_table(await request.body(), pool, choices, preview=False)


@router.post("/tables/preview", response_model=TablePreview, openapi_extra=_TAKES_FILE)
async def preview_table(request: Request, pool: PoolDep, choices: Choices) -> Response:
    """How a table would be read."""
    return await _read_table(await request.body(), pool, choices, preview=True)


@router.post("/open", response_model=Experiment, openapi_extra=_TAKES_FILE)
async def open_experiment(request: Request, pool: PoolDep) -> Response:
    """An experiment file, a share link or a TensorFlow Playground link, as a checked experiment."""
    body = await request.body()
    return _json(await _work(pool, is_within(body, _SMALL_DOCUMENT), calls.open_call, body))


@router.post("/links", **described(Experiment, Link))
async def make_link(
    request: Request, pool: PoolDep, base: str | None = None, embed: bool = False
) -> Response:
    """A link that holds the experiment. `base` is the playground's address as the asker sees it."""
    body, address = await request.body(), public_address(base or str(request.base_url))
    return _json(await _work(pool, is_within(body, _SMALL_DOCUMENT), calls.link_call, body, address, embed))


@router.post("/export/{format}", **_gives_file(Experiment, *MEDIA_TYPES.values()))
async def export(
    request: Request, pool: PoolDep, format: Format, epochs: Annotated[int, Query(ge=0)] = 100
) -> Response:
    """The experiment's network as code, or its rows as CSV. `history` records `epochs` more epochs."""
    body = await request.body()
    small = format != "onnx" and is_within(body, _SMALL_DOCUMENT)  # Loading ONNX would hold up a worker.
    content = await _work(pool, small, calls.export_call, body, format, epochs, settings().train_seconds)
    return Response(content, media_type=MEDIA_TYPES[format])


@router.post("/csv", **_gives_file(calls.Sheet, CSV_MEDIA_TYPE))
async def write_csv(request: Request, pool: PoolDep) -> Response:
    """Any rows as CSV in which no text can run as a formula."""
    body = await request.body()
    return Response(
        await _work(pool, len(body) <= _SMALL_DOCUMENT, calls.csv_call, body), media_type=CSV_MEDIA_TYPE
    )


@router.get("/controls")
def list_controls() -> dict[str, Hideable]:
    """The names that `view.hidden` accepts."""
    return hideable()


@router.get("/limits")
async def list_limits() -> dict[str, int]:
    """This server's limits, so that a client need not upload a file to learn that it is too large."""
    return {name: limit for name, limit in settings() if name.startswith("max_")}


async def _read_table(body: bytes, pool: Pool, choices: TableChoices, preview: bool) -> Response:
    small = len(body) <= _SMALL_TABLE and not is_workbook(body)
    return _json(await _work(pool, small, calls.table_call, body, choices, preview))


async def _work(pool: Pool, small: bool, call: Callable[..., Work[bytes]], *args: Any) -> bytes:
    return await (pool.call(call, *args) if small else isolated(calls.finished, call, *args))


def _json(content: bytes) -> Response:
    return Response(content, media_type="application/json")
