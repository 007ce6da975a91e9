"""deploy/nginx.conf in a real nginx."""

import re
import subprocess
from contextlib import contextmanager, suppress

import httpx2

from tests.support.server import ROOT, free_port, program
from tests.support.waiting import wait_until

_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(replicas, folder):
    """Serves the replicas under a sub-path, and gives its URL, without the last slash."""
    port, site = free_port(), (ROOT / "deploy/nginx.conf").read_text()
    url = f"http://127.0.0.1:{port}/school/nn"
    upstream = re.search("server app:8000.*", site)[0]
    changes = {
        upstream: "".join(upstream.replace("app:8000", f"127.0.0.1:{each.port}") for each in replicas),
        "listen 80;": f"listen 127.0.0.1:{port};",
        "location / {": "location /school/nn/ {",
    }
    for old, new in changes.items():
        assert old in site
        site = site.replace(old, new)
    buffers = "".join(f"{name}_temp_path {folder}/{name};" for name in _BUFFERS)
    alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {buffers}\n{site} }}")

    def answers():
        with suppress(httpx2.TransportError):
            return httpx2.get(f"{url}/healthz", trust_env=False).is_success

    command = [program("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            wait_until(answers, "nginx")
            yield url
        finally:
            process.terminate()
