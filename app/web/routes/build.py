"""Building an experiment from a recipe."""

from typing import get_args

from fastapi import APIRouter, Request, Response

from app.constructions.request import BuildRequest, Built, fulfil
from app.experiment import recipes
from app.web.computing import compute, described
from app.web.rendering import environment

router = APIRouter()
environment.globals.update(recipes=recipes, letters=get_args(recipes.Letter))


@router.post("/api/build", **described(BuildRequest, Built))
async def build_from_recipe(request: Request) -> Response:
    """A gate, an XOR, a fuzzy gate, a function from columns, the reference step, or pixel characters."""
    return await compute(request, fulfil, BuildRequest)
