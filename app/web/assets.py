"""The static files, and where they and the templates are."""

import mimetypes
import re
from functools import lru_cache
from pathlib import Path

from starlette.responses import FileResponse, Response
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

_DOC_COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)


def without_doc_comments(script: str) -> str:
    """JSDoc is a sixth of the compressed page. Every line keeps its number, for the sake of stack traces."""
    return _DOC_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), script)


@lru_cache(maxsize=1024)
def _served_script(path: str, _etag: str) -> str:
    return without_doc_comments(Path(path).read_text("utf-8"))


class Assets(StaticFiles):
    """Browsers check their copy at each visit, so that an update never mixes old and new modules."""

    def __init__(self) -> None:
        super().__init__(directory=STATIC, check_dir=False)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse) and path.endswith(".js"):
            etag = response.headers["etag"]
            script = _served_script(str(response.path), etag)
            response = Response(script, headers={"ETag": etag}, media_type=response.media_type)
        response.headers["Cache-Control"] = "no-cache"
        return response
