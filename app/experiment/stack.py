"""Training many runs in the same NumPy calls. Each ends up where it would have alone."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

import numpy as np

from app.experiment.results import Stopped
from app.experiment.run import Run
from app.experiment.training import Until
from app.nn.recipe import stack_recipes
from app.nn.trainer import Position, Trainer
from app.work import Work

# Every member has its own shuffled copy of the rows. This bounds their size, in numbers.
_MOST_CELLS = 2_000_000


class Stack:
    """Runs that differ only in their weights and in what `Recipe` lets each network have for itself."""

    def __init__(self, runs: list[Run], until: Until | None = None) -> None:
        self.runs, self._until = runs, until
        self.stopped: list[Stopped | None] = [None] * len(runs)
        self._reviewed = [at for at, run in enumerate(runs) if run.review.is_needed(until)]
        first = runs[0]
        self._trainer = first.trainer
        if len(runs) > 1:
            recipe = stack_recipes([run.problem.recipe for run in runs])
            state = np.stack([run.trainer.state for run in runs], axis=1)
            self._trainer = Trainer(first.shape, first.problem.learn, recipe, state, first.trainer.position)

    def train(self, epochs: int) -> Work[None]:
        """Afterwards every run is up to date. One that has stopped stays as it was then."""
        if len(self.runs) == 1:
            run = self.runs[0]
            self.stopped[0] = self.stopped[0] or (yield from run.train(run.updates_for(epochs), self._until))
            return
        trainer = self._trainer
        last = trainer.position.epoch + epochs
        try:
            while trainer.position.epoch < last and None in self.stopped:
                yield from trainer.advance(trainer.updates_left_in_epoch)
                self._stop_diverged()
                for at in self._training(self._reviewed if trainer.position.row == 0 else []):
                    self._hand_back(at, trainer.position)
                    self.stopped[at] = yield from self.runs[at].review.after_epoch(self._until)
                yield
        finally:  # Also when this work is dropped.
            for at in self._training(range(len(self.runs))):
                self._hand_back(at, trainer.position)

    def _stop_diverged(self) -> None:
        if (diverged := self._trainer.undo_divergence()) is not None:
            for at in self._training(np.flatnonzero(diverged).tolist()):
                self._hand_back(at, self._trainer.last_sound_position)
                self.stopped[at] = "diverged"

    def _training(self, members: Iterable[int]) -> list[int]:
        return [at for at in members if self.stopped[at] is None]

    def _hand_back(self, at: int, position: Position) -> None:
        member = self.runs[at].trainer
        member.state[...], member.position = self._trainer.state[:, at], position


def stack_up(runs: list[Run], until: Until | None = None) -> list[Stack]:
    """As few stacks as the runs allow."""
    groups: dict[Hashable, list[Run]] = defaultdict(list)
    for run in runs:
        groups[_kind(run)].append(run)
    stacks = []
    for group in groups.values():
        first, rows = group[0], group[0].problem.learn
        by_memory = _MOST_CELLS // max(1, rows.inputs.size + rows.targets.size)
        # Once a single network's update fills a slice of work, stacking has no calls left to save.
        size = max(1, min(by_memory, first.shape.networks_at_once(min(32, first.trainer.batch_size))))
        stacks += [Stack(group[begin : begin + size], until) for begin in range(0, len(group), size)]
    return stacks


def _kind(run: Run) -> Hashable:
    training = run.experiment.training
    # Evolution is a stack in itself, and reviving restarts one member's optimiser.
    if training.optimizer == "genetic" or training.revive or run.review.due:
        return run
    return (
        run.dataset,
        run.shape,
        tuple((each.kind, *each.columns) for each in run.problem.inputs),
        training.early_stopping and training.validation_share,
        (training.optimizer, training.loss, training.shuffle, run.trainer.batch_size),
        run.trainer.position,
    )
