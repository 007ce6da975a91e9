"""`neuroplane serve`."""

from typing import Annotated

import typer

from app.settings import settings


def command(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on: 127.0.0.1, or 0.0.0.0 to let a class in.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="8000 by default; 0 takes a free one.")
    ] = None,
    browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Serve the playground."""
    from app.web.serving import serve

    if host is not None:
        settings().host = host
    if port is not None:
        settings().port = port
    serve(browser)
