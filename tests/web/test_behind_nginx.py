"""deploy/nginx.conf in a real nginx, with two replicas under a sub-path."""

import httpx2
import pytest
import yaml
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from app.settings import Settings
from tests.support.nginx import nginx
from tests.support.server import INSECURE_HOST, ROOT
from tests.support.socket import Socket
from tests.support.waiting import wait_until


@pytest.fixture
def replicas(start_server):
    return [start_server(workers=1) for _ in range(2)]


@pytest.fixture
def url(replicas, tmp_path):
    with nginx(replicas, tmp_path) as url:
        yield url


def test_the_proxy_passes_large_bodies_and_keeps_metrics_and_other_sites_out(url):
    with httpx2.Client(base_url=url, trust_env=False, timeout=60) as http:
        assert http.post("/api/train", content=b'{"epochs": 1}'.ljust(3_000_000)).json()["epoch"] == 1
        assert http.get("/metrics").status_code == 404
    with (
        pytest.raises(InvalidStatus, match="403"),
        Socket(f"{url.replace('http', 'ws')}/ws", origin="http://a.test"),
    ):
        pass


def test_the_page_trains_under_a_sub_path_and_outlives_its_replica(replicas, url, new_page):
    page, asked = new_page(replicas[0], allow=["WebSocket", "502"]), []
    page.on("request", lambda request: asked.append(request.url))
    root = url.replace("127.0.0.1", INSECURE_HOST)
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
    assert [each for each in asked if each.startswith("http") and not each.startswith(root)] == []


def test_the_compose_file_sets_only_real_settings():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    names = [name for name in services["app"]["environment"] if name.startswith("NEUROPLANE_")]
    assert {name.removeprefix("NEUROPLANE_").lower() for name in names} <= set(Settings.model_fields)
