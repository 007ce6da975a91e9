"""The Inspector and Landscape tabs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.diagram import XOR, Diagram
from tests.support.waiting import wait_until

# y = 2x, so the loss is ((2 - w0 - w1)² + (6 - w0 - 3·w1)²) / 4.
LINE = {
    "data": {"task": "regression", "scale": False, "learn": {"x": [[1], [3]], "y": [2, 6]}},
    "network": {"hidden": [], "weights": [[[0, 0.5]]]},
}


def test_the_inspector_follows_the_selection_and_typing_changes_the_gate(page):
    diagram, gate = Diagram(page, XOR, "Inspector"), page.get_by_test_id("gate")
    expect(gate).to_have_text("A or B")
    expect(diagram.tab.locator("dd")).to_contain_text(["0.75", "0.43", "14.1"])
    diagram.button("Output, Class 1").click()
    expect(gate).to_have_text("A and not B")
    expect(diagram.tab.locator("tbody tr")).to_have_text(
        ["000.01 off", "010.00 off", "100.99 on", "110.01 off"]
    )
    expect(diagram.tab.get_by_role("button", name="Prune")).to_be_disabled()

    diagram.tab.get_by_label("Bias of the output").fill("10/2")
    page.keyboard.press("Enter")
    expect(gate).to_have_text("A or not B")
    assert diagram.weights(1, 0).tolist() == [5, 10, -10]


def test_the_curve_spans_the_sums_of_the_points(page):
    diagram = Diagram(page, XOR, "Inspector")
    diagram.tab.get_by_label("Inspected neuron").select_option(label="Neuron 2")
    expect(diagram.tab.get_by_role("img", name="sums run from −15.00 to 5.00")).to_be_visible()
    assert diagram.read("session.selected") == {"layer": 0, "neuron": 1}


def test_mute_freeze_shake_and_prune(page):
    diagram = Diagram(page, XOR, "Inspector")
    for action, state in [("Mute", "muted"), ("Freeze", "frozen")]:
        for name in (f"Neuron 1, {state}", "Neuron 1"):
            diagram.tab.get_by_role("button", name=action).click()
            expect(diagram.button(name)).to_be_visible()
    diagram.tab.get_by_role("button", name="Shake").click()
    assert diagram.weights(0, 0).tolist() != [-5, 10, 10]
    diagram.tab.get_by_role("button", name="Prune").click()
    expect(page.get_by_test_id("gate")).to_have_text("A and B")


def test_the_landscape_reads_as_worked_by_hand_and_moves_the_weight(page):
    diagram, reading = Diagram(page, LINE, "Landscape"), page.get_by_test_id("landscape-reading")
    expect(reading).to_have_text("Loss 5.625, slope −7.500 and −3.000.")
    diagram.tab.get_by_label("Up").select_option("")
    expect(reading).to_have_text("Loss 5.625, slope −7.500.")
    diagram.tab.get_by_role("img").press("ArrowRight")
    bias, weight = diagram.weights(0, 0)
    assert bias == 0 and 0.5 < weight < 0.7
    expect(reading).to_contain_text(f"Loss {2.5 * (2 - weight) ** 2:.3f}")


def test_a_click_on_the_contour_map_moves_both_weights_the_right_way(page):
    diagram = Diagram(page, LINE, "Landscape")
    picture = diagram.tab.get_by_role("img", name="now at 0.50 and 0.00")
    box = picture.bounding_box()
    picture.click(position={"x": box["width"] * 0.25, "y": box["height"] * 0.15})
    bias, weight = diagram.weights(0, 0)
    assert weight < 0 and bias > 1


def test_the_landscape_follows_the_diagram_and_lets_go_of_it_when_closed(page):
    diagram = Diagram(page, XOR, "Landscape")
    diagram.button("Neuron 2").click()
    expect(diagram.tab.get_by_role("img", name="x₁ → neuron 2 and x₂ → neuron 2")).to_be_visible()
    page.mouse.click(*diagram.link("Neuron 1", "Output, Class 1"))
    expect(diagram.tab.get_by_role("img", name="h₁ → output and x₁ → neuron 2")).to_be_visible()
    diagram.button("Remove the last hidden layer").click()
    expect(diagram.tab.get_by_role("img", name="x₁ → output and x₂ → output")).to_be_visible()
    page.get_by_role("tab", name="Progress").click()
    wait_until(lambda: "across" not in diagram.painted())


@pytest.mark.parametrize(
    ("tab", "figure"),
    [("Inspector", "[data-figure=confidence]"), ("Backprop", "[data-part=value]"), ("Landscape", "p b")],
)
def test_each_tab_is_live_while_training_and_survives_other_data(page, tab, figure):
    diagram = Diagram(page, {"view": {"speed": 20}}, tab)
    figure = diagram.tab.locator(figure)
    expect(figure).to_contain_text(re.compile(r"\d"))
    before = figure.inner_text()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(figure).not_to_have_text(before)
    for preset in ("empty", "sine", "iris"):
        diagram.read(f"session.configure({{ 'data.preset': '{preset}' }})")
        diagram.settle()
    expect(figure).to_contain_text(re.compile(r"\d"))
