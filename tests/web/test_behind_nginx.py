"""deploy/nginx.conf in a real nginx, with two replicas under a sub-path."""

import subprocess
from contextlib import suppress

import httpx2
import pytest
import yaml
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from app.settings import Settings
from tests.support.server import INSECURE_HOST, ROOT, free_port, program
from tests.support.socket import Socket
from tests.support.waiting import wait_until

BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def replicas(start_server):
    return [start_server(workers=1) for _ in range(2)]


@pytest.fixture
def port(replicas, tmp_path):
    port, site = free_port(), (ROOT / "deploy/nginx.conf").read_text()
    changes = {
        "server app:8000;": "".join(f"server 127.0.0.1:{replica.port};" for replica in replicas),
        "listen 80;": f"listen 127.0.0.1:{port};",
        "location / {": "location /school/nn/ {",
    }
    for old, new in changes.items():
        assert old in site
        site = site.replace(old, new)
    folders = "".join(f"{name}_temp_path {tmp_path}/{name};" for name in BUFFERS)
    alone = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
    (tmp_path / "nginx.conf").write_text(f"{alone} http {{ access_log off; {folders}\n{site} }}")

    def answers():
        with suppress(httpx2.TransportError):
            return httpx2.get(f"http://127.0.0.1:{port}/school/nn/healthz", trust_env=False).is_success

    command = [program("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-c", tmp_path / "nginx.conf"]
    with subprocess.Popen(command) as nginx:
        try:
            wait_until(answers, "nginx")
            yield port
        finally:
            nginx.terminate()


def test_the_proxy_passes_large_bodies_and_keeps_metrics_and_other_sites_out(port):
    with httpx2.Client(base_url=f"http://127.0.0.1:{port}/school/nn", trust_env=False, timeout=60) as http:
        assert http.post("/api/train", content=b'{"epochs": 1}'.ljust(3_000_000)).json()["epoch"] == 1
        assert http.get("/metrics").status_code == 404
    with (
        pytest.raises(InvalidStatus, match="403"),
        Socket(f"ws://127.0.0.1:{port}/school/nn/ws", origin="http://a.test"),
    ):
        pass


def test_the_page_trains_under_a_sub_path_and_outlives_its_replica(replicas, port, new_page):
    page, asked = new_page(replicas[0], allow=["WebSocket", "502"]), []
    page.on("request", lambda request: asked.append(request.url))
    root = f"http://{INSECURE_HOST}:{port}/school/nn"
    page.goto(f"{root}?preset=xor&speed=20")
    page.get_by_role("button", name="Train", exact=True).click()

    def epoch():
        return int(page.get_by_test_id("epoch").inner_text().replace(",", "").split(".")[0])

    wait_until(lambda: epoch() > 5, "training")
    page.wait_for_load_state("networkidle")
    next(replica for replica in replicas if "neuroplane_runs 1.0" in replica.http.get("/metrics").text).kill()
    reached = epoch()
    wait_until(lambda: epoch() > reached + 20, "training to go on")
    expect(page.get_by_role("button", name="Pause", exact=True)).to_be_visible()
    assert [url for url in asked if url.startswith("http") and not url.startswith(root)] == []


def test_the_compose_file_sets_only_real_settings():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    names = [name for name in services["app"]["environment"] if name.startswith("NEUROPLANE_")]
    assert {name.removeprefix("NEUROPLANE_").lower() for name in names} <= set(Settings.model_fields)
