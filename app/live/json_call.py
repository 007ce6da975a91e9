"""Work with JSON on both sides, so that the web process need not read or write a large document."""

from collections.abc import Callable

from pydantic import BaseModel

from app.work import Work


def json_call[M: BaseModel](
    function: Callable[[M], Work[BaseModel]], model: type[M], body: bytes
) -> Work[bytes]:
    result = yield from function(model.model_validate_json(body))
    return result.model_dump_json().encode()
