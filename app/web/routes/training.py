"""Training over HTTP."""

from fastapi import APIRouter, Request, Response

from app.experiment.results import Report, Trace
from app.live import calls
from app.web.computing import compute, described

router = APIRouter(prefix="/api")


@router.post("/train", **described(calls.TrainRequest, Report))
async def train(request: Request) -> Response:
    """Train an experiment for some more epochs, and report on it."""
    return await compute(request, calls.train, calls.TrainRequest)


@router.post("/trace", **described(calls.TraceRequest, Trace))
async def trace(request: Request) -> Response:
    """Every number of one update on one row."""
    return await compute(request, calls.trace_update, calls.TraceRequest)
