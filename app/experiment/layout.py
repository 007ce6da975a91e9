"""What it takes to compute a network's outputs from its weights, for the page and for exports."""

from typing import Literal

from pydantic import Field

from app.experiment.fields import Model


class Input(Model):
    """One input of the first layer: offset + gain * f(u), with u = stretch * (scaled column - centre).

    f is u itself (`plain`), u² (`square`), the product of two columns' u (`product`) or sin u (`sine`).
    """

    label: str
    kind: Literal["plain", "square", "product", "sine"]
    columns: list[int]
    centre: float = 0
    stretch: float = 1
    gain: float = 1
    offset: float = 0


class Layout(Model):
    sizes: list[int] = Field(description="[inputs, hidden..., outputs].")
    activations: list[str] = Field(description="One for each layer, the output included.")
    inputs: list[Input]
    column_means: list[float] = Field(description="Over the learn rows, in the user's units.")
    updates_per_epoch: int
