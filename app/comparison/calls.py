"""Comparisons and searches as the server's workers run them, each within its time limit."""

from collections.abc import Iterator
from time import perf_counter
from typing import cast

from pydantic import TypeAdapter

from app.comparison.requests import CompareRequest, SearchRequest
from app.comparison.results import Comparison, Contesting, Result
from app.comparison.search import search
from app.comparison.sweep import sweep
from app.comparison.table import results_csv
from app.settings import settings
from app.work import Work


def contest(request: CompareRequest | SearchRequest, seconds: float, live: bool) -> Contesting:
    deadline = perf_counter() + seconds

    def out_of_time() -> bool:
        return perf_counter() > deadline

    if isinstance(request, SearchRequest):
        return search(request, out_of_time, live)
    return sweep(request, out_of_time, live)


def answer(request: CompareRequest | SearchRequest) -> Work[Comparison]:
    return cast(Work[Comparison], contest(request, settings().train_seconds, live=False))


def table(body: bytes) -> Work[bytes]:
    yield
    return results_csv(TypeAdapter(list[Result]).validate_json(body))


def lines(model: type[CompareRequest | SearchRequest], body: bytes) -> Iterator[bytes | None]:
    """A line of JSON for each update, and then the result. None is a turn for other work."""
    steps = contest(model.model_validate_json(body), settings().compare_seconds, live=True)
    try:
        while True:
            update = next(steps)
            yield update.model_dump_json().encode() + b"\n" if update else None
    except StopIteration as done:
        yield done.value.model_dump_json().encode() + b"\n"
