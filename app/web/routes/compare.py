"""The Compare page, and comparisons and searches over HTTP."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse

from app.comparison import calls
from app.comparison.requests import MOST_SEEDS, CompareRequest, SearchRequest
from app.comparison.results import Comparison
from app.exchange.spreadsheet import CSV_MEDIA_TYPE
from app.live.pool import Pool
from app.web.computing import PoolDep, compute, described
from app.web.rendering import render

router = APIRouter()

# Without these, compression and proxies would hold the lines back until there are many.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}


@router.get("/compare", include_in_schema=False)
async def page(request: Request) -> HTMLResponse:
    return render(request, "compare.html", fields=SearchRequest.model_fields, most_seeds=MOST_SEEDS)


@router.post("/api/compare", **described(CompareRequest, Comparison))
async def compare(request: Request) -> Response:
    """Train an experiment with every combination of the values in `vary`."""
    return await compute(request, calls.answer, CompareRequest)


@router.post("/api/search", **described(SearchRequest, Comparison))
async def search(request: Request) -> Response:
    """Look for the smallest network that solves an experiment's data."""
    return await compute(request, calls.answer, SearchRequest)


@router.post("/api/compare/stream", include_in_schema=False)
async def compare_live(request: Request, pool: PoolDep) -> Response:
    return await _stream(pool, CompareRequest, await request.body())


@router.post("/api/search/stream", include_in_schema=False)
async def search_live(request: Request, pool: PoolDep) -> Response:
    return await _stream(pool, SearchRequest, await request.body())


@router.post("/api/compare/csv", include_in_schema=False)
async def table(request: Request, pool: PoolDep) -> Response:
    return Response(await pool.call(calls.table, await request.body()), media_type=CSV_MEDIA_TYPE)


async def _stream(pool: Pool, model: type[CompareRequest | SearchRequest], body: bytes) -> Response:
    """The work stops when the client leaves."""
    lines = pool.stream(calls.lines, model, body)
    first = await anext(lines)  # A refusal comes before it, while it can still be a 4xx.

    async def every_line() -> AsyncIterator[bytes]:
        async with aclosing(lines):
            yield first
            async for line in lines:
                yield line

    return StreamingResponse(every_line(), media_type="application/x-ndjson", headers=_UNBUFFERED)
