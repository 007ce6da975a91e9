"""Puts the web application together."""

import pkgutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from types import ModuleType

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app import __version__
from app.live.pool import Pool
from app.web import routes
from app.web.assets import Assets
from app.web.failures import Failure, handle_failures
from app.web.guard import Guard
from app.web.openapi import DescribedApp


def route_modules() -> list[ModuleType]:
    """Each has a `router`, and may have a `lifespan`."""
    return [
        import_module(f"{routes.__name__}.{found.name}") for found in pkgutil.iter_modules(routes.__path__)
    ]


def create_app() -> FastAPI:
    modules = route_modules()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            app.state.pool = await stack.enter_async_context(Pool())
            for module in modules:
                if hasattr(module, "lifespan"):
                    await stack.enter_async_context(module.lifespan(app))
            yield

    app = DescribedApp(
        title="Neuroplane",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,  # Both of FastAPI's pages need a CDN.
        redoc_url=None,
        redirect_slashes=False,  # Its redirects are absolute, and would lose a sub-path.
        responses={"4XX": {"model": Failure, "description": "Refused, and nothing has changed."}},
    )
    app.state.companion = None
    for module in modules:
        app.include_router(module.router)
    app.mount("/static", Assets())
    handle_failures(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard)
    return app
