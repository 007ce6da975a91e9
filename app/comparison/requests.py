"""What can be asked of a comparison or a search."""

from math import prod
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from app.errors import InputError, check_limit
from app.experiment.document import Experiment
from app.experiment.fields import Count, Model, setting
from app.experiment.network import Network
from app.experiment.training import Training, Until
from app.settings import settings

MOST_SEEDS = 64
_NOT_SETTINGS = {"weights", "start_weights", "until"}
VARIABLE = {"seed"} | {
    f"{section}.{name}"
    for section, model in (("network", Network), ("training", Training))
    for name in model.model_fields.keys() - _NOT_SETTINGS
}


class Contest(Model):
    experiment: Experiment = Experiment()
    epochs: Count = setting(300, "Epochs", "How long each network trains.")
    goal: float | None = setting(
        None,
        "Solved at",
        "The largest share wrong, or for numbers the largest Root MSE, that counts as solved. "
        "By default, a little more than the noise in the training points allows.",
        ge=0,
    )


class CompareRequest(Contest):
    vary: dict[str, list[Any]] = Field({}, description="Values by dotted name. Every combination is run.")
    until: Until | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name, values in self.vary.items():
            if name not in VARIABLE:
                raise InputError(f"vary.{name[:80]}: expected seed, or a setting of network or training")
            if not values:
                raise InputError(f"vary.{name}: expected at least one value")
        check_limit("vary.seed", len(self.vary.get("seed", [])), MOST_SEEDS, "seeds")
        check_limit("vary", prod(map(len, self.vary.values())), settings().max_compared_runs, "runs")
        return self


class SearchRequest(Contest):
    strategy: Literal["grid", "random", "evolution"] = setting(
        "grid",
        "Strategy",
        "Try every shape, try shapes at random, or keep changing the best shapes so far.",
        {"grid": "Every shape", "random": "At random", "evolution": "Evolution"},
    )
    max_layers: int = setting(2, "Most layers", "The most hidden layers that a shape may have.", ge=0)
    max_neurons: int = setting(6, "Most neurons", "The most neurons that a hidden layer may have.", ge=1)
    budget: int = setting(50, "Budget", "The most shapes to try.", ge=1)
    restarts: int = setting(
        8,
        "Tries per shape",
        "Each shape starts from this many seeds, and its best counts.",
        ge=1,
        le=MOST_SEEDS,
    )
    validation_share: float = setting(
        0.3,
        "Validation share",
        "The share of training points set aside to judge the shapes. The test points play no part.",
        gt=0,
        le=0.5,
    )

    @property
    def shape_count(self) -> int:
        return int(sum(self.max_neurons**depth for depth in range(self.max_layers + 1)))

    @model_validator(mode="after")
    def _check(self) -> Self:
        limits = settings()
        check_limit("max_layers", self.max_layers, limits.max_hidden_layers, "hidden layers")
        check_limit("max_neurons", self.max_neurons, limits.max_layer_neurons, "neurons in a layer")
        check_limit("budget", self.budget, limits.max_compared_runs, "shapes")
        if self.strategy == "grid" and self.shape_count > self.budget:
            raise InputError(
                f"budget: the grid has {self.shape_count:,} shapes, which is more than the limit of "
                f"{self.budget:,}. Allow fewer layers or neurons, raise the budget, or change the strategy"
            )
        return self
