"""Files and links carry the whole experiment, there and back."""

import base64
import tracemalloc
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import InputError
from app.exchange import address
from app.exchange.address import public_address
from app.exchange.files import read_experiment
from app.exchange.links import make_link, read_link
from app.experiment.document import Experiment
from app.experiment.run import Run
from app.settings import Settings
from app.work import finish

HERE = public_address("http://localhost:8000/")
names = st.text(max_size=12)
values = st.floats(-1e6, 1e6)


@st.composite
def runs(draw):
    width = draw(st.integers(1, 3))
    x = draw(st.lists(st.lists(values, min_size=width, max_size=width), min_size=1, max_size=12))
    regresses = draw(st.booleans())
    y = draw(st.lists(values if regresses else st.integers(0, 3), min_size=len(x), max_size=len(x)))
    document = {
        "seed": draw(st.integers(0, 2**53 - 1)),
        "data": {
            "task": "regression" if regresses else "classification",
            "learn": {"x": x, "y": y},
            "feature_names": draw(st.lists(names, min_size=width, max_size=width)),
            "target_name": draw(names),
        },
        "network": {"hidden": draw(st.lists(st.integers(1, 4), max_size=2))},
        "training": {"optimizer": draw(st.sampled_from(["sgd", "adam", "rprop"])), "batch_size": 5},
        "view": {"hidden": draw(st.lists(names, max_size=3)), "hard_edges": draw(st.booleans())},
    }
    run = Run(Experiment.model_validate(document))
    finish(run.train(draw(st.integers(0, 7))))
    return run


@settings(max_examples=60, derandomize=True, deadline=None)
@given(runs(), st.sampled_from(["link", "utf-8", "utf-8-sig", "utf-16"]))
def test_a_file_or_a_link_gives_back_a_run_that_continues_exactly(run, way):
    saved = run.snapshot()
    content = make_link(saved, HERE).url.encode() if way == "link" else saved.model_dump_json().encode(way)
    assert read_experiment(content) == saved
    again = Run(read_experiment(content))
    finish(run.train(4)), finish(again.train(4))
    assert again.weights.tolist() == run.weights.tolist()


def test_a_link_survives_being_wrapped_but_not_being_cut():
    saved = Run(Experiment()).snapshot()
    url = make_link(saved, HERE).url
    assert read_link(f"{url[:70]}\r\n {url[70:]}") == saved
    for damaged in (url[:-1], url[:-2], url[:2000], url[:500] + url[504:], url[:50] + "é" + url[50:]):
        with pytest.raises(InputError, match="cut short or damaged"):
            read_link(damaged)


def test_no_link_is_made_where_it_would_be_too_long():
    large = Run(Experiment.model_validate({"data": {"count": 20_000}})).snapshot()
    assert make_link(large, HERE).url is None


def test_a_link_that_unpacks_to_too_much_is_refused_without_unpacking_it():
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(b" " * 2**20) for _ in range(300)) + packer.flush()
    tracemalloc.start()
    with pytest.raises(InputError, match="larger than the limit of 33,554,432 bytes"):
        read_link(f"#experiment={base64.urlsafe_b64encode(packed).decode()}")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * 2**20


def test_a_file_from_a_newer_version_says_so():
    with pytest.raises(ValueError, match="saved by a newer Neuroplane"):
        read_experiment(b'{"version": 2, "quantum": true}')


@pytest.mark.parametrize(
    ("seen_at", "url", "reach"),
    [
        ("http://localhost:8000/", "http://localhost:8000/", "computer"),
        ("http://[::1]:8000/?preset=xor#a", "http://[::1]:8000/", "computer"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000/", "network"),
        ("http://teacher-laptop:8000/", "http://teacher-laptop:8000/", "network"),
        ("https://me:secret@example.org/tools/np/", "https://example.org/tools/np/", "anywhere"),
    ],
)
def test_how_far_an_address_reaches(seen_at, url, reach):
    found = public_address(seen_at)
    assert (found.url, found.reach, found.notice is None) == (url, reach, reach == "anywhere")


def test_the_operators_address_wins(monkeypatch):
    monkeypatch.setattr(address, "settings", lambda: Settings(public_url="https://example.org/np"))
    assert public_address("http://localhost:8000/").url == "https://example.org/np/"


def test_localhost_gives_way_to_the_network_that_is_served(monkeypatch):
    monkeypatch.setattr(address, "_network_address", lambda: "192.168.1.20")
    assert public_address("http://localhost:8000/").url == "http://192.168.1.20:8000/"


@pytest.mark.parametrize("seen_at", ["javascript:alert(1)", "http://", "http://a:b/", ""])
def test_only_web_addresses_are_taken(seen_at):
    with pytest.raises(InputError, match="base"):
        public_address(seen_at)
