"""Roles, secrets and guessing."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.classroom.door import GUESSES
from app.classroom.limiter import Limiter
from app.classroom.students import tidy_name
from app.errors import InputError
from app.live.faults import OUR_FAULT
from app.protocol.room import ROOM_MESSAGES
from tests.classroom.support import open_room, refusal, result, state

SOMEONE = {"student": "nobody"}
# Written out, so that a new message or a changed role has to be decided on twice.
MESSAGES = {
    "join": ("anyone", {"code": "NOROOM", "name": "Eve"}),
    "check_phone": ("anyone", {"code": "NOROOM", "invite": "x"}),
    "fetch": ("member", {"what": "hand_out"}),
    "watch_crowd": ("member", {}),
    "follow": ("student", {}),
    "ask_presented": ("student", {"question": "confusion"}),
    "add_point": ("student", {"x": [0.5, 0.5], "y": 0}),
    "take_back_point": ("student", {}),
    "submit": ("student", {"challenge": "x", "attempt": "x", "experiment": {}}),
    "hand_in": ("student", {"title": "Work", "experiment": {}}),
    "report_progress": ("student", {"lessons": []}),
    "present": ("teacher", {}),
    "point": ("teacher", {"pointer": {}}),
    "watch_class": ("teacher", {}),
    "set_room": ("teacher", {"locked": True}),
    "hand_out": ("teacher", {"title": "Work", "experiment": {}}),
    "clear_points": ("teacher", {}),
    "start_challenge": ("teacher", {"title": "Race", "experiment": {}}),
    "end_challenge": ("teacher", {}),
    "open_work": ("teacher", SOMEONE),
    "export_grades": ("teacher", {}),
    "rename": ("teacher", SOMEONE | {"name": "Eve"}),
    "renew_code": ("teacher", SOMEONE),
    "remove": ("teacher", SOMEONE),
    "close_room": ("teacher", {}),
}
MAY_SEND = {
    "guest": {"anyone"},
    "student": {"anyone", "member", "student"},
    "teacher": {"anyone", "member", "teacher"},
}


@pytest.mark.parametrize("type", ROOM_MESSAGES)
def test_a_message_is_taken_only_from_its_role(room, type):
    role, fields = MESSAGES[type]
    assert ROOM_MESSAGES[type].role == role
    for sender, socket in {
        "guest": room.guest(),
        "student": room.student("Ada"),
        "teacher": room.teacher,
    }.items():
        refused_for_role = "may send this message" in socket.request(type, **fields).get("detail", "")
        assert refused_for_role == (role not in MAY_SEND[sender]), sender


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


def test_junk_in_any_field_is_taken_or_refused_and_breaks_nothing(room):
    room.teacher.load({})
    result(room.teacher, "present")
    ada = room.student("Ada")
    senders = {"anyone": room.guest(), "member": ada, "student": ada, "teacher": room.teacher}
    fields = [
        (type, field)
        for type, message in ROOM_MESSAGES.items()
        for field in message.model_fields
        if field not in ("type", "id") and type != "join"
    ]

    @settings(max_examples=250)
    @given(st.sampled_from(fields), JUNK)
    def send(place, junk):
        (role, valid), field = MESSAGES[place[0]], place[1]
        assert senders[role].request(place[0], **valid | {field: junk}).get("detail") != OUR_FAULT

    send()
    assert [student["name"] for student in room.roster()] == ["Ada"]
    assert "Traceback" not in room.server.log


def test_no_secret_is_stored_logged_or_sent_to_anyone_else(room):
    ada, bob = room.student("Ada L."), room.student("Bob")
    room.teacher.load({})
    result(room.teacher, "present")
    result(
        ada, "hand_in", title="My work", experiment={}, answers=[{"question": "Why?", "answer": "Just so"}]
    )
    room.roster(lambda students: any(student["hand_ins"] for student in students))
    state(bob, "frame")
    result(bob, "follow", on=False)
    server = room.server
    files = [file for file in server.store_folder.rglob("*") if file.suffix in (".aof", ".sqlite3")]
    stored = b"".join(file.read_bytes() for file in files)
    assert room.code.encode() in stored and len(room.key) >= 43
    for secret in (room.key, ada.joined["token"], ada.joined["personal_code"]):
        assert secret.encode() not in stored
        assert secret not in server.log + json.dumps(bob.received)
    assert ada.joined["token"] not in json.dumps(room.teacher.received)
    for private in ("Ada L.", ada.id, "My work", "Just so"):
        assert private not in json.dumps(bob.received)


def test_nobody_can_pose_as_another(room, connect):
    ada, bob, guest = room.student("Ada Lovelace"), room.student("Bob"), room.guest()
    other = open_room(room.server, connect)
    for name in (
        "Ada Lovelace",
        " ada  LOVELACE",
        "Ada\u200bLovelace",
        "Ａda Lovelace",
        "Ada Lovelace\u3164\ufe0f",
    ):
        assert "has this nickname" in refusal(guest, "join", code=room.code, name=name)
    forged = f"{ada.id}.{bob.joined['token'].partition('.')[2]}"
    assert refusal(guest, "join", code=room.code, token=forged).startswith("token")
    assert refusal(guest, "join", code=other.code, token=ada.joined["token"]).startswith("token")
    for key in ("", other.key, ada.joined["token"]):
        assert refusal(guest, "join", code=room.code, teacher_key=key).startswith("teacher_key")
    assert "unknown field" in refusal(bob, "take_back_point", student=ada.id)
    assert [student["name"] for student in room.roster(lambda students: len(students) == 2)] == [
        "Ada Lovelace",
        "Bob",
    ]


def test_a_guesser_is_stopped_but_the_class_at_the_same_address_is_not(start_server, connect):
    server = start_server(workers=1)
    room = open_room(server, connect)
    ada, invite = room.student("Ada"), room.teacher.joined["invite"]
    server.stop()
    server.start()  # Now no code is known at this address.
    guesser = connect(server)
    replies = [refusal(guesser, "join", code=f"AAAA{number}", name="Eve") for number in range(GUESSES + 10)]
    assert "no room" in replies[GUESSES - 1] and "Too many" in replies[-1]
    assert "Too many" in refusal(guesser, "join", code=room.code, name="Eve"), "a right guess tells nothing"
    assert room.student("Bob", invite=invite).joined["name"] == "Bob"
    assert room.join(token=ada.joined["token"]).joined["name"] == "Ada"
    assert room.student("Cy").joined["name"] == "Cy"

    replies = [refusal(guesser, "join", code=room.code, personal_code=str(n)) for n in range(GUESSES + 10)]
    assert "nobody" in replies[0] and "Too many" in replies[-1]
    assert room.student("Di").joined["name"] == "Di"


def test_a_class_that_returns_to_a_closed_room_is_not_guessing_and_learns_nothing(room, connect):
    closed = open_room(room.server, connect)
    token, guest = closed.student("Ada").joined["token"], room.guest()
    result(closed.teacher, "close_room")
    for secret in ({"token": token}, {"teacher_key": closed.key}):
        replies = {refusal(guest, "join", code=closed.code, **secret) for _ in range(GUESSES + 10)}
        assert replies == {refusal(guest, "join", code=room.code, **secret)}


def test_an_operator_can_ask_for_a_password_and_set_limits(start_server, connect):
    server = start_server(room_password="chalk", max_rooms=1, max_room_people=1, max_room_document_bytes=9000)
    for body in ({}, {"password": "cheese"}):
        reply = server.http.post("/api/rooms", json=body)
        assert reply.status_code == 403 and reply.json()["detail"].startswith("password")
    room = open_room(server, connect, password="chalk")
    assert "limit of 1 rooms" in server.http.post("/api/rooms", json={"password": "chalk"}).json()["detail"]
    ada = room.student("Ada")
    assert "limit of 1 students" in refusal(connect(server), "join", code=room.code, name="Bob")
    essay = [{"question": "Why?", "answer": "x" * 9500}]
    assert "limit of 9,000" in refusal(ada, "hand_in", title="Long", experiment={}, answers=essay)
    statuses = [
        server.http.post("/api/rooms", json={"password": str(n)}).status_code for n in range(GUESSES + 10)
    ]
    assert statuses[-1] == 429


def test_a_limiter_allows_a_burst_and_recovers():
    now = [1000.0]
    limiter = Limiter(3, 30, lambda: now[0])
    for _ in range(3):
        assert limiter.allows("a")
        limiter.spend("a")
    assert not limiter.allows("a") and limiter.allows("b")
    now[0] += 10
    assert limiter.allows("a")
    limiter.spend("a")
    assert not limiter.allows("a")


@given(st.text(max_size=40))
def test_a_nickname_is_one_short_visible_line(typed):
    try:
        name = tidy_name(typed)
    except InputError:
        return
    assert 0 < len(name) <= 30 and name == name.strip()
    assert not set(name) & set("\n\r\t\0\u202e\u200b")
