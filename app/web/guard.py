"""What holds for every request: its origin, its size, and the headers that protect the reply."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.settings import settings

# There is no `frame-ancestors`, so that any site may embed the page.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; form-action 'self'"
)
_PROTECTIONS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def is_own_origin(headers: Headers) -> bool:
    """Only browsers send an Origin, and only they need to be kept from acting for another site's page."""
    if (origin := headers.get("origin")) is None:
        return True
    origin = origin.lower()
    hosts = f"{headers.get('host', '')},{headers.get('x-forwarded-host', '')}".lower().split(",")
    allowed = [f"{scheme}://{host.strip()}" for host in hosts for scheme in ("http", "https")]
    allowed += [entry.strip().rstrip("/") for entry in settings().allowed_origins.lower().split(",")]
    if public_url := settings().public_url:
        allowed.append("://".join(urlsplit(public_url.lower())[:2]))
    return bool(origin) and origin in allowed


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif scope.get("method") not in ("GET", "HEAD") and not is_own_origin(Headers(scope=scope)):
            detail = "Origin: pages of other sites are refused, unless NEUROPLANE_ALLOWED_ORIGINS names them"
            await JSONResponse({"detail": detail}, 403)(scope, receive, send)
        elif scope["type"] == "http":
            # `curl -d` calls its JSON a form, which FastAPI would refuse. No route takes a real form.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
            await self._app(scope, _limited(receive, Headers(scope=scope)), _protected(send))
        else:
            await self._app(scope, receive, send)


def _limited(receive: Receive, headers: Headers) -> Receive:
    """Starlette's own limit answers in plain text, and does not name its figure."""
    limit, received = settings().max_bytes, 0

    def check(size: int) -> None:
        if size > limit:
            raise HTTPException(413, f"body: more than the limit of {limit:,} bytes ({limit / 2**20:.3g} MB)")

    async def receive_within_limit() -> Message:
        nonlocal received
        check(int(headers.get("content-length", 0)))
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    return receive_within_limit


def _protected(send: Send) -> Send:
    async def send_protected(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_PROTECTIONS)
        await send(message)

    return send_protected
