"""The OpenAPI description."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

# Bodies that workers validate. FastAPI never sees these models, so they are added to its description.
RAW_BODIES: list[type[BaseModel]] = []
RAW_BODY_REF = "#/components/schemas/{model}.in"


class DescribedApp(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema:
            return self.openapi_schema
        description = super().openapi()
        _, bodies = models_json_schema(
            [(body, "validation") for body in RAW_BODIES], ref_template=RAW_BODY_REF
        )
        description["components"]["schemas"] |= {f"{name}.in": body for name, body in bodies["$defs"].items()}
        return description
