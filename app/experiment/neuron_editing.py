"""Edits to single neurons and layers."""

import numpy as np

from app.arrays import Stream
from app.errors import InputError
from app.experiment.configuring import configure
from app.experiment.edits import EditNeuron, SetWeights
from app.experiment.refitting import is_untouched, operated
from app.experiment.run import Run
from app.nn.surgery import Surgery
from app.nn.usefulness import Usefulness
from app.work import Work

_FIRST_LAYER_NEURONS = 4
# A mean this small needs no bias to take it over.
_NEGLIGIBLE_MEAN = 1e-9


def set_weights(run: Run, edit: SetWeights) -> Run:
    _check_neuron(run, edit.layer, edit.neuron)
    surgery = _surgery(run)
    weights = surgery.layers[edit.layer].weights[edit.neuron]
    if len(edit.weights) != len(weights):
        raise InputError(f"weights: expected {len(weights)} numbers, bias first, got {len(edit.weights)}")
    weights[:] = [old if new is None else new for old, new in zip(weights, edit.weights, strict=True)]
    return operated(run.snapshot(), surgery, run.dataset)


def edit_neuron(run: Run, edit: EditNeuron) -> Work[Run]:
    action, layer, neuron = edit.action, edit.layer, edit.neuron
    if action in ("add", "add_layer", "remove_layer"):
        return _edit_layer(run, edit)
    surgery = _surgery(run)
    if action in ("prune_useless", "shake_useless"):
        _treat_useless(run, surgery, (yield from run.measure()).usefulness, prune=action == "prune_useless")
        return operated(run.snapshot(), surgery, run.dataset)

    _check_neuron(run, layer, neuron)
    if action in ("mute", "prune") and layer == len(surgery.layers) - 1:
        raise InputError(f"action: an output neuron gives the answer, so it cannot be {action}d")
    if action == "shake":
        surgery.shake(layer, [neuron])
    elif action in ("mute", "unmute"):
        surgery.layers[layer].muted[neuron] = action == "mute"
    elif action in ("freeze", "unfreeze"):
        surgery.layers[layer].frozen[neuron] = action == "freeze"
    elif run.shape.sizes[1 + layer] == 1:
        raise InputError("action: this is its layer's last neuron. Remove the layer instead")
    else:
        _prune(run, surgery, layer, [neuron], (yield from run.measure()).usefulness)
    return operated(run.snapshot(), surgery, run.dataset)


def _edit_layer(run: Run, edit: EditNeuron) -> Run:
    network = run.experiment.network
    hidden = list(network.hidden)
    if edit.action == "add_layer":
        return configure(run, {"network.hidden": [*hidden, hidden[-1] if hidden else _FIRST_LAYER_NEURONS]})
    if edit.layer >= len(hidden):
        raise InputError(f"layer: there is no hidden layer {edit.layer} among {len(hidden)}, counted from 0")
    if edit.action == "add":
        hidden[edit.layer] += 1
        return configure(run, {"network.hidden": hidden})
    surgery = _surgery(run)
    surgery.remove_layer(edit.layer)
    shorter = operated(run.snapshot(), surgery, run.dataset)
    return configure(shorter, {"network.weights": None}) if is_untouched(run) else shorter


def _treat_useless(run: Run, surgery: Surgery, usefulness: Usefulness, prune: bool) -> None:
    shape = run.shape
    useless = [each for each in shape.hidden_neurons if usefulness.useless[shape.neuron_index(each)]]
    if not useless:
        raise InputError("action: no hidden neuron is useless")
    for layer in sorted({layer for layer, _ in useless}):
        neurons = [neuron for at, neuron in useless if at == layer]
        if prune:
            _prune(run, surgery, layer, neurons[: shape.sizes[1 + layer] - 1], usefulness)  # One has to stay.
        else:
            surgery.renew(layer, neurons)


def _prune(run: Run, surgery: Surgery, layer: int, neurons: list[int], usefulness: Usefulness) -> None:
    means = usefulness.mean[[run.shape.neuron_index((layer, neuron)) for neuron in neurons]]
    handed_over = surgery.layers[layer + 1].weights[:, 1:][:, neurons] @ means
    if not run.experiment.network.bias and np.abs(handed_over).max() > _NEGLIGIBLE_MEAN:
        raise InputError(
            "action: pruning hands a neuron's mean output to the next biases, and biases are switched off. "
            "Switch them on, or mute the neuron"
        )
    surgery.prune(layer, neurons, means)


def _surgery(run: Run) -> Surgery:
    # The weights join the counters, so that shaking again gives another plane.
    fingerprint = int(np.bitwise_xor.reduce(run.weights.view(np.uint64)))
    start = run.problem.start(Stream.SURGERY, run.iteration, fingerprint, method="useful")
    return Surgery(run.shape, run.weights, set(run.experiment.network.frozen), run.problem.sample, start)


def _check_neuron(run: Run, layer: int, neuron: int) -> None:
    sizes = run.shape.sizes[1:]
    if layer >= len(sizes):
        raise InputError(f"layer: there is no layer {layer} among {len(sizes)}, counted from 0")
    if neuron >= sizes[layer]:
        raise InputError(f"neuron: there is no neuron {neuron} among {sizes[layer]}, counted from 0")
