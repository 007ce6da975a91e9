"""The words of each diagnosis, and its remedy as socket messages."""

from typing import Any

from app.experiment.results import Advice
from app.experiment.run import Run
from app.experiment.training import DEFAULT_RATES
from app.settings import settings

_RESET = {"type": "reset"}


def diverged(run: Run) -> Advice:
    training = run.experiment.training
    rate = _round(min(training.learning_rate, DEFAULT_RATES[training.optimizer]) / 10)
    return Advice(
        kind="diverged",
        text="Training diverged: each step overshot by more than the last, and the weights grew without end. "
        f"A learning rate of {training.learning_rate:g} is too high here. The last finite weights are kept.",
        remedy_label=f"Start again at rate {rate:g}",
        remedy=[_configure({"training.learning_rate": rate}), _RESET],
    )


def rate_too_high(rate: float, restart: bool) -> Advice:
    rate = _round(rate)
    return Advice(
        kind="rate_too_high",
        text="The learning rate is too high: the steps jump over the best weights and never settle on them.",
        remedy_label=f"Start again at rate {rate:g}" if restart else f"Lower it to {rate:g}",
        remedy=[_configure({"training.learning_rate": rate})] + [_RESET] * restart,
    )


def rate_too_low(rate: float) -> Advice:
    rate = _round(rate)
    return Advice(
        kind="rate_too_low",
        text="The learning rate is too low: the steps lead the right way, but they are tiny.",
        remedy_label=f"Raise it to {rate:g}",
        remedy=[_configure({"training.learning_rate": rate})],
    )


def symmetric() -> Advice:
    return Advice(
        kind="symmetric",
        text="The hidden neurons started out the same, so they get the same updates and stay the same. "
        "Together they can do no more than one.",
        remedy_label="Start from different weights",
        remedy=[_configure({"network.init": "useful"})],
    )


def collapsed(run: Run) -> Advice:
    training = run.experiment.training
    weaker = {"training.l1": _round(training.l1 / 1000), "training.l2": _round(training.l2 / 1000)}
    return Advice(
        kind="collapsed",
        text="The network has collapsed to a constant: the L1 or L2 penalty shrinks its weights faster than "
        "it can learn.",
        remedy_label="Weaken the penalty and start again",
        remedy=[_configure(weaker), _RESET],
    )


def needs_hidden_layer(run: Run) -> Advice:
    network, changes = run.experiment.network, dict[str, Any]({"network.activation": "sigmoid"})
    if network.hidden:
        text = "Linear layers add up to a single straight neuron, and no straight fit suits this data."
    else:
        text = "Without a hidden layer the network can only be straight, and no straight fit suits this data."
        changes["network.hidden"] = [4]
    if run.experiment.training.optimizer == "perceptron":
        changes["training.optimizer"] = "adam"
    return Advice(
        kind="needs_hidden_layer",
        text=text,
        remedy_label="Use sigmoid neurons" if network.hidden else "Add a hidden layer",
        remedy=[_configure({**changes, "network.weights": None})],
    )


def dead_neurons(count: int) -> Advice:
    subject = "One hidden neuron gives" if count == 1 else f"{count} hidden neurons give"
    return Advice(
        kind="dead_neurons",
        text=f"{subject} nearly the same output for every point, which teaches the next layer nothing.",
        remedy_label="Shake it" if count == 1 else "Shake them",
        remedy=[{"type": "neuron", "action": "shake_useless"}],
    )


def stuck(run: Run) -> Advice:
    network, text = run.experiment.network, "The error has stopped falling, though the data allows better. "
    if not network.bias:
        text += "Without biases, every line has to pass through the origin."
        label, remedy = "Switch biases on", _configure({"network.bias": True})
    elif network.hidden and not run.experiment.training.revive:
        text += "The network is in a local minimum, or has too few neurons."
        label, remedy = "Revive its neurons", _configure({"training.revive": True})
    elif network.hidden:
        text += "Shaking has not helped, so the network probably has too few neurons."
        wider = [min(2 * neurons, settings().max_layer_neurons) for neurons in network.hidden]
        label, remedy = "Double the neurons", _configure({"network.hidden": wider})
    else:
        text += "The network is in a local minimum."
        label, remedy = "Try new weights", _configure({"seed": (run.experiment.seed + 1) % 2**53})
    return Advice(kind="stuck", text=text, remedy_label=label, remedy=[remedy])


def overfitting() -> Advice:
    return Advice(
        kind="overfitting",
        text="The network is learning its training points by heart, noise and all: it does far "
        "better on them than on the test points.",
        remedy_label="Start again and stop early",
        remedy=[_configure({"training.early_stopping": True}), _RESET],
    )


def converged() -> Advice:
    return Advice(
        kind="converged",
        text="The network has learned what this data can teach. More training will change little.",
        remedy_label="Stop here",
        remedy=[{"type": "pause"}],
    )


def _configure(changes: dict[str, Any]) -> dict[str, Any]:
    return {"type": "configure", "changes": changes}


def _round(value: float) -> float:
    return float(f"{value:.1g}")
