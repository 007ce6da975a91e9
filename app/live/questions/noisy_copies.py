"""Noisy copies of a drawn character, to add to the learn rows."""

from typing import Annotated

import numpy as np
from pydantic import Field

from app.constructions.characters import noisy_copies
from app.errors import InputError
from app.experiment.fields import Model
from app.experiment.recipes import Smudging
from app.live.moment import Moment
from app.work import Work


class Params(Smudging):
    pixels: list[Annotated[float, Field(ge=0, le=1)]]


class Copies(Model):
    copies: list[list[float]]


def answer(session: Moment, params: Params) -> Work[Copies]:
    width = session.run.experiment.data.width
    if len(params.pixels) != width:
        raise InputError(f"pixels: expected {width} values, got {len(params.pixels)}")
    yield
    generator = np.random.default_rng(params.seed)
    return Copies(copies=noisy_copies([params.pixels], params.copies, params.noise, generator).tolist())
