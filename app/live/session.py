"""One learner's run in a worker: it carries out orders, trains while playing, and reports."""

import math
import pickle
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Any

from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.edits import Restore
from app.experiment.run import Run
from app.live import questions
from app.live.baseline import Baseline
from app.live.errands import Errands
from app.live.faults import BusyError, describe
from app.live.letters import Checkpoint, Order, Reply
from app.live.moment import Moment
from app.live.player import Player
from app.live.publisher import Publisher
from app.live.recording import Recording, has_moved
from app.live.scheduler import Scheduler, Steps
from app.protocol import commands
from app.protocol.commands import RUN_COMMANDS, PastErrors, Play
from app.protocol.updates import Setup, Snapshot
from app.work import Work, finish

# These come in bursts, as from a drag. A burst is measured and shown once, and at most this often.
_BURSTY = {"configure", "points", "weights", "rewind"}
_BURST_SECONDS = 1 / 60
_SNAPSHOT_SECONDS = 3
_SETTLE_SECONDS = 0.3  # From the last edit to its snapshot.
_MOST_QUESTIONS = 32


class Session:
    def __init__(
        self, scheduler: Scheduler, post: Callable[[str, Any], None], checkpoint: Checkpoint
    ) -> None:
        self._scheduler, self._post = scheduler, post
        self._orders: deque[Order] = deque()
        self._recording: Recording | None = None
        self._player: Player | None = None
        self._publisher = Publisher(post)
        self._baseline = Baseline(scheduler, self._on_late_baseline)
        self._questions = Errands(scheduler)
        self._frame_wanted = self._snapshot_wanted = False
        self._snapshot_due = math.inf
        self._burst_due = 0.0
        self._task = scheduler.start(self._steps(checkpoint))

    def receive(self, order: Order) -> None:
        self._orders.append(order)
        self._task.urgent = True
        self._scheduler.wake(self._task)

    def close(self) -> None:
        self._scheduler.cancel(self._task)
        self._baseline.close()
        self._questions.close()
        self._recording = self._player = None  # Frees the arrays now, and not at some later collection.
        self._publisher.start_over()

    def _steps(self, checkpoint: Checkpoint) -> Steps:
        yield from self._guarded(self._resume(checkpoint))
        del checkpoint
        while True:
            if self._orders and (self._orders[0].type not in _BURSTY or perf_counter() >= self._burst_due):
                yield from self._take_burst()
                self._task.urgent = bool(self._orders)
            yield from self._guarded(self._carry_on())
            yield self._idle_until()

    def _idle_until(self) -> float | None:
        until = self._player.idle_until(crowded=self._scheduler.crowded) if self._player else math.inf
        if until is None or self._frame_wanted or (self._orders and self._orders[0].type not in _BURSTY):
            return None
        return min(until, self._snapshot_due, self._burst_due if self._orders else math.inf)

    def _guarded(self, work: Work[None]) -> Work[None]:
        try:
            yield from work
        except Exception as error:
            self._player, self._snapshot_due = None, math.inf
            self._frame_wanted = self._snapshot_wanted = False
            self._post("error", describe(error))

    def _carry_on(self) -> Work[None]:
        if self._player and self._recording:
            crowded = self._scheduler.crowded  # Measuring then costs time that training needs.
            yield from self._player.advance(in_detail=not crowded)
            if self._recording.stopped:
                self._pause()
            elif self._player.has_frame_due:
                if crowded and self._publisher.sketch(self._recording.run):
                    self._player.shown(measured=False)
                elif self._player.can_afford_measuring:
                    self._frame_wanted = True
        yield from self._publish()

    def _take_burst(self) -> Work[None]:
        replies = []
        for _ in range(len(self._orders)):
            order = self._orders.popleft()
            try:
                replies.append((yield from self._obey(order)))
            except Exception as error:
                replies.append(Reply(order.ticket, error=describe(error)))
                if order.type == "points":  # The client has already drawn them.
                    self._publisher.client_has_rows, self._frame_wanted = False, True
            if order.type not in _BURSTY:
                break
            self._burst_due = perf_counter() + _BURST_SECONDS
            yield
        yield from self._guarded(self._publish(for_order=True))
        for reply in filter(None, replies):
            self._post("reply", reply)

    def _obey(self, order: Order) -> Work[Reply | None]:
        """Returns None if the reply comes later."""
        if order.type == "resend":
            self._resend()
            return Reply(order.ticket)
        command = RUN_COMMANDS[order.type].model_validate_json(order.text)
        if isinstance(command, commands.Load):
            self._recording, self._player = Recording(Run(command.experiment), command.history), None
            self._publisher.start_over()
        if not (recording := self._recording):
            raise InputError(f"{order.type}: there is no run yet, so send a load first")
        reply = Reply(order.ticket)
        match command:
            case commands.Ask():
                if len(self._questions) >= _MOST_QUESTIONS:
                    raise BusyError(f"ask: more than the limit of {_MOST_QUESTIONS} questions at once")
                self._questions.add(self._answer(order.ticket, command, (yield from recording.moment())))
                return None
            case commands.TakeSnapshot():
                self._snapshot_wanted = True
                return reply
            case commands.Play():
                self._play(command, recording)
            case commands.Pause():
                self._pause()
            case commands.Step():
                self._pause()
                whole = recording.run.updates_left_in_epoch if command.unit == "epoch" else 1
                yield from recording.train(whole)
            case commands.Rewind():
                self._player = None
                yield from recording.rewind(command.iteration)
            case commands.Load():
                pass
            case _:
                reply = reply._replace(undo=(yield from self._edit(command, recording)))
        if order.type in _BURSTY | {"neuron", "reset", "restore"} and not self._player:
            self._snapshot_due = perf_counter() + _SETTLE_SECONDS
        if command.id is not None:
            self._publisher.seen = command.id
        self._frame_wanted = True
        return reply

    def _play(self, play: Play, recording: Recording) -> None:
        if self._player:
            self._player.pace.change(play)
        else:
            recording.stopped = None
            self._player = Player(play, recording, lambda: any(order.type != "ask" for order in self._orders))
            self._snapshot_due = perf_counter() + _SNAPSHOT_SECONDS
        self._remember(recording)

    def _pause(self) -> None:
        self._player = None
        self._frame_wanted = self._snapshot_wanted = True

    def _edit(self, edit: commands.EditCommand, recording: Recording) -> Work[str]:
        """Returns the message that undoes what it did to the network, as JSON."""
        old = recording.run
        yield from recording.edit(edit)
        new = recording.run
        if new.dataset is not old.dataset and not isinstance(edit, commands.PointsCommand):
            self._publisher.client_has_rows = False
        if edit.id is None or not (has_moved(old, new) or _recipe(old) != _recipe(new)):
            return "null"
        before = old.snapshot()
        return Restore(seed=before.seed, network=before.network, progress=before.progress).model_dump_json()

    def _answer(self, ticket: int, ask: commands.Ask, moment: Moment) -> Work[None]:
        try:
            result = yield from questions.answer(ask.question, moment, ask.params)
            self._post("reply", Reply(ticket, result.model_dump_json()))
        except Exception as error:
            self._post("reply", Reply(ticket, error=describe(error)))

    def _resend(self) -> None:
        if self._recording:
            self._publisher.start_over()
            self._recording.history.mark_unsent()
            self._frame_wanted = True

    def _on_late_baseline(self) -> None:
        self._frame_wanted = True
        self._scheduler.wake(self._task)

    def _publish(self, *, for_order: bool = False) -> Work[None]:
        if not (recording := self._recording):
            self._frame_wanted = self._snapshot_wanted = False
            return
        if self._frame_wanted:
            self._frame_wanted = False
            has_setup = yield from self._publisher.setup(recording.run)
            if has_setup:
                self._remember(recording)
            yield from self._baseline.follow(recording.run)
            yield from self._publisher.frame(recording, self._baseline.score, bool(self._player), for_order)
            if self._player:
                self._player.shown(measured=True)
        if self._snapshot_wanted or perf_counter() >= self._snapshot_due:
            routine = self._player and not self._snapshot_wanted
            self._publisher.snapshot(recording.run, "routine snapshot" if routine else "snapshot")
            self._remember(recording)
            self._snapshot_wanted = False
            self._snapshot_due = perf_counter() + _SNAPSHOT_SECONDS if self._player else math.inf

    def _remember(self, recording: Recording) -> None:
        play = self._player and self._player.pace.play
        self._post("rest", pickle.dumps((play, self._publisher.seen, recording.history.past())))

    def _resume(self, checkpoint: Checkpoint) -> Work[None]:
        if checkpoint.setup is None:
            return
        setup = Setup.model_validate_json(checkpoint.setup)
        experiment = setup.experiment
        if checkpoint.snapshot:
            snapshot = Snapshot.model_validate_json(checkpoint.snapshot)
            network = experiment.network.model_copy(update={"weights": snapshot.weights})
            experiment = experiment.model_copy(update={"network": network, "progress": snapshot.progress})
        yield
        play, self._publisher.seen, past = pickle.loads(checkpoint.rest) if checkpoint.rest else _NO_PAST
        self._recording = Recording(Run(experiment), past)
        yield from self._recording.measure()
        self._publisher.revision = setup.revision
        self._publisher.assume_announced(self._recording.run)
        if checkpoint.announce:
            self._resend()
        if play:
            self._play(play, self._recording)


_NO_PAST = None, None, PastErrors()


def _recipe(run: Run) -> object:
    return run.experiment.seed, run.experiment.network.model_copy(update={"weights": None})


def warm_up() -> None:
    """Gets the late imports done before the first learner arrives."""
    run = Run(Experiment())
    finish(run.measure())
    finish(run.knear())
