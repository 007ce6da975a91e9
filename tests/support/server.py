"""A real `neuroplane serve` on a free loopback port."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path

import httpx2

from tests.support.waiting import PATIENCE, wait_until

ROOT = Path(__file__).parents[2]
# The test browser maps this name to loopback. Pages from it are not a secure context, as in a classroom.
INSECURE_HOST = "class.test"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def program(*names):
    """The path of the first of these programs that is installed. A missing one fails the test."""
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not installed: scripts/test says how to get it")


class Server:
    """`Server(max_rows=10)` sets NEUROPLANE_MAX_ROWS, and names in capitals are passed on as they are.

    It keeps its port and its data folder over `stop()` and `start()`. As a context manager it runs inside.
    """

    def __init__(self, command=(sys.executable, "-m", "app"), cwd=ROOT, **env):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.insecure_url = f"http://{INSECURE_HOST}:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}/ws"
        self.process = None
        self._command = [*command, "serve", "--port", str(self.port)]
        self._cwd = cwd
        self._folder = Path(tempfile.mkdtemp(prefix="neuroplane-"))
        self._log_file = self._folder / "server.log"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("NEUROPLANE_")}
        self.env["NEUROPLANE_DATA_DIR"] = str(self._folder / "data")
        for name, value in env.items():
            self.env[name if name.isupper() else f"NEUROPLANE_{name.upper()}"] = str(value)

    @cached_property
    def http(self):
        """An HTTP client that takes paths: `server.http.post("/api/train", json=...)`."""
        return httpx2.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    @property
    def log(self):
        return self._log_file.read_text("utf-8")

    def start(self):
        with self._log_file.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._cwd, env=self.env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        try:
            wait_until(self._is_healthy, "the server to start")
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(PATIENCE)
            finally:
                self.kill()

    def kill(self):
        """Ends it with no chance to tidy up, as a power cut would."""
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.http.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _is_healthy(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"the server ended with code {self.process.returncode}:\n{self.log}")
        try:
            return self.http.get("/healthz").is_success
        except httpx2.TransportError:
            return False
