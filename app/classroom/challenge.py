"""Challenges: setting one, counting attempts, and ranking."""

import time

from app.classroom import scoring
from app.classroom.keys import new_id
from app.classroom.records import Room, RoomRecord, Student
from app.errors import InputError, check_limit
from app.experiment.data import Rows
from app.experiment.document import Experiment
from app.live.pool import Pool
from app.protocol.room import StartChallenge, Submit
from app.protocol.room_updates import Attempt, Challenge, Placing

MOST_CHALLENGES = 20


async def start(room: Room, pool: Pool, wanted: StartChallenge) -> None:
    check_limit("This room", len((await room.record()).challenges) + 1, MOST_CHALLENGES, "challenges")
    if wanted.deadline is not None and wanted.deadline <= time.time():
        raise InputError("deadline: this time has already passed")
    experiment, secret = await pool.call(scoring.prepare, wanted.experiment, wanted.neurons, wanted.derived)
    rules = wanted.model_dump(include={"title", "neurons", "attempts", "derived", "deadline"})
    challenge = Challenge(id=new_id(), task=experiment.data.task, **rules)
    await room.put_document(f"challenge/{challenge.id}", experiment)
    await room.put_document(f"secret/{challenge.id}", secret)
    await room.change(lambda record: {"challenges": [*_ended(record), challenge]})


async def end(room: Room) -> None:
    await room.change(lambda record: {"challenges": _ended(record)})


async def starting_point(room: Room) -> Experiment:
    if (challenge := (await room.record()).challenge) is None:
        raise InputError("There is no challenge in this room")
    return await room.document(f"challenge/{challenge.id}", Experiment)


async def submit(room: Room, pool: Pool, student_id: str, submission: Submit) -> Attempt:
    """The score is told only once it is stored, in the same write that counts the attempt."""
    arrived = time.time()
    challenge = next((c for c in (await room.record()).challenges if c.id == submission.challenge), None)
    if challenge is None:
        raise InputError("challenge: this room has no such challenge")

    def earlier(student: Student) -> Attempt | None:
        made = student.attempts.get(challenge.id, [])
        repeated = next((attempt for attempt in made if attempt.id == submission.attempt), None)
        if repeated is None and len(made) >= challenge.attempts:
            raise InputError(f"You have used all of your attempts (the limit is {challenge.attempts})")
        return repeated

    if repeated := earlier(await room.student(student_id)):
        return repeated
    if challenge.ended or arrived > (challenge.deadline or arrived):
        raise InputError("This challenge has ended")
    start = await room.document(f"challenge/{challenge.id}", Experiment)
    secret = await room.document(f"secret/{challenge.id}", Rows)
    score = await pool.call(scoring.score, challenge, start, secret, submission.experiment)
    neurons = sum(submission.experiment.network.hidden)
    attempt = Attempt(id=submission.attempt, at=arrived, score=score, neurons=neurons)

    def count(student: Student) -> dict[str, object]:
        made = [*student.attempts.get(challenge.id, []), attempt]
        return {} if earlier(student) else {"attempts": student.attempts | {challenge.id: made}}

    before, _ = await room.change_student(student_id, count)
    return earlier(before) or attempt


def standings(challenge: Challenge | None, students: dict[str, Student]) -> dict[str, Placing]:
    """Best first, by student id: the lowest score, then the fewest neurons. Equals share a rank."""
    made = {key: student.attempts.get(challenge.id, []) for key, student in students.items() if challenge}
    bests = sorted(
        (min((a.score, a.neurons, a.at) for a in attempts), key) for key, attempts in made.items() if attempts
    )
    ranks: dict[tuple[float, int], int] = {}
    return {
        key: Placing(
            rank=ranks.setdefault((score, neurons), place),
            name=students[key].name,
            score=score,
            neurons=neurons,
            attempts=len(made[key]),
        )
        for place, ((score, neurons, _), key) in enumerate(bests, 1)
    }


def _ended(record: RoomRecord) -> list[Challenge]:
    return [challenge.model_copy(update={"ended": True}) for challenge in record.challenges]
