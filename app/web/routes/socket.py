"""The websocket."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import APIRouter, FastAPI, WebSocket, WebSocketDisconnect

from app.live.connection import TRY_LATER, Connection
from app.live.metrics import CLOSED, CONNECTIONS
from app.protocol.updates import Error
from app.settings import settings
from app.web.computing import PoolDep

router = APIRouter()

_FAREWELL_SECONDS = 2
_SWEEP_SECONDS = 10
_open: set[Connection] = set()
CONNECTIONS.set_function(lambda: len(_open))


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


async def _sweep() -> None:
    """A closed connection and its rows lie in reference cycles.

    Python counts objects and not their bytes, so by itself it lets thousands of these pile up.
    """
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        gc.collect()


@router.websocket("/ws")
async def socket(websocket: WebSocket, pool: PoolDep) -> None:
    with suppress(WebSocketDisconnect):
        await websocket.accept()
        if len(_open) >= (limit := settings().max_connections):
            return await _dismiss(
                websocket, TRY_LATER, f"the server is at its limit of {limit:,} connections"
            )
        connection = Connection(pool, websocket.send_text, websocket.client.host if websocket.client else "")
        if companion := websocket.app.state.companion:
            connection.companion = companion(connection)
        _open.add(connection)
        try:
            verdict = await connection.serve(_incoming(websocket))
        finally:
            _open.remove(connection)
        if verdict:
            await _dismiss(websocket, *verdict)
    return None


async def _incoming(websocket: WebSocket) -> AsyncIterator[str | bytes]:
    while (event := await websocket.receive())["type"] == "websocket.receive":
        yield event.get("text") or event.get("bytes") or ""


async def _dismiss(websocket: WebSocket, code: int, reason: str) -> None:
    CLOSED.labels(code).inc()
    with suppress(TimeoutError, RuntimeError):  # The client may have stopped reading, or be gone.
        async with asyncio.timeout(_FAREWELL_SECONDS):
            if code == TRY_LATER:
                await websocket.send_text(Error(detail=reason).model_dump_json())
            await websocket.close(code, reason)
