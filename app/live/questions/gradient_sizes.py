"""How hard the loss pulls on each layer's weights. Where it fades towards the inputs, gradients vanish."""

import numpy as np
from pydantic import Field

from app.experiment.fields import LARGEST, Model
from app.live.moment import Moment
from app.work import Work


class Params(Model):
    pass


class GradientSizes(Model):
    sizes: list[float] = Field(description="For each layer, the root mean square of ∂loss/∂w over all rows.")


def answer(session: Moment, params: Params) -> Work[GradientSizes]:
    run = session.run
    gradient = np.fmin(np.abs((yield from run.gradient())), LARGEST)  # fmin also replaces NaN.
    first = 0 if run.experiment.network.bias else 1
    return GradientSizes(
        sizes=[np.sqrt(np.mean(layer[:, first:] ** 2)) for layer in run.shape.layers(gradient)]
    )
