"""The Inspector tab, and what it has in common with Backprop and Landscape."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.diagram import XOR, Diagram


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


def test_extreme_weights_and_long_truth_tables_stay_inside_their_boxes(page):
    data = {"learn": {"x": [[0] * 6, [1] * 6], "y": [0, 1]}}
    network = {"hidden": [], "weights": [[[-5.5e10, *[1e10] * 6]]]}
    diagram = Diagram(page, {"data": data, "network": network}, "Inspector")
    expect(diagram.tab.get_by_label("Bias of the output")).to_have_value("−5.5e10")
    expect(diagram.tab.locator("tbody tr")).to_have_count(64)
    assert diagram.tab.evaluate("(tab) => tab.scrollHeight < 1.5 * tab.clientHeight")


def test_without_points_there_are_no_figures_about_them(page):
    diagram = Diagram(page, XOR | {"data": {"preset": "empty"}}, "Inspector")
    expect(diagram.tab.locator("dd")).to_have_text(["–", "–", "14.1", "–"])
    expect(page.get_by_test_id("gate")).to_have_text("A or B")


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
