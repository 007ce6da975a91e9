"""Automatic help for a stuck network: shake a neuron, train on, and go back if that did not pay."""

import numpy as np

from app.arrays import Stream
from app.experiment.document import Best, ReviveState
from app.experiment.measurement import falls_short
from app.experiment.problem import Problem
from app.nn.measures import Tally
from app.nn.neighbours import NoiseFloor
from app.nn.shape import NeuronId
from app.nn.surgery import Surgery
from app.nn.trainer import Trainer
from app.nn.usefulness import Usefulness

_UPDATES_PER_LOOK, _FEWEST_EPOCHS_PER_LOOK = 150, 15
# An error that has not fallen to this share of the last has reached a plateau.
_PROGRESS = 0.98
_LOOKS_PER_TRIAL = 8
# After so many shakes in vain the network is taken to be too small, and is left at its best.
_MOST_FAILURES = 16
# The layer above is softened until no neuron's weights are longer than this, so that it can learn again.
_SOFT_LENGTH = 2.0


def look_interval(trainer: Trainer) -> int:
    """In epochs."""
    return max(_FEWEST_EPOCHS_PER_LOOK, _UPDATES_PER_LOOK // trainer.updates_per_epoch)


def is_still_trying(state: ReviveState) -> bool:
    return state.failures < _MOST_FAILURES


def revive(
    problem: Problem,
    trainer: Trainer,
    state: ReviveState,
    learn: Tally,
    usefulness: Usefulness,
    floor: NoiseFloor,
) -> ReviveState:
    """Take one look, change the weights if need be, and return what to remember."""
    epoch, error = trainer.position.epoch, learn.rmse
    now = Best(weights=trainer.weights.tolist(), error=error, epoch=epoch)
    on_plateau = state.last_error is not None and error > _PROGRESS * state.last_error
    watching = state.model_copy(update={"last_error": error})

    if state.shaken_at is not None and state.best:
        if error < _PROGRESS * state.best.error:
            return ReviveState(last_error=error)
        if not on_plateau and epoch - state.shaken_at < _LOOKS_PER_TRIAL * look_interval(trainer):
            return watching
        if error > state.best.error:
            trainer.start_from(state.best.weights)
        return ReviveState(last_error=state.best.error, failures=state.failures + 1)

    frozen = set(problem.experiment.network.frozen)
    candidates = [each for each in problem.shape.hidden_neurons if each not in frozen | problem.shape.muted]
    useless = [each for each in candidates if usefulness.useless[problem.shape.neuron_index(each)]]
    stuck = on_plateau and falls_short(learn, floor)
    if not candidates or not is_still_trying(state) or not (stuck or (useless and not state.failures)):
        return watching
    start = problem.start(Stream.SURGERY, trainer.position.iteration, method="useful")
    surgery = Surgery(problem.shape, trainer.weights, frozen, problem.sample, start)
    if stuck:
        # Each failure makes the next shake a bolder one.
        order = start.random.permutation(len(candidates))[: 1 + state.failures // 2]
        chosen = {*useless, *(candidates[at] for at in order)}
    else:
        chosen = set(useless)
    _shake(surgery, chosen, soften=stuck)
    trainer.start_from(np.where(problem.recipe.free, surgery.weights, trainer.weights))
    return ReviveState(best=now, shaken_at=epoch, failures=state.failures)


def _shake(surgery: Surgery, neurons: set[NeuronId], soften: bool) -> None:
    for layer in sorted({layer for layer, _ in neurons}):
        surgery.renew(layer, sorted(neuron for at, neuron in neurons if at == layer))
        if soften:
            above = surgery.layers[layer + 1].weights
            above /= np.maximum(1, np.linalg.norm(above[:, 1:], axis=1, keepdims=True) / _SOFT_LENGTH)
