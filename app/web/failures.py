"""Every failure is answered with JSON whose `detail` is one line of text."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from app.errors import InputError, explain
from app.experiment.fields import Model
from app.live.faults import OUR_FAULT, BusyError


class Failure(Model):
    detail: str


def handle_failures(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    @app.exception_handler(ValidationError)
    async def refused(_: Request, error: InputError | ValidationError) -> JSONResponse:
        return _failure(explain(error), 422)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        return _failure(explain(_AsValidationError(error)), 422)  # type: ignore[arg-type]

    @app.exception_handler(BusyError)
    async def busy(_: Request, error: BusyError) -> JSONResponse:
        return _failure(str(error), 429, {"Retry-After": "5"})

    @app.exception_handler(ClientDisconnect)
    async def left(_: Request, error: ClientDisconnect) -> JSONResponse:
        return _failure("the client left", 400)

    @app.exception_handler(Exception)
    async def broken(_: Request, error: Exception) -> JSONResponse:
        return _failure(OUR_FAULT, 500)  # Starlette raises it again, for the log.


class _AsValidationError:
    """FastAPI keeps only pydantic's list of faults, each led by "body", "query" or "path"."""

    def __init__(self, error: RequestValidationError) -> None:
        self._faults = [{**fault, "loc": fault["loc"][1:] or fault["loc"]} for fault in error.errors()]

    def errors(self, **_: bool) -> list[dict[str, object]]:
        return self._faults


def _failure(detail: str, status: int, headers: dict[str, str] | None = None) -> JSONResponse:
    # A cause may quote a name with half of a surrogate pair, which UTF-8 cannot carry.
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status, headers)
