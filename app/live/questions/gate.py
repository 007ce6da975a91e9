"""One neuron read as a logic gate, with its truth table. Its inputs are called A, B, C and so on."""

from string import ascii_uppercase

import numpy as np
from pydantic import Field

from app.arrays import Array
from app.errors import InputError
from app.experiment.fields import Index, Model
from app.experiment.run import Run
from app.live.moment import Moment
from app.nn.activations import ACTIVATIONS
from app.nn.examples import with_ones
from app.nn.gate_reading import MOST_INPUTS, corners, read_table
from app.nn.passes import Forward
from app.nn.shape import Shape
from app.work import Work

_ALWAYS_TABULATED, _MOST_TABULATED = 3, 6
# An output this close to the middle of its range, as a share of that range, is neither a yes nor a no.
_DOUBT = 0.2


class Params(Model):
    layer: Index
    neuron: Index


class Corner(Model):
    inputs: list[int] = Field(description="0 for an input's low level and 1 for its high one.")
    output: float
    on: bool


class GateReading(Params):
    words: str | None = Field(None, description="Null when no short sentence fits.")
    name: str | None = Field(None, description="AND, OR, NAND, NOR, NOT, XOR or XNOR.")
    is_soft: bool = Field(False, description="Whether some corner's output is neither clearly on nor off.")
    columns: list[int] = Field([], description="The inputs in the table. The others are held halfway.")
    levels: list[tuple[float, float]] = Field([], description="What false and true are, for each column.")
    table: list[Corner] = []


def answer(session: Moment, params: Params) -> Work[GateReading]:
    run, layer, neuron = session.run, params.layer, params.neuron
    sizes = run.shape.sizes
    if layer >= len(sizes) - 1 or neuron >= sizes[layer + 1]:
        raise InputError(f"neuron: the network {list(sizes)} has no neuron {neuron} in layer {layer}")
    is_output, inputs = layer == len(sizes) - 2, sizes[layer]
    if inputs > MOST_INPUTS or (is_output and not run.dataset.classes):
        return GateReading(layer=layer, neuron=neuron)
    low, high = _levels(run, layer)
    span = ACTIVATIONS[run.shape.activations[layer]].span or ((0, 1) if is_output else (0, 0))
    middle = sum(span) / 2
    yield

    outputs = _outputs(run, layer, low + corners(inputs) * (high - low))[neuron]
    gate = read_table(outputs > middle, ascii_uppercase[:inputs])
    is_soft = bool((np.abs(outputs - middle) < _DOUBT * (span[1] - span[0])).any())
    reading = GateReading(layer=layer, neuron=neuron, words=gate.words, name=gate.name, is_soft=is_soft)
    columns = list(range(inputs) if inputs <= _ALWAYS_TABULATED else gate.used)
    if not 0 < len(columns) <= _MOST_TABULATED:
        return reading
    yield

    rows = corners(len(columns))
    shares = np.full((len(rows), inputs), 0.5)
    shares[:, columns] = rows
    outputs = _outputs(run, layer, low + shares * (high - low))[neuron]
    table = [
        Corner(inputs=row, output=output, on=output > middle)
        for row, output in zip(rows.tolist(), outputs.tolist(), strict=True)
    ]
    levels = [(float(low[column]), float(high[column])) for column in columns]
    return reading.model_copy(update={"columns": columns, "levels": levels, "table": table})


def _levels(run: Run, layer: int) -> Array:
    """[2, inputs]: the ends of each input's range, or of the values it takes where it has no range."""
    if layer == 0:
        return run.problem.neuron_facts.input_box[:, 1:]
    shape, sample = run.shape, run.problem.sample
    if span := ACTIVATIONS[shape.activations[layer - 1]].span:
        levels = np.array(span, dtype=float)[:, None].repeat(shape.sizes[layer], axis=1)
        levels[:, [neuron for at, neuron in shape.muted if at == layer - 1]] = 0
        return levels
    network = Forward(shape, run.weights, len(sample))
    network.forward(sample.T)
    values = network.outputs[layer - 1]
    return np.array([values.min(axis=1), values.max(axis=1)])


def _outputs(run: Run, layer: int, rows: Array) -> Array:
    """[neurons, rows] of one layer on its own."""
    shape = run.shape
    muted = frozenset((0, neuron) for at, neuron in shape.muted if at == layer)
    alone = Shape(shape.sizes[layer : layer + 2], shape.activations[layer : layer + 1], muted)
    network = Forward(alone, shape.layers(run.weights)[layer].ravel(), len(rows))
    network.forward(with_ones(rows).T)
    return network.outputs[0]
