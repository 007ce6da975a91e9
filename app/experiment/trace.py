"""One update on one row, with every number along the way. The real trainer makes it."""

from dataclasses import replace

import numpy as np

from app.arrays import Array
from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.results import Trace
from app.experiment.run import Run
from app.nn.activations import ACTIVATIONS
from app.nn.trainer import Trainer
from app.work import finish


def trace(experiment: Experiment, example: int) -> Trace:
    run = Run(experiment)
    problem, shape, position = run.problem, run.shape, run.trainer.position
    if not 0 <= example < len(problem.all_learn):
        raise InputError(
            f"example: there is no learn row {example} among {len(problem.all_learn)}, counted from 0"
        )
    if problem.recipe.optimizer == "genetic":
        raise InputError("training.optimizer: evolution uses no gradients, so there is no update to trace")
    row, before = problem.all_learn[example : example + 1], run.trainer.state.copy()
    trainer = Trainer(shape, row, replace(problem.recipe, shuffle=False), run.trainer.state, position)
    finish(trainer.advance(1))
    network = trainer.differentiator.pass_for(1)
    if trainer.undo_divergence() is not None or not np.isfinite(np.square(network.all_outputs)).all():
        raise InputError(
            "training.learning_rate: this update overflows. Lower the rate, or reset the weights"
        )
    run.trainer.position = position._replace(iteration=position.iteration + 1, steps=position.steps + 1)

    # A loss in which the output's slope cancels out has not computed it.
    ACTIVATIONS[shape.output].slope(network.sums[-1], network.outputs[-1], network.slopes[-1])
    inputs, targets = row.columns()
    errors, loss = (targets - network.outputs[-1])[:, 0], problem.judge.loss
    fed = [inputs, *network.passed_on[:-1]]
    free = shape.layers(problem.recipe.free.astype(float))
    return Trace(
        inputs=inputs[1:, 0].tolist(),
        targets=targets[:, 0].tolist(),
        sums=_listed(network.sums),
        outputs=_listed(network.outputs),
        slopes=_listed(network.slopes),
        errors=errors.tolist(),
        mse=np.mean(errors**2),
        loss=float(loss.mean(loss.total(network.sums[-1], network.outputs[-1], targets), 1, len(errors))),
        deltas=_listed(network.deltas),
        gradients=[
            (delta * below.T * mask).tolist()
            for delta, below, mask in zip(network.deltas, fed, free, strict=True)
        ],
        carried=shape.nested(problem.recipe.momentum * before[1])
        if problem.recipe.optimizer == "sgd"
        else None,
        weights_before=shape.nested(before[0]),
        weights=shape.nested(run.weights),
        experiment=run.snapshot(),
    )


def _listed(layers: list[Array]) -> list[list[float]]:
    return [layer[:, 0].tolist() for layer in layers]
