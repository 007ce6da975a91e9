"""Generated messages: each gets one reply, none is the server's fault, and a refusal changes nothing."""

import json
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from app.data.presets import PRESETS
from app.experiment.document import Experiment
from app.experiment.edits import EditNeuron
from app.experiment.fields import Model
from app.live import questions
from app.live.faults import OUR_FAULT
from app.protocol.commands import RUN_COMMANDS
from tests.support.socket import Socket

small = st.integers(0, 4)
numbers = (
    st.sampled_from([0, 1, 2, 3, -1, 0.5, 1e-300, 1000, 1e15, -1e15, 1e300, 2**53 - 1, 2**70]) | st.floats()
)
junk = st.recursive(
    st.none() | st.booleans() | numbers | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=6,
)


def settings_of(model, prefix=""):
    """A strategy for each dotted name, mostly of values that get past validation."""
    for name, field in model.model_fields.items():
        if isinstance(field.default, Model):
            yield from settings_of(type(field.default), f"{prefix}{name}.")
        elif choices := list((field.json_schema_extra or {}).get("choices", [])):
            yield prefix + name, st.sampled_from(choices) | st.lists(st.sampled_from(choices), max_size=2)
        elif isinstance(field.default, bool):
            yield prefix + name, st.booleans()
        else:
            pairs = st.lists(st.tuples(small, small), max_size=2)
            yield prefix + name, st.one_of(numbers, small, st.lists(small, max_size=3), pairs, junk)


VALUES = dict(settings_of(Experiment)) | {"data.preset": st.sampled_from(sorted(PRESETS))}
change = st.sampled_from(sorted(VALUES)).flatmap(lambda name: st.tuples(st.just(name), VALUES[name]))
changes = st.lists(change, min_size=1, max_size=2).map(dict)
row = st.lists(numbers, min_size=1, max_size=3) | st.tuples(numbers, numbers)
rows = st.builds(lambda x, y: {"x": [x], "y": [y]}, row, small | numbers)
row_change = st.fixed_dictionaries(
    {}, optional={"remove": st.lists(small), "add": rows, "at": st.lists(small)}
)


def nested(dotted):
    document = {}
    for name, value in dotted.items():
        *path, last = name.split(".")
        part = document
        for step in path:
            part = part.setdefault(step, {})
        part[last] = value
    return document


def of(type, **fields):
    return st.fixed_dictionaries({"type": st.just(type), **fields})


def with_junk(type):
    names = [name for name in RUN_COMMANDS[type].model_fields if name not in ("type", "id")]
    return st.fixed_dictionaries({"type": st.just(type)}, optional=dict.fromkeys(names, junk))


actions = st.sampled_from(get_args(EditNeuron.model_fields["action"].annotation))
params = st.dictionaries(
    st.sampled_from(["layer", "neuron", "weights", "lesson", "step"]), small | junk, max_size=2
)
messages = st.one_of(
    of("configure", changes=changes),
    of("configure", changes=change.map(lambda pair: dict([pair]))),
    of("load", experiment=changes.map(nested)),
    of("points", learn=row_change, test=row_change),
    of("weights", layer=small, neuron=small, weights=st.lists(numbers, min_size=3, max_size=3)),
    of("neuron", action=actions, layer=st.integers(0, 2), neuron=small),
    of("step"),
    of("rewind", iteration=small),
    of("ask", question=st.sampled_from(questions.NAMES), params=params),
    st.sampled_from(sorted(set(RUN_COMMANDS) - {"play"})).flatmap(with_junk),
)


def test_generated_messages_never_break_a_run(start_server):
    server = start_server(workers=1, max_messages_per_second=100_000)

    def current(socket):
        return socket.request("ask", question="experiment")["result"]

    @settings(max_examples=100)
    @given(
        st.sampled_from(["xor", "three_classes", "sine", "empty"]),
        st.lists(messages, min_size=4, max_size=10),
    )
    def check(preset, sequence):
        with Socket(server.socket_url) as socket:
            socket.load({"data": {"preset": preset, "count": 24}, "network": {"hidden": [2, 2]}})
            for message in [*sequence, {"type": "step"}]:
                before = current(socket)
                if socket.request(**message)["type"] == "error":
                    assert current(socket) == before
            assert OUR_FAULT not in json.dumps(socket.received), server.log[-3000:]
            assert all(message["id"] for message in socket.received if message["type"] == "error")
            replies = [message["id"] for message in socket.received if "id" in message]
            assert len(replies) == len(set(replies))
            reloaded = socket.request("load", experiment=current(socket))
            assert reloaded["type"] == "answer", reloaded

    check()
    assert "Warning" not in server.log
