"""Live runs, through a real socket."""

import numpy as np
import pytest

from tests.support.socket import unpack

SMALL = {"data": {"preset": "moons", "count": 100}}
CLICK = {"add": {"x": [[0.5, 0.5]], "y": [1]}}


def flat(weights):
    return [weight for layer in weights for neuron in layer for weight in neuron]


def last(socket, type):
    return next(message for message in reversed(socket.received) if message["type"] == type)


def current(socket):
    return socket.request("ask", question="experiment")["result"]


def curve(socket):
    points = {}
    for news in (message for message in socket.received if message["type"] == "history"):
        points = {at: error for at, error in points.items() if at < news["from_iteration"]}
        points |= dict(zip(news["iteration"], news["learn"], strict=True))
    return points


def train_to(socket, epoch, pace=None):
    socket.request("configure", changes={"training.stop_epoch": epoch})
    socket.send("play", epochs_per_second=pace)
    frame = socket.until("frame", lambda frame: frame["stopped"] and frame["epoch"] == epoch)
    socket.until("snapshot")
    return frame


@pytest.fixture
def socket(connect):
    socket = connect()
    socket.load(SMALL)
    return socket


def test_one_frame_follows_load_step_and_pause(connect):
    socket = connect()
    first = socket.load({})
    assert (first["epoch"], first["playing"]) == (0, False)
    assert first["knear"]["miss"] < 0.1
    socket.send("step")
    assert socket.until("frame")["iteration"] == 8
    socket.send("step", unit="update")
    assert socket.until("frame")["iteration"] == 9
    socket.send("pause")
    frame, snapshot = socket.until("frame"), socket.until("snapshot")
    assert snapshot["progress"]["iteration"] == frame["iteration"] == 9
    assert unpack(frame["weights"]) == pytest.approx(flat(snapshot["weights"]), rel=1e-6)


@pytest.mark.parametrize("pace", [None, 100])
def test_a_live_run_equals_the_same_run_over_http(server, socket, pace):
    frame = train_to(socket, 30, pace)
    report = server.http.post("/api/train", json={"experiment": SMALL, "epochs": 30}).json()
    assert last(socket, "snapshot")["weights"] == report["experiment"]["network"]["weights"]
    assert [frame[name] for name in ("learn", "test", "knear")] == [
        report[name] for name in ("learn", "test", "knear")
    ]


def test_setup_and_snapshot_are_enough_to_resume_exactly(socket, connect):
    socket.send("play", epochs_per_second=7)
    socket.until("frame", lambda frame: frame["iteration"] >= 3)
    socket.request("pause")
    experiment, snapshot = socket.received[0]["experiment"], last(socket, "snapshot")
    experiment["network"]["weights"], experiment["progress"] = snapshot["weights"], snapshot["progress"]
    other = connect()
    other.load(experiment)
    assert train_to(other, 500)["weights"] == train_to(socket, 500)["weights"]


def test_snapshots_come_unasked_while_playing(socket):
    socket.send("play", epochs_per_second=10)
    assert socket.until("snapshot")["progress"]["iteration"] > 0


def test_a_click_shows_at_once_in_slow_motion(socket):
    socket.send("play", epochs_per_second=0.0001)
    before = socket.until("frame", lambda frame: frame["iteration"] == 1)
    answer = socket.request("points", learn=CLICK)
    frame = last(socket, "frame")
    assert (frame["seen"], frame["iteration"], frame["playing"]) == (answer["id"], 1, True)
    assert frame["learn"] != before["learn"]
    assert last(socket, "setup")["keeps_rows"]
    assert "learn" not in last(socket, "setup")["experiment"]["data"]
    assert current(socket)["data"]["learn"]["x"][-1] == [0.5, 0.5]


def test_new_rows_and_refused_points_bring_a_whole_setup(socket):
    socket.request("configure", changes={"data.count": 60})
    assert len(last(socket, "setup")["experiment"]["data"]["learn"]["y"]) == 30
    socket.received.clear()
    assert socket.request("points", learn={"remove": [999]})["type"] == "error"
    assert len(last(socket, "setup")["experiment"]["data"]["learn"]["y"]) == 30


def test_a_drag_is_answered_in_full_with_few_frames(socket):
    for step in range(200):
        socket.send("weights", id=1000 + step, layer=0, neuron=0, weights=[step, None, None])
    socket.until("answer", lambda answer: answer["id"] == 1199)
    kinds = [message["type"] for message in socket.received]
    assert kinds.count("answer") == 200
    assert kinds.count("frame") < 150
    assert unpack(last(socket, "frame")["weights"])[0] == 199


@pytest.mark.parametrize(
    "edit",
    [
        {"type": "neuron", "action": "prune", "layer": 0, "neuron": 1},
        {"type": "neuron", "action": "freeze", "layer": 0, "neuron": 1},
        {"type": "weights", "layer": 1, "neuron": 0, "weights": [1, 2, 3, 4, 5]},
        {"type": "configure", "changes": {"seed": 5}},
        {"type": "reset"},
    ],
)
def test_the_undo_in_an_answer_brings_back_the_run_and_its_curve(socket, edit):
    train_to(socket, 10)
    before, errors = current(socket), curve(socket)
    undo = socket.request(**edit)["undo"]
    assert current(socket) != before
    socket.request(**undo)
    assert current(socket) == before
    assert curve(socket) == errors


def test_a_change_of_setting_keeps_weights_and_curve(socket):
    frame, errors = train_to(socket, 10), curve(socket)
    changes = {"training.learning_rate": 0.01, "training.batch_size": 5, "training.loss": "cross_entropy"}
    assert socket.request("configure", changes=changes)["undo"] is None
    assert last(socket, "frame")["weights"] == frame["weights"]
    assert curve(socket) == errors


def test_the_curve_is_dense_at_the_start_even_flat_out(socket):
    frame = train_to(socket, 2000)
    errors = curve(socket)
    assert sum(iteration <= 50 for iteration in errors) > 25
    assert errors[frame["iteration"]] == frame["learn"]["error"]
    assert len(errors) < 500


def test_another_kind_of_error_redraws_the_whole_curve(socket):
    train_to(socket, 10)
    roots = curve(socket)
    socket.request("configure", changes={"scoring.error": "mse"})
    squares = curve(socket)
    assert len(squares) > 5
    assert np.sqrt(list(squares.values())) == pytest.approx([roots[at] for at in squares])


def test_load_takes_the_curve_back(socket, connect):
    train_to(socket, 10)
    errors, other = curve(socket), connect()
    past = {
        "iteration": [*errors],
        "epoch": [*errors],
        "learn": [*errors.values()],
        "test": [*errors.values()],
    }
    other.request("load", experiment=current(socket), history=past)
    assert curve(other) == errors


def test_the_timeline_scrubs_both_ways_and_training_on_cuts_the_future(socket):
    end = train_to(socket, 20)
    kept = socket.request("ask", question="timeline")["result"]["iteration"]
    errors, middle = curve(socket), kept[len(kept) // 2]
    for iteration in (0, end["iteration"], middle):
        socket.request("rewind", iteration=iteration)
        socket.request("configure", changes={"view.hard_edges": bool(iteration)})
        frame = last(socket, "frame")
        assert (frame["iteration"], frame["learn"]["error"]) == (iteration, errors[iteration])
    assert curve(socket) == errors
    socket.request("step", unit="update")
    assert max(curve(socket)) == middle + 1
    assert socket.request("ask", question="timeline")["result"]["iteration"][-1] == middle + 1
    assert train_to(socket, 20)["weights"] == end["weights"]


@pytest.mark.parametrize(
    "changes",
    [
        {"network.hidden": [3, 2]},
        {"training.optimizer": "rprop"},
        {"training.optimizer": "genetic"},
        {"training.batch_size": 1},
        {"data.count": 10},
        {"network.derived": ["x1_squared"]},
        {"network.bias": False},
    ],
)
def test_rewinding_past_a_change_leaves_a_run_that_trains_and_loads(socket, changes):
    train_to(socket, 5)
    socket.request("configure", changes=changes | {"training.stop_epoch": None})
    assert socket.request("rewind", iteration=3)["type"] == "answer"
    rewound = current(socket)
    assert socket.request("step")["type"] == "answer"
    stepped = current(socket)
    assert socket.request("load", experiment=rewound)["type"] == "answer"
    socket.request("step")
    assert current(socket) == stepped


def test_the_timeline_keeps_to_its_memory(start_server, connect):
    socket = connect(start_server(max_timeline_bytes=10_000, workers=1))
    socket.load(SMALL)
    end = train_to(socket, 300)
    kept = socket.request("ask", question="timeline")["result"]["iteration"]
    assert (kept[0], kept[-1]) == (0, end["iteration"])
    assert 3 <= len(kept) <= 10_000 / (17 * 8)


def test_questions_are_answered_as_in_the_report(server, socket):
    train_to(socket, 10)
    report = server.http.post("/api/train", json={"experiment": SMALL, "epochs": 10}).json()
    assert socket.request("ask", question="confusion")["result"] == report["confusion"]
    importance = socket.request("ask", question="importance")["result"]["importance"]
    assert importance == [[neuron["importance"] for neuron in report["neurons"][0]]]


def test_on_large_data_the_baseline_follows_in_a_later_frame(connect):
    socket = connect()
    assert socket.load({"data": {"preset": "circle", "count": 8000}})["knear"] is None
    assert socket.until("frame")["knear"]["miss"] < 0.05


def test_a_run_without_points_waits_for_them(connect):
    socket = connect()
    assert socket.load({"data": {"preset": "empty"}})["learn"] is None
    socket.request("play", epochs_per_second=None)
    socket.send("points", learn=CLICK)
    assert socket.until("frame", lambda frame: frame["epoch"] > 5)["playing"]


def test_divergence_pauses_with_finite_weights(connect):
    socket = connect()
    training = {"optimizer": "sgd", "learning_rate": 50, "batch_size": 1}
    socket.load({"data": {"preset": "hills"}, "network": {"activation": "tanh"}, "training": training})
    socket.send("play", epochs_per_second=None)
    frame = socket.until("frame", lambda frame: frame["stopped"])
    assert (frame["stopped"], frame["playing"], frame["advice"]["kind"]) == ("diverged", False, "diverged")
    assert np.isfinite(unpack(frame["weights"])).all()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("not json", "Invalid JSON"),
        ("[]", "object"),
        (b"\x00", "binary"),
        ('{"type": "dance"}', "unknown message 'dance'"),
        ('{"type": "resend"}', "unknown message"),
        ('{"type": "step", "units": 1}', "units: unknown field"),
        ('{"type": "play", "epochs_per_second": NaN}', "epochs_per_second"),
        ('{"type": "play", "epochs_per_second": 0}', "epochs_per_second"),
        ('{"type": "load", "experiment": {"network": {"hidden": [999]}}}', "limit of 256"),
        ('{"type": "load", "experiment": {"data": {"preset": "nope"}}}', "data.preset"),
        ('{"type": "ask", "question": "os"}', "question: expected one of"),
        ('{"type": "weights", "layer": 7, "neuron": 0, "weights": []}', "layer"),
    ],
)
def test_a_bad_message_gets_its_cause_and_changes_nothing(socket, text, cause):
    before = current(socket)
    socket.connection.send(text)
    assert cause in socket.until("error")["detail"]
    assert current(socket) == before


def test_before_a_load_only_ping_is_answered(connect):
    socket = connect()
    assert "send a load first" in socket.request("play")["detail"]
    assert socket.request("ping")["type"] == "answer"
