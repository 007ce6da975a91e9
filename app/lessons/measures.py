"""What a goal can speak of: measures of a run, and its settings. Layers, neurons and rows count from 0."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from pydantic import BaseModel

from app.arrays import Array
from app.constructions.gaps import gaps
from app.constructions.grouping import resonate
from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.measurement import Measurement
from app.experiment.results import Score
from app.experiment.run import Run
from app.experiment.trace import trace
from app.work import Work

_NEURON = ("layer", "neuron")
_POINT = ("x1", "...")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# These hold rows, weights or sections of their own, and not one value to compare.
_NOT_SETTINGS = {"version", "learn", "test", "scaling", "weights", "start_weights", "recipe", "progress"}


@dataclass(frozen=True)
class NamedSetting:
    label: str
    choices: dict[str, str]


def _settings_in(model: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, NamedSetting]]:
    for name, field in model.model_fields.items():
        if name in _NOT_SETTINGS:
            continue
        if isinstance(field.default, BaseModel):
            yield from _settings_in(type(field.default), f"{prefix}{name}.")
        else:
            extra: Any = field.json_schema_extra or {}
            yield prefix + name, NamedSetting(field.title or name, extra.get("choices", {}))


SETTINGS = dict(_settings_in(Experiment))


def setting_of(experiment: Experiment, name: str) -> Any:
    value: Any = reduce(getattr, name.split("."), experiment)
    return list(value) if isinstance(value, tuple) else value


class Facts:
    """One run as it stands, with its measurement."""

    def __init__(self, run: Run, measurement: Measurement) -> None:
        self.run, self.measurement = run, measurement
        self.layers = run.shape.layers(run.weights)

    def measure(self, name: str, arguments: tuple[float, ...]) -> Work[float | None]:
        """None where there is no such neuron, row or score."""
        measure = MEASURES[name]
        try:
            value = measure.read(self, *(arguments if measure.arguments == _POINT else map(int, arguments)))
            if isinstance(value, Generator):
                value = yield from value
        except IndexError, InputError:
            return None
        return float(value) if value is not None and np.isfinite(value) else None

    def label(self, name: str, arguments: tuple[float, ...]) -> str:
        measure = MEASURES[name]
        named: dict[str, Any] = dict(zip(measure.arguments, map(int, arguments), strict=False))
        if "neuron" in named:
            named["neuron"] = self._neuron_name(named["layer"], named["neuron"])
        if "index" in named:
            named["index"] = str(named["index"]).translate(_SUBSCRIPTS)
        return measure.label.format(point=", ".join(f"{value:g}" for value in arguments), **named)

    def usefulness(self, layer: int, neuron: int, figure: str) -> float:
        sizes = self.run.shape.sizes[1:]
        index = sum(sizes[:layer]) + range(sizes[layer])[neuron]
        return float(getattr(self.measurement.usefulness, figure)[index])

    def _neuron_name(self, layer: int, neuron: int) -> str:
        depth = len(self.layers) - 1
        if layer >= depth:
            return "the output" if len(self.layers[-1]) == 1 else f"output {neuron + 1}"
        return f"neuron {neuron + 1}" if depth == 1 else f"neuron {layer + 1}.{neuron + 1}"


@dataclass(frozen=True)
class Measure:
    label: str
    read: Callable[..., Any]  # Takes the facts and the arguments, and gives a number or work that does.
    arguments: tuple[str, ...] = ()
    share: bool = False

    def accepts(self, given: tuple[float, ...]) -> bool:
        if self.arguments == _POINT:
            return bool(given)
        return len(given) == len(self.arguments) and all(value >= 0 and value.is_integer() for value in given)

    def usage(self, name: str) -> str:
        return f"{name}({', '.join(self.arguments)})" if self.arguments else name


def _score(rows: str, figure: str) -> Callable[[Facts], Work[float | None]]:
    def read(facts: Facts) -> Work[float | None]:
        score: Score | None = (
            (yield from facts.run.knear()) if rows == "knear" else getattr(facts.measurement, rows)
        )
        return getattr(score, figure, None)

    return read


def _usefulness(figure: str) -> Callable[[Facts, int, int], float]:
    return lambda facts, layer, neuron: facts.usefulness(layer, neuron, figure)


def _traced(figure: str) -> Callable[[Facts, int, int, int], float]:
    return lambda facts, layer, neuron, row: getattr(trace(facts.run.snapshot(), row), figure)[layer][neuron]


def _outputs_at(facts: Facts, point: tuple[float, ...]) -> Work[Array]:
    if len(point) != facts.run.experiment.data.width:
        raise InputError("the point has another number of inputs than the data")
    return (yield from facts.run.predict([list(point)])).ravel()


def _output(facts: Facts, *point: float) -> Work[float]:
    return float((yield from _outputs_at(facts, point)).max())


def _output_total(facts: Facts, *point: float) -> Work[float]:
    return float((yield from _outputs_at(facts, point)).sum())


def _importance(facts: Facts, layer: int, neuron: int) -> Work[float]:
    return (yield from facts.run.importance())[layer][neuron]


def _gap_to(ideal: str) -> Callable[[Facts], Work[float | None]]:
    def read(facts: Facts) -> Work[float | None]:
        return (yield from gaps(facts.run)).largest.get(ideal)

    return read


def _boxes(facts: Facts) -> Work[float]:
    return (yield from resonate(facts.run.experiment)).boxes


def _mixed_boxes(facts: Facts) -> Work[float]:
    experiment = facts.run.experiment
    boxes = (yield from resonate(experiment)).box
    assert experiment.data.learn
    classes_in = Counter(box for box, _ in set(zip(boxes, experiment.data.learn.y, strict=False)))
    return sum(count > 1 for count in classes_in.values())


def _hidden_useless(facts: Facts) -> float:
    return float(facts.measurement.usefulness.useless[: -len(facts.layers[-1])].sum())


def _spread(facts: Facts, layer: int) -> float:
    return float(np.ptp(facts.layers[layer], axis=0).max())


MEASURES: dict[str, Measure] = {
    "learn_miss": Measure("Training % wrong", _score("learn", "miss"), share=True),
    "test_miss": Measure("Test % wrong", _score("test", "miss"), share=True),
    "knear_miss": Measure("Baseline % wrong", _score("knear", "miss"), share=True),
    "learn_error": Measure("Training error", _score("learn", "error")),
    "test_error": Measure("Test error", _score("test", "error")),
    "knear_error": Measure("Baseline error", _score("knear", "error")),
    "refused": Measure("Test % refused", _score("test", "refused"), share=True),
    "epoch": Measure("Epoch", lambda facts: facts.run.epoch),
    "iteration": Measure("Updates", lambda facts: facts.run.iteration),
    "learn_count": Measure("Training points", lambda facts: len(facts.run.problem.all_learn)),
    "test_count": Measure("Test points", lambda facts: len(facts.run.problem.test)),
    "layers": Measure("Hidden layers", lambda facts: len(facts.layers) - 1),
    "neurons": Measure("Hidden neurons", lambda facts: sum(map(len, facts.layers[:-1]))),
    "useless": Measure("Useless hidden neurons", _hidden_useless),
    "zero_weights": Measure(
        "Weights at zero", lambda facts: sum((layer[:, 1:] == 0).sum() for layer in facts.layers)
    ),
    "boxes": Measure("Boxes", _boxes),
    "mixed_boxes": Measure("Boxes that mix classes", _mixed_boxes),
    "largest_error": Measure("Largest error", _gap_to("function")),
    "gap_min_max": Measure("Gap to min/max", _gap_to("min_max")),
    "gap_product": Measure("Gap to the product", _gap_to("product")),
    "gap_lukasiewicz": Measure("Gap to Łukasiewicz", _gap_to("lukasiewicz")),
    "output": Measure("Output at ({point})", _output, _POINT),
    "output_total": Measure("Sum of the outputs at ({point})", _output_total, _POINT),
    "weight": Measure(
        "w{index} of {neuron}",
        lambda facts, layer, neuron, index: facts.layers[layer][neuron, index],
        (*_NEURON, "index"),
    ),
    "norm": Measure(
        "|w| of {neuron}",
        lambda facts, layer, neuron: np.linalg.norm(facts.layers[layer][neuron, 1:]),
        _NEURON,
    ),
    "mean": Measure("Mean of {neuron}", _usefulness("mean"), _NEURON),
    "volatility": Measure("Volatility of {neuron}", _usefulness("volatility"), _NEURON),
    "importance": Measure("Importance of {neuron}", _importance, _NEURON),
    "spread": Measure("Largest difference between neurons", _spread, ("layer",)),
    "sum": Measure("Sum of {neuron}", _traced("sums"), (*_NEURON, "row")),
    "signal": Measure("Output of {neuron}", _traced("outputs"), (*_NEURON, "row")),
    "delta": Measure("δ of {neuron}", _traced("deltas"), (*_NEURON, "row")),
}
