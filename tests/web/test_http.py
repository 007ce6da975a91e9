import httpx2
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.waiting import wait_until

REFERENCE = {
    "data": {"learn": {"x": [[1, 0]], "y": [1]}},
    "network": {
        "hidden": [2],
        "bias": False,
        "weights": [[[0, 0.45, -0.12], [0, 0.78, 0.13]], [[0, 1.5, -2.3]]],
    },
    "training": {"optimizer": "sgd", "learning_rate": 0.7, "momentum": 0.3},
}


def train(server, **body):
    reply = server.http.post("/api/train", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_the_reference_steps_match_a_hand_calculation(server):
    trace = server.http.post("/api/trace", json={"experiment": REFERENCE, "example": 0}).json()
    assert trace["outputs"] == [
        pytest.approx(layer, abs=1e-6) for layer in ([0.610639, 0.685680], [0.340491])
    ]
    assert trace["deltas"] == [
        pytest.approx(layer, abs=1e-6) for layer in ([0.052817, -0.073412], [0.148097])
    ]
    weights = train(server, experiment=REFERENCE, epochs=2)["experiment"]["network"]["weights"]
    assert weights[1][0] == pytest.approx([0, 1.645987, -2.138233], abs=1e-6)


def test_a_report_continues_exactly(server):
    half = train(server, epochs=10)
    assert train(server, experiment=half["experiment"], epochs=10) == train(server, epochs=20)


def test_training_stops_at_its_target(server):
    report = train(server, epochs=2000, until={"test_miss": 0.05})
    assert report["stopped"] == "until"
    assert report["test"]["miss"] <= 0.05


def test_a_long_call_gives_the_report_so_far_and_a_large_body_is_refused(start_server):
    server = start_server(workers=1, train_seconds=0.3, max_bytes=1000)
    assert train(server, epochs=10**9)["stopped"] == "time"
    for content in (b" " * 1001, iter([b" " * 600] * 2)):
        reply = server.http.post("/api/train", content=content)
        assert reply.status_code == 413
        assert "limit of 1,000 bytes" in reply.json()["detail"]


def test_a_call_ends_when_its_client_leaves(start_server):
    server = start_server(workers=1, train_seconds=600)
    with pytest.raises(httpx2.ReadTimeout):
        server.http.post("/api/train", json={"epochs": 10**9}, timeout=httpx2.Timeout(60, read=0.5))
    wait_until(lambda: "neuroplane_jobs 0.0" in server.http.get("/metrics").text)
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "Invalid JSON"),
        (b"\xff\xfe", "Invalid JSON"),
        (b"[" * 100_000, "Invalid JSON"),
        (b'{"epochs": -1}', "epochs"),
        (b'{"experiment": {"netwrok": {}}}', "experiment.netwrok: unknown field"),
        (b'{"experiment": {"training": {"learning_rate": NaN}}}', "training.learning_rate"),
        (b'{"experiment": {"training": {"l2": 1e999}}}', "training.l2"),
        (b'{"experiment": {"network": {"hidden": [256, 256]}}}', "limit of 50,000"),
        (b'{"experiment": {"network": {"activation": "step"}}}', "network.activation: Input should be"),
    ],
    ids=range(9),
)
def test_a_bad_body_gets_its_cause(server, body, cause):
    reply = server.http.post("/api/train", content=body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("path", ["/api/train", "/api/rooms"])
@pytest.mark.parametrize("headers", [{}, {"Content-Type": "application/x-www-form-urlencoded"}])
def test_json_is_read_whatever_curl_calls_it(server, path, headers):
    assert server.http.post(path, content=b"{}", headers=headers).status_code == 200


def test_modules_are_compressed_typed_and_revalidated(server):
    reply = server.http.get("/static/state/session.js")
    assert reply.headers["content-type"].startswith("text/javascript")
    assert (reply.headers["content-encoding"], reply.headers["cache-control"]) == ("gzip", "no-cache")
    again = server.http.get("/static/state/session.js", headers={"If-None-Match": reply.headers["etag"]})
    assert again.status_code == 304


def test_the_page_may_load_only_its_own_files_and_may_be_embedded(server):
    headers = server.http.get("/").headers
    policy = headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert "frame-ancestors" not in policy
    assert "x-frame-options" not in headers


def test_the_api_is_described_without_a_page_that_needs_a_cdn(server):
    assert "/api/train" in server.http.get("/openapi.json").json()["paths"]
    assert server.http.get("/docs").status_code == 404


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null", ""])
def test_other_sites_are_refused(server, connect, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(additional_headers={"Origin": origin})
    assert server.http.post("/api/train", json={}, headers={"Origin": origin}).status_code == 403
    assert "ERROR" not in server.log


def test_own_forwarded_public_and_listed_origins_are_accepted(start_server, connect):
    server = start_server(workers=1, public_url="https://School.test/nn/", allowed_origins="https://a.test/")
    proxied = {"X-Forwarded-Host": "proxy.test:8443"}
    for origin in (server.url, "https://proxy.test:8443", "https://school.test", "https://a.test"):
        assert connect(server, origin=origin, additional_headers=proxied).request("ping")["type"] == "answer"
