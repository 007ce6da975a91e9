"""What an operator's tools read."""

from fastapi import APIRouter, HTTPException, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app.web.computing import PoolDep

router = APIRouter()


@router.get("/healthz")
async def healthz(pool: PoolDep) -> dict[str, str]:
    """200 while the workers are alive."""
    if not pool.healthy:
        raise HTTPException(503, "no worker is running")
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
async def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
