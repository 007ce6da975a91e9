"""Joining, moving between devices, and the teacher's hand on the door."""

from tests.classroom.support import refusal, result, state


def test_the_plain_join_of_a_script(room):
    socket = room.guest()
    socket.send("join", code=f" {room.code[:3].lower()} {room.code[3:]}", name="Ada")
    joined = socket.until("joined")
    assert (joined["role"], joined["name"]) == ("student", "Ada")
    assert room.join(token=joined["token"]).joined["name"] == "Ada"
    assert room.join(token=room.teacher.joined["token"]).joined["role"] == "teacher"
    assert "already in a room" in refusal(socket, "join", code=room.code, name="Bob")


def test_a_locked_room_takes_back_its_own_on_any_device(room):
    ada = room.student("Ada")
    result(room.teacher, "set_room", locked=True)
    assert "locked" in refusal(room.guest(), "join", code=room.code, name="Bob")
    laptop = room.join(personal_code=ada.joined["personal_code"].lower())
    assert room.join(token=laptop.joined["token"]).joined["name"] == "Ada"
    assert room.join(token=ada.joined["token"]).joined["name"] == "Ada"


def test_a_new_personal_code_shuts_out_whoever_had_the_old_one(room):
    ada = room.student("Ada")
    impostor = room.join(personal_code=ada.joined["personal_code"])
    renewed = result(room.teacher, "renew_code", student=ada.id)
    assert state(impostor, "left")["reason"] == "signed_out"
    assert "only a student" in refusal(impostor, "follow")
    assert refusal(impostor, "join", code=room.code, token=impostor.joined["token"]).startswith("token")
    assert "nobody" in refusal(
        room.guest(), "join", code=room.code, personal_code=ada.joined["personal_code"]
    )
    assert room.join(personal_code=renewed).joined["name"] == "Ada"


def test_renaming_frees_the_old_name_and_cannot_take_another(room):
    ada, _ = room.student("Rude"), room.student("Bob")
    assert "has this nickname" in refusal(room.teacher, "rename", student=ada.id, name="bob")
    result(room.teacher, "rename", student=ada.id, name="Ada")
    state(ada, "you", lambda you: you["name"] == "Ada")
    assert room.student("Rude").id != ada.id


def test_a_removed_student_is_out_with_their_work(room):
    ada = room.student("Ada")
    work = result(ada, "hand_in", title="Work", experiment={})
    result(room.teacher, "remove", student=ada.id)
    assert ada.until("left")["reason"] == "removed"
    assert "only a student" in refusal(ada, "follow")
    assert "no longer in it" in refusal(room.guest(), "join", code=room.code, token=ada.joined["token"])
    assert "no longer" in refusal(room.teacher, "open_work", student=ada.id, hand_in=work["id"])
    assert ada.load({})["epoch"] == 0, "the playground still works"


def test_closing_sends_everyone_away(room):
    ada = room.student("Ada")
    result(room.teacher, "close_room")
    assert ada.until("left")["reason"] == state(room.teacher, "left")["reason"] == "closed"
    assert "no room" in refusal(room.guest(), "join", code=room.code, teacher_key=room.key)


def test_pausing_stops_every_run_until_the_teacher_says_so(room):
    ada = room.student("Ada")
    ada.load({})
    ada.send("play", epochs_per_second=60)
    ada.until("frame", lambda frame: frame["epoch"] > 0)
    result(room.teacher, "set_room", paused=True)
    ada.until("frame", lambda frame: not frame["playing"])
    assert "paused everyone" in refusal(ada, "step")
    assert "paused everyone" in refusal(room.student("Late"), "play")
    result(room.teacher, "set_room", paused=False)
    state(ada, "room", lambda room: not room["paused"])
    result(ada, "step")


def test_the_phone_check_reaches_the_teacher_and_enrols_nobody(room):
    assert room.roster() == []
    assert "no room" in refusal(room.guest(), "check_phone", code=room.code, invite="wrong")
    result(room.guest(), "check_phone", code=room.code, invite=room.teacher.joined["invite"])
    state(room.teacher, "presence", lambda presence: presence["phone_check"])
    assert room.roster() == []
