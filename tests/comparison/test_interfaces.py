import csv
import io
import json
import re
import subprocess
import sys

import pytest

from tests.support.server import ROOT
from tests.support.waiting import PATIENCE, wait_until

XOR = {"data": {"preset": "xor", "count": 100}}
LARGE = {"network": {"hidden": [200, 200]}}


def compare_command(*args):
    return subprocess.run(
        [sys.executable, "-m", "app", "compare", "-", *args],
        input=json.dumps(XOR).encode(),
        capture_output=True,
        cwd=ROOT,
        timeout=PATIENCE,
    )


def jobs(server):
    return float(re.search(r"^neuroplane_jobs (.*)$", server.http.get("/metrics").text, re.MULTILINE)[1])


def test_the_api_gives_one_run_for_each_combination(server):
    vary = {"seed": [1, 2], "training.learning_rate": [0.1, 0.01, 0.5]}
    runs = server.http.post("/api/compare", json={"experiment": XOR, "epochs": 5, "vary": vary}).json()[
        "runs"
    ]
    assert [list(run["values"].values()) for run in runs] == [
        [s, r] for s in (1, 2) for r in (0.1, 0.01, 0.5)
    ]
    alone = {"experiment": XOR | {"seed": 2, "training": {"learning_rate": 0.5}}, "epochs": 5}
    report = server.http.post("/api/train", json=alone).json()
    assert runs[-1]["stopped"] == "epochs"
    for part in ("learn", "test"):
        assert runs[-1][part] == pytest.approx(report[part], abs=1e-6)


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("compare", {"vary": {"seed": list(range(65))}}, ["65 seeds", "64"]),
        ("compare", {"vary": {"seed": list(range(60)), "training.l2": [0] * 5}}, ["300 runs", "256"]),
        ("compare", {"experiment": LARGE, "vary": {"seed": list(range(20))}}, ["820,020", "500,000"]),
        ("compare", {"vary": {"training.speed": [1]}}, ["vary.training.speed"]),
        ("compare", {"vary": {"seed": []}}, ["vary.seed", "at least one"]),
        ("compare", {"vary": {"training.momentum": [0.5, 2]}}, ["training.momentum = 2"]),
        ("compare", {"vary": {"network.hidden": [[300]]}}, ["300", "256"]),
        ("compare", {"experiment": {"data": {"preset": "empty"}}}, ["no rows"]),
        ("search", {"max_layers": 3, "max_neurons": 8}, ["585 shapes", "50"]),
        ("search", {"strategy": "random", "budget": 1000}, ["1,000 shapes", "256"]),
        ("search", {"experiment": {"data": {"preset": "xor_table"}}}, ["4 are too few"]),
    ],
)
@pytest.mark.parametrize("suffix", ["", "/stream"])
def test_a_refusal_names_the_cause_and_the_limit(server, path, suffix, body, words):
    reply = server.http.post(f"/api/{path}{suffix}", json=body)
    assert 400 <= reply.status_code < 500
    for word in words:
        assert word in reply.json()["detail"]


def test_a_comparison_shares_its_worker_and_stops_when_its_reader_leaves(start_server, connect):
    server = start_server(workers=1)
    endless = {"epochs": 10**7, "vary": {"seed": list(range(64))}}
    with server.http.stream("POST", "/api/compare/stream", json=endless) as reply:
        lines = reply.iter_lines()
        assert len(json.loads(next(lines))["entrants"]) == 64
        learner = connect(server)
        learner.load(XOR)
        learner.send("play", epochs_per_second=200)
        learner.until("frame", lambda frame: frame["epoch"] >= 50)
        assert jobs(server) == 1
    wait_until(lambda: jobs(server) == 0, "the comparison to stop")


def test_the_command_prints_what_the_api_gives(server):
    done = compare_command("--epochs", "5", "--seeds", "2", "--vary", "network.hidden=[2],[3,3]")
    vary = {"network.hidden": [[2], [3, 3]], "seed": [0, 1]}
    expected = server.http.post("/api/compare", json={"experiment": XOR, "epochs": 5, "vary": vary})
    assert json.loads(done.stdout) == expected.json()
    assert b"100%" in done.stderr


def test_the_command_reads_values_as_people_type_them():
    done = compare_command(
        "--epochs=1", "--vary", "training.l2=0, 1e-3", "--vary=training.optimizer=sgd,adam"
    )
    assert [list(run["values"].values()) for run in json.loads(done.stdout)["runs"]] == [
        [l2, optimizer] for l2 in (0, 0.001) for optimizer in ("sgd", "adam")
    ]


def test_the_command_searches_and_prints_a_table():
    done = compare_command("--search", "grid", "--max-layers", "1", "--max-neurons", "3", "--csv")
    rows = list(csv.DictReader(io.StringIO(done.stdout.decode("utf-8-sig"))))
    assert [(row["network.hidden"], row["weights"], row["solved"]) for row in rows] == [
        ("[]", "3", "no"),
        ("[1]", "5", "no"),
        ("[2]", "9", "yes"),
        ("[3]", "13", "yes"),
    ]
    assert b"[2,2,1]" in done.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "--seeds or --vary"),
        (["--seeds", "100"], "100 seeds"),
        (["--vary", "training.l2"], "--vary"),
        (["--vary", "training.l2=much"], "training.l2"),
        (["--search", "psychic"], "strategy"),
    ],
)
def test_bad_options_get_one_message(args, cause):
    done = compare_command(*args)
    assert done.returncode != 0
    assert cause in done.stderr.decode().splitlines()[-1]
    assert b"Traceback" not in done.stderr
