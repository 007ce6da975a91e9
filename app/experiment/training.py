"""The `training` and `scoring` sections of an experiment: how it learns, and how it is judged."""

from typing import Any, Literal, Self

from pydantic import ModelWrapValidatorHandler, model_validator

from app.experiment.fields import Count, Model, setting

OptimizerName = Literal["sgd", "adam", "rprop", "genetic", "perceptron"]
LossName = Literal["mse", "rmse", "arctan", "cross_entropy", "exponential", "kl"]
MeasureName = Literal["rmse", "mse", "arctan", "loss"]

DEFAULT_RATES: dict[str, float] = {"sgd": 0.3, "adam": 0.05, "rprop": 0.1, "genetic": 0.5, "perceptron": 0.1}


class Until(Model):
    """Targets. Training stops once all that are set are met."""

    learn_error: float | None = setting(None, "Stop at training error", "Stop when it is this low.", ge=0)
    test_error: float | None = setting(None, "Stop at test error", "Stop when it is this low.", ge=0)
    learn_miss: float | None = setting(
        None, "Stop at training % wrong", "Stop when no more than this share is wrong.", ge=0, le=1
    )
    test_miss: float | None = setting(
        None, "Stop at test % wrong", "Stop when no more than this share is wrong.", ge=0, le=1
    )


class Training(Model):
    optimizer: OptimizerName = setting(
        "adam",
        "Method",
        "How the weights are improved after the network has seen some points.",
        {
            "sgd": "Gradient descent",
            "adam": "Adam",
            "rprop": "Rprop",
            "genetic": "Evolution",
            "perceptron": "Perceptron rule",
        },
    )
    learning_rate: float = setting(
        DEFAULT_RATES["adam"],
        "Learning rate",
        "How big each step is. Each method has its own default. For evolution it is the size of a mutation.",
        ge=0,
        le=1000,
    )
    momentum: float = setting(
        0.9, "Momentum", "The share of its last step that gradient descent carries on.", ge=0, lt=1
    )
    batch_size: int | None = setting(
        32,
        "Batch size",
        "Points seen before each update: 1 is stochastic, and none is all of them. "
        "Rprop and evolution always take all, and the perceptron rule takes one.",
        ge=1,
        le=1_000_000,
    )
    shuffle: bool = setting(True, "Shuffle", "Go through the points in a new order each epoch.")
    loss: LossName = setting(
        "mse",
        "Loss",
        "The penalty for a wrong output, which training makes small.",
        {
            "mse": "Squared error",
            "rmse": "Root of squared error",
            "arctan": "Arctan",
            "cross_entropy": "Cross-entropy",
            "exponential": "Exponential",
            "kl": "Kullback-Leibler",
        },
    )
    l1: float = setting(0.0, "L1", "Pulls weights to exactly zero, so that few stay in use.", ge=0, le=1000)
    l2: float = setting(0.0, "L2", "Keeps weights small, so that the boundary stays smooth.", ge=0, le=1000)
    population: int = setting(32, "Population", "How many networks evolution breeds from.", ge=4, le=128)
    revive: bool = setting(
        False, "Revive neurons", "Shake useless neurons and stuck networks, and go back if it does not pay."
    )
    stop_epoch: Count | None = setting(None, "Stop at epoch", "Pause on reaching this epoch.")
    until: Until = setting(Until(), "Stop at a target", "Pause once the errors are low enough.")
    early_stopping: bool = setting(
        False,
        "Stop early",
        "Set some training points aside, and go back to the best weights once their error stops falling.",
    )
    validation_share: float = setting(
        0.2, "Validation share", "The share of training points that stopping early sets aside.", gt=0, le=0.5
    )
    patience: int = setting(
        100, "Patience", "Epochs without a better validation error before stopping early.", ge=1, le=1_000_000
    )

    @model_validator(mode="wrap")
    @classmethod
    def _default_rate(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(given, dict) or given.get("learning_rate") is not None:
            return validate(given)
        rate = DEFAULT_RATES.get(str(given.get("optimizer")), DEFAULT_RATES["adam"])
        training = validate({**given, "learning_rate": rate})
        training.model_fields_set.discard("learning_rate")  # Comparisons ask whether the user chose it.
        return training


class Scoring(Model):
    error: MeasureName = setting(
        "rmse",
        "Show error as",
        "How the gaps between outputs and targets are summed up in one figure.",
        {"rmse": "Root MSE", "mse": "MSE", "arctan": "Arctan", "loss": "The loss"},
    )
    refusal: bool = setting(
        False, "Refusal band", "Decline to decide when the output is between 0.3 and 0.7, and count it apart."
    )
