"""Routes whose work is done on a worker."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from pydantic import BaseModel
from starlette.requests import ClientDisconnect, HTTPConnection

from app.live.json_call import json_call
from app.live.pool import Pool
from app.web.openapi import RAW_BODIES, RAW_BODY_REF
from app.work import Work


async def _pool(connection: HTTPConnection) -> Pool:
    pool: Pool = connection.app.state.pool
    return pool


PoolDep = Annotated[Pool, Depends(_pool)]


async def compute[M: BaseModel](
    request: Request, function: Callable[[M], Work[BaseModel]], model: type[M]
) -> Response:
    """Answers with what `function` makes of the body, read as `model`. It stops if the client leaves."""
    body = await request.body()
    pool = await _pool(request)
    result = asyncio.create_task(pool.call(json_call, function, model, body))
    departure = asyncio.ensure_future(request.receive())  # After the body, only a disconnection can come.
    try:
        await asyncio.wait([result, departure], return_when=asyncio.FIRST_COMPLETED)
        if not result.done():
            raise ClientDisconnect
        return Response(result.result(), media_type="application/json")
    finally:
        result.cancel()
        departure.cancel()


def described(body: type[BaseModel], reply: type[BaseModel]) -> dict[str, Any]:
    """The arguments that put a `compute` route in the OpenAPI description."""
    RAW_BODIES.append(body)
    schema = {"$ref": RAW_BODY_REF.format(model=body.__name__)}
    request_body = {"required": True, "content": {"application/json": {"schema": schema}}}
    return {"response_model": reply, "openapi_extra": {"requestBody": request_body}}
