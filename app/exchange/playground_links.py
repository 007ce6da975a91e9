"""TensorFlow Playground's links, as ordinary experiments that behave as that tool does."""

import zlib
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, field_validator
from pydantic.alias_generators import to_camel

from app.errors import InputError
from app.experiment.data import Data
from app.experiment.document import Experiment
from app.experiment.network import DerivedName, Network
from app.experiment.training import Scoring, Training
from app.experiment.view import View

_PRESETS = {
    "circle": "playground_circle",
    "xor": "playground_xor",
    "gauss": "playground_gauss",
    "spiral": "playground_spiral",
    "reg-plane": "playground_plane",
    "reg-gauss": "playground_hills",
}
_COLUMNS = ("x", "y")
_DERIVED: dict[str, DerivedName] = {
    "xSquared": "x1_squared",
    "ySquared": "x2_squared",
    "xTimesY": "x1_times_x2",
    "sinX": "sin_x1",
    "sinY": "sin_x2",
}
# What `KEY_hide=true` hides here. Our list of data sets also chooses the task, so `problem` has no control.
_CONTROLS: dict[str, list[str]] = {
    "playButton": ["train"],
    "stepButton": ["step"],
    "resetButton": ["reset"],
    "dataset": ["data.preset"],
    "noise": ["data.noise"],
    "percTrainData": ["data.test_share"],
    "numHiddenLayers": ["network.hidden"],
    "activation": ["network.activation"],
    "learningRate": ["training.learning_rate"],
    "batchSize": ["training.batch_size"],
    "regularization": ["training.l1", "training.l2"],
    "regularizationRate": ["training.l1", "training.l2"],
    "showTestData": ["view.show_test"],
    "discretize": ["view.hard_edges"],
    **{key: [f"network.ignored.{column}"] for column, key in enumerate(_COLUMNS)},
    **{key: [f"network.derived.{name}"] for key, name in _DERIVED.items()},
}


class _State(BaseModel):
    """The link's keys, in camel case there, with that tool's defaults."""

    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)

    problem: Literal["classification", "regression"] = "classification"
    dataset: Literal["circle", "xor", "gauss", "spiral"] = "circle"
    reg_dataset: Literal["reg-plane", "reg-gauss"] = "reg-plane"
    network_shape: list[PositiveInt] = [4, 2]
    activation: Literal["tanh", "relu", "sigmoid", "linear"] = "tanh"
    learning_rate: float = 0.03
    batch_size: PositiveInt = 10
    regularization: Literal["none", "L1", "L2"] = "none"
    regularization_rate: float = 0
    noise: float = Field(0, ge=0, le=100)
    perc_train_data: float = Field(50, ge=5, le=100)
    seed: str = "0"
    show_test_data: bool = False
    discretize: bool = False
    init_zero: bool = False

    @field_validator("network_shape", mode="before")
    @classmethod
    def _split(cls, shape: str) -> list[str]:
        return shape.split(",") if shape else []


def playground_experiment(pairs: dict[str, str], is_their_address: bool) -> Experiment:
    known = {"hideText", *_CONTROLS, *(field.alias for field in _State.model_fields.values())}
    if not is_their_address and not known & {key.removesuffix("_hide") for key in pairs}:
        raise InputError(
            "link: it holds no experiment, neither from Neuroplane nor from TensorFlow Playground"
        )
    given: dict[str, Any] = {key: value for key, value in pairs.items() if value or key == "networkShape"}
    state = _State.model_validate(given)
    regresses = state.problem == "regression"
    seed = zlib.crc32(state.seed.encode(errors="replace")) % 10_000  # Short enough to read and type.
    return Experiment(
        seed=seed,
        data=Data(
            task=state.problem,
            preset=_PRESETS[state.reg_dataset if regresses else state.dataset],
            count=1200 if regresses else 500,
            noise=state.noise / 100,
            test_share=(100 - state.perc_train_data) / 100,
            seed=seed,
            scale=False,
        ),
        network=Network(
            hidden=state.network_shape,
            activation=state.activation,
            output="linear" if regresses else "tanh",
            init="zeros" if state.init_zero else "uniform",
            init_bias=0 if state.init_zero else 0.1,
            derived=[name for key, name in _DERIVED.items() if given.get(key, "false") != "false"],
            ignored=[column for column, key in enumerate(_COLUMNS) if given.get(key) == "false"],
        ),
        training=Training(
            optimizer="sgd",
            learning_rate=state.learning_rate,
            momentum=0,
            batch_size=state.batch_size,
            loss="mse",
            l1=state.regularization_rate if state.regularization == "L1" else 0,
            l2=state.regularization_rate if state.regularization == "L2" else 0,
        ),
        scoring=Scoring(error="loss"),
        view=View(
            speed=60,
            palette="playground",
            show_test=state.show_test_data,
            hard_edges=state.discretize,
            hidden=sorted(
                {
                    name
                    for key, names in _CONTROLS.items()
                    if given.get(f"{key}_hide") == "true"
                    for name in names
                }
            ),
        ),
    )
