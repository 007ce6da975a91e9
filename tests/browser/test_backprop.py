"""The Backprop tab. Every formula that it writes out is worked through here, as a student would."""

import itertools
import json
import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from app.errors import InputError
from app.experiment.document import Experiment
from app.experiment.run import Run
from app.experiment.trace import trace
from app.work import finish
from tests.support.diagram import XOR, Diagram
from tests.support.waiting import wait_until

_STEPS = """async (cases) => {
  const { Walk } = await import("./static/views/backprop/walk.js");
  return JSON.stringify(JSON.parse(cases).map((given) =>
    new Walk(...given).stages.flatMap(({ steps }) => steps.map(({ make }) => make()))
      .map(({ title, formula, value }) => [title, formula[1], value])));
}"""
_FUNCTIONS = vars(math) | {"ln": math.log, "shrink": lambda w, by: math.copysign(max(abs(w) - by, 0), w)}
_SIGNS = {"−": "-", "×": "*", "²": "**2", "^": "**", "√": "sqrt", "½": "0.5"}


def work_out(numbers):
    return eval(numbers.translate(str.maketrans(_SIGNS)), _FUNCTIONS)


def set_ups():
    for preset, output, loss in itertools.product(
        ["xor", "three_classes", "plane"],
        ["sigmoid", "softmax", "tanh", "linear"],
        ["mse", "rmse", "arctan", "cross_entropy", "kl", "exponential"],
    ):
        yield preset, {"output": output}, {"loss": loss}
    for activation in ["tanh", "relu", "leaky_relu", "linear", "sine"]:
        yield "xor", {"activation": activation, "hidden": [3, 2], "muted": [[0, 1]], "frozen": [[1, 0]]}, {}
    for optimizer, penalty in itertools.product(
        ["sgd", "adam", "rprop"], [{}, {"l1": 0.1}, {"l1": 0.01, "l2": 0.2}]
    ):
        yield "xor", {}, {"optimizer": optimizer, **penalty}
    yield "xor", {"bias": False}, {"optimizer": "sgd", "momentum": 0}
    for output in ["sigmoid", "tanh", "linear", "softmax"]:
        yield "three_classes", {"hidden": [], "output": output}, {"optimizer": "perceptron", "l2": 0.1}


def test_every_written_formula_works_out_to_the_trainers_number(page):
    names, cases = [], []
    for preset, network, training in set_ups():
        given = {
            "data": {"preset": preset, "count": 12},
            "network": {"hidden": [2], "init": "xavier"} | network,
        }
        try:
            run = Run(Experiment.model_validate(given | {"training": training}))
        except InputError:
            continue  # A pairing that makes no sense.
        finish(run.train(3))
        before = run.snapshot()
        names.append((preset, network, training))
        parts = (trace(before, 1), run.layout, before.progress)
        cases.append(f"[{','.join(part.model_dump_json() for part in parts)}]")
    page.goto("/")
    walks = json.loads(page.evaluate(_STEPS, f"[{','.join(cases)}]"))
    assert len(walks) > 70
    for name, steps in zip(names, walks, strict=True):
        assert sum(bool(numbers) for _, numbers, _ in steps) > len(steps) / 2
        for title, numbers, value in steps:
            if numbers:
                assert work_out(numbers) == pytest.approx(value, rel=2e-3, abs=5e-6), (name, title, numbers)


def walk_through(diagram):
    """Presses Next to the end, and returns each step's value by its title."""
    position, values = diagram.tab.get_by_text(re.compile(r"^\d+ of \d+$")), {}
    expect(position).to_have_text(re.compile("^1 of"))
    for step in range(int(position.inner_text().split()[-1])):
        expect(position).to_have_text(re.compile(f"^{step + 1} of"))
        title = diagram.tab.get_by_role("heading").inner_text()
        values[title] = work_out(diagram.tab.get_by_test_id("step-value").inner_text())
        diagram.tab.get_by_role("button", name="Back").press("ArrowRight")
    return values


REFERENCE = {
    "Output of neuron 1": (0.610639, 0.619393),
    "Output of neuron 2": (0.685680, 0.674500),
    "Value of the output": (0.340491, 0.369327),
    "Delta of the output": (0.148097, 0.146899),
    "Delta of neuron 1": (0.052817, 0.054138),
    "Delta of neuron 2": (-0.073412, -0.071886),
    "New weight from x₁ to neuron 1": (0.486972, 0.535961),
    "New weight from x₁ to neuron 2": (0.728611, 0.662874),
    "New weight from neuron 1 to the output": (1.563304, 1.645987),
    "New weight from neuron 2 to the output": (-2.228917, -2.138233),
}


def test_the_reference_step_is_one_click_away_and_right_for_two_updates(page):
    diagram = Diagram(page, XOR, "Backprop")
    diagram.tab.get_by_role("button", name="Reference step").click()
    for update, first_sum in enumerate(["0.45", "0.486972"]):
        expect(page.get_by_test_id("step-value")).to_have_text(first_sum)
        values = walk_through(diagram)
        assert {title: values[title] for title in REFERENCE} == {t: v[update] for t, v in REFERENCE.items()}
        diagram.tab.get_by_role("button", name="Apply update").click()
    wait_until(lambda: diagram.read("session.frame.iteration") == 2)
    assert diagram.weights(1, 0) == pytest.approx([0, 1.645987, -2.138233], abs=1e-6)


def test_quick_presses_apply_one_example_after_another_and_each_can_be_undone(page):
    diagram = Diagram(page, {"data": {"preset": "penguins"}}, "Backprop")
    experiments = [Experiment.model_validate(diagram.read("session.current()"))]
    for example in (4, 5, 6):
        experiments.append(trace(experiments[-1], example).experiment)
    diagram.tab.get_by_label("Example").fill("5")
    diagram.tab.get_by_role("button", name="Apply update").click(click_count=3)
    expect(diagram.tab.get_by_label("Example")).to_have_value("8")
    for expected in experiments[:1:-1]:
        np.testing.assert_allclose(diagram.weights(0, 0), expected.network.weights[0][0], rtol=1e-12)
        diagram.read("session.undo()")


def test_the_walk_lights_the_diagram_and_jumps_to_the_selected_neuron(page):
    diagram = Diagram(page, XOR, "Backprop")
    diagram.tab.get_by_role("button", name="Deltas").click()
    diagram.button("Neuron 2").click()
    expect(diagram.tab.get_by_role("heading")).to_have_text("Slope of neuron 2")
    page.mouse.move(0, 0)
    diagram.tab.get_by_role("button", name="Next").click()
    wait_until(lambda: "−10" in diagram.painted())
    assert diagram.read("session.probe") == [0, 0]
    page.get_by_role("tab", name="Progress").click()
    wait_until(lambda: "−10" not in diagram.painted() and diagram.read("session.probe") is None)


def test_vanishing_gradients_are_named_and_evolution_explains_itself(page):
    deep = {"network": {"hidden": [3] * 6, "init": "uniform"}, "training": {"optimizer": "genetic"}}
    diagram = Diagram(page, deep, "Backprop")
    expect(diagram.tab.get_by_text("Vanishing")).to_be_visible()
    expect(diagram.tab.get_by_role("listitem")).to_have_count(7)
    expect(diagram.tab.get_by_text("Evolution uses no gradients")).to_be_visible()


def test_no_walk_or_excuse_outlives_the_network_that_it_was_about(page):
    diagram, held = Diagram(page, {"data": {"preset": "empty"}}, "Backprop"), []
    expect(diagram.tab.get_by_text("Add a point first")).to_be_visible()
    page.route("**/api/trace", lambda route: held.append(route))
    for experiment, title in [(XOR, "Sum of neuron 1"), ({"network": {"hidden": []}}, "Sum of the output")]:
        diagram.open(experiment | {"view": {"tab": "backprop"}})
        expect(diagram.tab.get_by_text("Working it out")).to_be_visible()
        expect(diagram.tab.get_by_role("heading")).to_be_hidden()
        wait_until(lambda: release(held) or diagram.tab.get_by_role("heading").is_visible())
        expect(diagram.tab.get_by_role("heading")).to_have_text(title)


def release(routes):
    while routes:
        routes.pop().continue_()
