"""The static files, and where they and the templates are."""

import mimetypes
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_PACKAGE = Path(__file__).parents[1]
# The wheel carries both folders inside the package. In a checkout they lie beside it.
_HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
STATIC = _HOME / "static"
TEMPLATES = _HOME / "templates"

# Some Windows registries call these plain text, and browsers then refuse to use them.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


class Assets(StaticFiles):
    """Browsers check their copy at each visit, so that an update never mixes old and new modules."""

    def __init__(self) -> None:
        super().__init__(directory=STATIC, check_dir=False)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response
