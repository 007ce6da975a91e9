"""The trained network as ONNX, in float64 so that it gives the trainer's own outputs."""

import json
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, helper, numpy_helper

from app.exchange.blueprint import Blueprint
from app.experiment.layout import Input
from app.nn.activations import LEAK

# Old enough for the runtimes that people have installed.
_OPSET, _IR_VERSION = 17, 8
_OPERATORS = {
    "sigmoid": "Sigmoid",
    "tanh": "Tanh",
    "relu": "Relu",
    "linear": "Identity",
    "sine": "Sin",
    "softmax": "Softmax",
}


class _Graph:
    """Each method adds a node or a constant, and returns the name of its value."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, name: str, value: ArrayLike, dtype: type = np.float64) -> str:
        name = f"{name}_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value, dtype=dtype), name))
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, list(inputs), [name], name, **attributes))
        return name

    def affine(self, x: str, factor: ArrayLike, shift: ArrayLike) -> str:
        return self.node(
            "Add", self.node("Mul", x, self.constant("factor", factor)), self.constant("shift", shift)
        )

    def columns(self, x: str, columns: list[int]) -> str:
        return self.node("Gather", x, self.constant("columns", columns, np.int64), axis=1)

    def derived(self, x: str, one: Input) -> str:
        first, last = (
            self.affine(self.columns(x, [column]), one.stretch, -one.stretch * one.centre)
            for column in (one.columns[0], one.columns[-1])
        )
        value = self.node("Sin", first) if one.kind == "sine" else self.node("Mul", first, last)
        return self.affine(value, one.gain, one.offset)

    def activate(self, sums: str, name: str) -> str:
        if name == "leaky_relu":  # ONNX's own LeakyRelu keeps its slope in float32.
            return self.node("Max", sums, self.node("Mul", sums, self.constant("leak", LEAK)))
        return self.node(_OPERATORS[name], sums)


def write_onnx(network: Blueprint) -> bytes:
    graph, x = _Graph(), "input"
    if scale := network.scale:
        x = graph.affine(graph.node("Sub", x, graph.constant("low", scale.low)), scale.factor, scale.lift)
    if network.inputs:
        parts = [
            graph.columns(x, one.columns) if one.kind == "plain" else graph.derived(x, one)
            for one in network.inputs
        ]
        x = graph.node("Concat", *parts, axis=1)
    for layer in network.layers:
        weights, biases = graph.constant("weights", layer.weights), graph.constant("biases", layer.biases)
        x = graph.activate(graph.node("Gemm", x, weights, biases, transB=1), layer.activation)
    if network.target_range:
        low, high = network.target_range
        graph.affine(x, high - low, low)
    graph.nodes[-1].output[0] = "output"
    given = helper.make_tensor_value_info("input", TensorProto.DOUBLE, ["rows", len(network.feature_names)])
    made = helper.make_tensor_value_info("output", TensorProto.DOUBLE, ["rows", network.sizes[-1]])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "network", [given], [made], graph.constants),
        producer_name="Neuroplane",
        opset_imports=[helper.make_opsetid("", _OPSET)],
        ir_version=_IR_VERSION,
    )
    names = {"features": network.feature_names, "target": network.target_name, "classes": network.class_names}
    helper.set_model_props(model, {key: json.dumps(value) for key, value in names.items()})
    return bytes(model.SerializeToString())
