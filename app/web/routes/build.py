"""Building an experiment from a recipe."""

from fastapi import APIRouter, Request, Response

from app.constructions.request import BuildRequest, Built, fulfil
from app.web.computing import compute, described

router = APIRouter()


@router.post("/api/build", **described(BuildRequest, Built))
async def build_from_recipe(request: Request) -> Response:
    """A gate, an XOR, a fuzzy gate, a function from columns, the reference step, or pixel characters."""
    return await compute(request, fulfil, BuildRequest)
