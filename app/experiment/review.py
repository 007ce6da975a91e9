"""What happens between two epochs: the rules for stopping, and reviving."""

from collections import deque

from app.experiment.document import Best, Progress, ReviveState
from app.experiment.problem import Problem
from app.experiment.results import Stopped
from app.experiment.reviving import look_interval, revive
from app.experiment.training import Until
from app.nn.evaluation import Evaluator
from app.nn.trainer import Trainer
from app.nn.usefulness import Activity
from app.work import Work

_NO_TARGET = Until()


class Review:
    """It looks only at the epoch and the weights, so it acts the same at any speed."""

    def __init__(self, problem: Problem, trainer: Trainer, progress: Progress, shakes: deque[int]) -> None:
        self._problem, self._trainer, self._shakes = problem, trainer, shakes
        self._training = problem.experiment.training
        self._evaluator = Evaluator(problem.shape, trainer.weights)
        # Set while a review is under way, so that one that is dropped half done is made up for.
        self.due = progress.review_due and len(problem.learn) > 0
        state, weights = progress.revive, problem.shape.weight_count
        state_fits = state is not None and (state.best is None or len(state.best.weights) == weights)
        self.revive_state = (state if state_fits else ReviveState()) if self._training.revive else None
        best = progress.early_stopping
        self.best_validated = (
            best if best and len(best.weights) == weights and len(problem.validation) else None
        )

    def is_needed(self, until: Until | None = None) -> bool:
        training = self._training
        stops = training.stop_epoch is not None or training.early_stopping or self._targets(until)
        return bool(stops or training.revive)

    def after_epoch(self, until: Until | None = None) -> Work[Stopped | None]:
        """All measuring, which yields, comes before any change."""
        problem, trainer, epoch = self._problem, self._trainer, self._trainer.position.epoch
        self.due = True
        reached = False
        # Every epoch at first. Later, being a few epochs late matters less than the time it takes to look.
        if epoch % min(10, max(1, epoch // 20)) == 0:
            for target in self._targets(until):
                reached = reached or (yield from self._has_reached(target))
        validation = yield from self._evaluator.tally(problem.validation, problem.judge)
        if self.revive_state and not reached and epoch % look_interval(trainer) == 0:
            activity = Activity(problem.neuron_facts)
            learn = yield from self._evaluator.tally(problem.learn, problem.judge, activity.add)
            floor = yield from problem.dataset.noise_floor()
            self._note(validation.rmse if validation.rows else None)
            usefulness = activity.usefulness(trainer.weights)
            self.revive_state = revive(problem, trainer, self.revive_state, learn, usefulness, floor)
            if self.revive_state.shaken_at == epoch:
                self._shakes.append(epoch)
        else:
            self._note(validation.rmse if validation.rows else None)
        self.due = False

        if reached:
            return "until"
        if self.best_validated and epoch - self.best_validated.epoch >= self._training.patience:
            trainer.start_from(self.best_validated.weights)
            self.best_validated = self.best_validated.model_copy(update={"epoch": epoch})  # For training on.
            return "early"
        return "epochs" if epoch == self._training.stop_epoch else None

    def _targets(self, until: Until | None) -> list[Until]:
        return [target for target in (self._training.until, until) if target and target != _NO_TARGET]

    def _has_reached(self, until: Until) -> Work[bool]:
        problem = self._problem
        for examples, error, miss in (
            (problem.learn, until.learn_error, until.learn_miss),
            (problem.test, until.test_error, until.test_miss),
        ):
            if error is None and miss is None:
                continue
            tally = yield from self._evaluator.tally(examples, problem.judge)
            if not tally.rows or (error is not None and tally.error > error):
                return False
            # Declining to answer is no way to reach a target.
            if miss is not None and (tally.miss is None or tally.miss + (tally.refused or 0) > miss):
                return False
        return True

    def _note(self, validation_error: float | None) -> None:
        best = self.best_validated
        if validation_error is not None and (best is None or validation_error < best.error):
            weights, epoch = self._trainer.weights.tolist(), self._trainer.position.epoch
            self.best_validated = Best(weights=weights, error=validation_error, epoch=epoch)
