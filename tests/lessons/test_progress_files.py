import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.lessons.progress import StepProgress

steps = st.builds(
    StepProgress, done=st.booleans(), shown=st.booleans(), answer=st.none() | st.text("ab ", max_size=5)
)


def course(**steps):
    return {"version": 1, "lessons": {"xor": {"title": "XOR", "total": 5, "steps": steps}}}


@given(steps, steps)
def test_merging_loses_nothing_and_can_be_repeated(here, there):
    merged = here.merged(there)
    assert (merged.done, merged.shown) == (here.done or there.done, here.shown or there.shown)
    assert all(answer in merged.answer for answer in (here.answer, there.answer) if answer)
    assert merged.merged(there) == merged


def test_a_file_is_added_to_what_the_browser_has(server):
    here, file = course(a={"done": True}), course(a={"shown": True}, b={"answer": "Two lines."})
    reply = server.http.post("/api/lessons/progress", json={"here": here, "file": json.dumps(file)})
    merged = reply.json()["lessons"]["xor"]["steps"]
    assert (merged["a"]["done"], merged["a"]["shown"], merged["b"]["answer"]) == (True, True, "Two lines.")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("not json", "not a progress file"),
        ('{"data": {}}', "data: unknown field"),
        ('{"version": 2}', "newer"),
    ],
)
def test_another_kind_of_file_is_refused(server, file, cause):
    reply = server.http.post("/api/lessons/progress", json={"here": course(), "file": file})
    assert (reply.status_code, cause in reply.json()["detail"]) == (422, True)
