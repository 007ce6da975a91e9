"""The `view` section of an experiment: how the page shows it. Training never reads it."""

from typing import Annotated, Literal

from pydantic import Field

from app.experiment.fields import Index, Model, Name, Number, setting
from app.experiment.recipes import Recipe

Speed = Annotated[float, Field(gt=0, le=1e6)] | Literal["auto", "max"]


class View(Model):
    speed: Speed = setting("auto", "Speed", "Epochs a second. Automatic starts slowly and speeds up.")
    palette: Literal["standard", "playground"] = setting(
        "standard",
        "Colours",
        "The colours of the first two classes.",
        {"standard": "Blue and red", "playground": "Orange and blue"},
    )
    show_test: bool = setting(True, "Test points", "Show the points that are kept out of training.")
    show_lines: bool = setting(True, "Neuron lines", "Show where each first-layer neuron's sum is zero.")
    show_biases: bool = setting(False, "Bias neurons", "Draw each bias as a weight from a neuron fixed at 1.")
    mark_misses: bool = setting(False, "Mark mistakes", "Ring the points that the network gets wrong.")
    hard_edges: bool = setting(False, "Hard edges", "Show only the decision, and not how sure it is.")
    log_time: bool = setting(True, "Stretch early epochs", "Use a logarithmic time axis.")
    diagnosis: bool = setting(True, "Advice", "Say in plain words when training goes wrong, and offer a fix.")
    axes: tuple[Index, Index] = setting((0, 1), "Axes", "The two columns, from 0, that the plot shows.")
    slice: list[Number] | None = setting(
        None, "Slice", "The value at which each column that is not shown is held. By default, its mean."
    )
    vigilance: float = setting(
        0.7,
        "Vigilance",
        "How alike points must be to share a box. Higher gives more, smaller boxes.",
        ge=0,
        le=1,
    )
    recipe: Recipe | None = setting(
        None, "Recipe", "The choices from which this experiment was built by hand."
    )
    tab: Name | None = setting(None, "Open tab", "The tab that is open beside the feature space.")
    hidden: list[Name] = setting([], "Hidden controls", "Controls and panels that are not shown, by name.")
