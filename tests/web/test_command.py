import json
import os
import subprocess
import sys

import pytest

from app.settings import settings
from app.web.serving import announce
from tests.support.server import ROOT
from tests.support.waiting import PATIENCE, wait_until

COMMAND = [sys.executable, "-m", "app"]


def neuroplane(*args, stdin=b"", **env):
    return subprocess.run(
        [*COMMAND, *args], input=stdin, capture_output=True, cwd=ROOT, env=os.environ | env, timeout=PATIENCE
    )


def test_train_prints_the_report_that_the_api_gives(server, tmp_path):
    experiment = {"data": {"preset": "xor", "class_names": ["été", "冬"]}}
    (file := tmp_path / "xor.json").write_text(json.dumps(experiment, ensure_ascii=False), "utf-8-sig")
    expected = server.http.post("/api/train", json={"experiment": experiment, "epochs": 7}).json()
    for source in (str(file), "-"):
        done = neuroplane("train", source, "--epochs", "7", stdin=file.read_bytes())
        assert json.loads(done.stdout) == expected
        assert b"100%" in done.stderr


@pytest.mark.parametrize(
    ("args", "stdin", "env", "cause"),
    [
        (["train", "missing.json"], b"", {}, "missing.json"),
        (["train", "-"], b"\xff{", {}, "Invalid JSON"),
        (["train", "-"], b'{"seeed": 1}', {}, "seeed: unknown field"),
        (["train", "-"], b'{"data": {"preset": "nope"}}', {}, "data.preset"),
        (["serve"], b"", {"NEUROPLANE_MAX_ROWS": "many"}, "NEUROPLANE_MAX_ROWS"),
        (["serve"], b"", {"NEUROPLANE_REDIS_URL": "localhost"}, "NEUROPLANE_REDIS_URL: Redis URL must"),
    ],
)
def test_bad_input_gets_one_message(args, stdin, env, cause):
    done = neuroplane(*args, stdin=stdin, **env)
    assert done.returncode != 0
    assert cause in done.stderr.decode().splitlines()[-1]
    assert b"Traceback" not in done.stderr
    assert not done.stdout


def test_the_version_is_the_one_that_the_api_states(server):
    version = server.http.get("/openapi.json").json()["info"]["version"]
    assert neuroplane("--version").stdout.decode().split() == ["neuroplane", version]


def test_a_port_in_use_is_named(server):
    done = neuroplane("serve", "--port", str(server.port))
    assert done.returncode == 1
    assert f"port {server.port}: Address already in use" in done.stderr.decode()


def test_the_bare_command_opens_a_browser(tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    env = os.environ | {"BROWSER": str(browser), "NEUROPLANE_PORT": "0", "NEUROPLANE_DATA_DIR": str(tmp_path)}
    with subprocess.Popen(COMMAND, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            opened = tmp_path / "opened"
            url = wait_until(lambda: opened.exists() and opened.read_text().strip(), "the browser")
            assert url.startswith("http://127.0.0.1:")
            assert url in process.stdout.readline()
        finally:
            process.terminate()


def test_a_server_for_a_class_prints_the_address_for_students(monkeypatch, capsys):
    monkeypatch.setattr(settings(), "public_url", "https://school.test/nn")
    assert announce("0.0.0.0", 8000) == "http://localhost:8000/"
    assert "Students open    https://school.test/nn/" in capsys.readouterr().out
