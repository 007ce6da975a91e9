"""Turns templates into pages whose every URL is relative, so that they work under any sub-path."""

from functools import cache
from typing import Any, get_args

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.data.presets import PRESETS
from app.experiment import recipes
from app.settings import settings
from app.web.assets import TEMPLATES
from app.web.controls import describe_setting

environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
)


@cache
def templates_in(folder: str) -> list[str]:
    return environment.list_templates(filter_func=lambda path: path.startswith(f"{folder}/"))


environment.globals.update(
    describe_setting=describe_setting,
    templates_in=templates_in,
    presets=PRESETS,
    settings=settings,
    recipes=recipes,
    letters=get_args(recipes.Letter),
)


def render(request: Request, template: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    """Templates also get `root`, the way up to the site's root, and `section`, the path's first part."""
    parts = request.url.path.removeprefix(request.scope.get("root_path", "")).split("/")[1:]
    place = {"root": "../" * (len(parts) - 1) or "./", "section": parts[0]}
    return HTMLResponse(environment.get_template(template).render(place | context), status_code)
