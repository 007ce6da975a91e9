"""Running the application under uvicorn."""

import gc
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

import uvicorn

from app.errors import InputError
from app.exchange.address import public_address
from app.settings import settings
from app.web.application import create_app

_EVERYWHERE = ("0.0.0.0", "::")
_GRACE_SECONDS = 3


def serve(browser: bool) -> None:
    host, port = settings().host, settings().port
    listener = _listen(host, port)
    _allow_many_sockets()
    config = uvicorn.Config(
        create_app(),
        workers=1,  # Else WEB_CONCURRENCY would decide.
        log_level="warning",
        server_header=False,
        # Slightly larger messages get an error that names the limit. Only far larger ones close the socket.
        ws_max_size=2 * settings().max_bytes,
        ws_per_message_deflate=False,  # It makes each send twenty times as dear.
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    url = announce(host, listener.getsockname()[1])
    if browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    gc.freeze()
    # Having stopped in good order, uvicorn raises the signal again, and that would look like a failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(
            f"cannot listen on {host} port {port}: {cause}. Try another --host or --port"
        ) from None
    # Accepted sockets inherit these, where the system has them. Without the first, it would hold minutes of
    # stale frames for a slow reader. The second frees the socket of one that has stopped for good.
    options = {"TCP_NOTSENT_LOWAT": 2**14, "TCP_USER_TIMEOUT": int(2000 * settings().stall_seconds)}
    for name, value in {"TCP_NODELAY": 1, **options}.items():
        with suppress(AttributeError, OSError):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def _allow_many_sockets() -> None:
    """A process usually starts with leave to open 1,024 files, and on macOS 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = settings().max_connections + 1024
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def announce(host: str, port: int) -> str:
    name = "localhost" if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
    url = f"http://{name}:{port}/"
    print(f"Neuroplane is at {url}  (Ctrl+C stops it)", flush=True)
    if host in _EVERYWHERE:
        public = public_address(url)
        elsewhere = f"http://<this computer's network address>:{port}/"
        print(f"Students open    {elsewhere if public.reach == 'computer' else public.url}", flush=True)
    return url
