"""Train for so many epochs and report: what the API and the command do."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from app.errors import InputError
from app.experiment.diagnosis import Doctor
from app.experiment.document import Experiment
from app.experiment.measurement import Measurement
from app.experiment.results import NeuronReport, Report, Stopped
from app.experiment.run import Run
from app.experiment.training import Until
from app.work import Work, within

# The doctor gets a look each time that the epochs have grown by this factor.
_LOOK_GROWTH = 1.5


def train_and_report(
    experiment: Experiment,
    epochs: int,
    until: Until | None = None,
    out_of_time: Callable[[], bool] = lambda: False,
    on_epoch: Callable[[int], object] | None = None,
) -> Work[Report]:
    """`on_epoch` is told now and then how many of the epochs are done."""
    run, doctor = Run(experiment), Doctor()
    check_trainable(run, epochs, until)
    first = run.epoch
    stopped: Stopped | None = None

    def should_stop() -> bool:
        if on_epoch:
            on_epoch(run.epoch - first)
        return out_of_time()

    while stopped is None and (done := run.epoch - first) < epochs:
        doctor.observe(run, (yield from run.measure()))
        stretch = min(epochs - done, max(25, int(done * (_LOOK_GROWTH - 1))))
        stopped = yield from within(run.train(run.updates_for(stretch), until), should_stop, "time")
    return (yield from report(run, stopped or "epochs", doctor))


def check_trainable(run: Run, epochs: int, until: Until | None) -> None:
    if epochs and not len(run.problem.learn):
        raise InputError("data.learn: there are no rows to learn from")
    for name, target in until or Until():
        if target is not None and name.startswith("test") and not len(run.problem.test):
            raise InputError(f"until.{name}: there are no test rows")
        if target is not None and name.endswith("miss") and not run.dataset.classes:
            raise InputError(f"until.{name}: regression has no misses. Use an error instead")


def report(run: Run, stopped: Stopped, doctor: Doctor) -> Work[Report]:
    measurement = yield from run.measure()
    return Report(
        experiment=run.snapshot(),
        epoch=run.epoch,
        iteration=run.iteration,
        stopped=stopped,
        learn=measurement.learn,
        test=measurement.test,
        knear=(yield from run.knear()),
        validation=measurement.validation,
        confusion=measurement.confusion,
        neurons=_neurons(run, measurement, (yield from run.importance())),
        shakes=list(run.shakes),
        advice=(yield from doctor.examine(run, measurement, stopped)),
    )


def _neurons(run: Run, measurement: Measurement, importance: list[list[float]]) -> list[list[NeuronReport]]:
    measured = iter(measurement.neurons.tolist())
    return [
        [
            NeuronReport(
                mean=mean,
                volatility=volatility,
                norm=np.linalg.norm(weights[neuron, 1:]),
                crosses=bool(crosses),
                useless=bool(useless),
                importance=importance[layer][neuron] if layer < len(importance) else None,
            )
            for neuron, (mean, volatility, _, useless, crosses) in enumerate(islice(measured, len(weights)))
        ]
        for layer, weights in enumerate(run.shape.layers(run.weights))
    ]
