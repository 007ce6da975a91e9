"""The network diagram."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults
from tests.support.diagram import CORNERS, XOR, Diagram
from tests.support.waiting import wait_until


def editor_of(page):
    return page.get_by_role("dialog", name="Weight editor").get_by_role("textbox")


def selected_text(field):
    return field.evaluate("(field) => field.value.slice(field.selectionStart, field.selectionEnd)")


def test_neurons_and_layers_come_and_go_down_to_no_hidden_layer(page):
    diagram = Diagram(page, {"network": {"hidden": [2]}})
    for button, sizes in [
        ("Add a neuron to layer 1", [2, 3, 1]),
        ("Add a hidden layer", [2, 3, 3, 1]),
        ("Remove a neuron from layer 1", [2, 2, 3, 1]),
        ("Remove the last hidden layer", [2, 2, 1]),
        ("Remove a neuron from layer 1", [2, 1, 1]),
        ("Remove layer 1", [2, 1]),
        ("Add a hidden layer", None),
    ]:
        diagram.button(button).click()
        diagram.settle()
        assert diagram.read("session.layout.sizes") == sizes or sizes is None
    assert len(diagram.read("session.layout.sizes")) == 3


def test_inputs_switch_on_and_off_but_the_last_one_stays(page):
    diagram = Diagram(page, XOR)
    diagram.button("x₁·x₂").click()
    expect(diagram.button("Input x₁·x₂")).to_have_attribute("aria-pressed", "true")
    for name in ("Input x₁", "Input x₂"):
        diagram.button(name).click()
        expect(diagram.button(name)).to_have_attribute("aria-pressed", "false")
    diagram.button("Input x₁·x₂").click()
    expect(page.get_by_role("alert")).to_contain_text("at least one input")
    assert [each["kind"] for each in diagram.read("session.layout.inputs")] == ["product"]


def test_hidden_controls_leave_the_picture_but_no_way_to_change_it(page):
    diagram = Diagram(page, XOR | {"view": {"hidden": ["network.hidden", "network.ignored.0"]}})
    expect(diagram.button("Add a neuron to layer 1")).to_have_count(0)
    expect(diagram.button("Add a hidden layer")).to_be_hidden()
    expect(diagram.button("Input x₁")).to_be_disabled()
    expect(diagram.button("Input x₂")).to_be_enabled()


def test_a_typed_weight_takes_effect_and_the_editor_stays_ready(page):
    diagram, field = Diagram(page, XOR), editor_of(page)
    page.mouse.click(*diagram.link("Input x₂", "Neuron 1"))
    expect(field).to_have_accessible_name("Weight from x₂ to neuron 1")
    assert selected_text(field) == "10"
    for typed, value in [("0,5", 0.5), ("-3", -3), ("1/2", 0.5)]:
        page.keyboard.type(f"{typed}\n")
        assert diagram.weights(0, 0).tolist() == [-5, 10, value]
        assert selected_text(field) == str(value).replace("-", "−")
    page.keyboard.type("lots\n")
    expect(page.get_by_role("alert")).to_contain_text("has to be a number")
    page.keyboard.press("Escape")
    expect(field).to_be_hidden()
    assert diagram.weights(0, 0).tolist() == [-5, 10, 0.5]


def test_the_keyboard_alone_reaches_the_output_bias(page):
    diagram, field = Diagram(page, XOR), editor_of(page)
    diagram.button("Input x₁").focus()
    for key in ("ArrowRight", "ArrowDown", "Space"):
        page.keyboard.press(key)
    assert diagram.read("session.selected") == {"layer": 0, "neuron": 1}
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(field).to_have_accessible_name("Bias of the output")
    page.keyboard.type("2")
    for key in ("PageDown", "ArrowUp", "Escape"):
        page.keyboard.press(key)
    assert diagram.weights(1, 0) == pytest.approx([2, 10.1, -10])
    expect(diagram.button("Output, Class 1")).to_be_focused()


def test_a_finger_selects_a_neuron_and_opens_a_weight(new_page):
    page = new_page(phone=True)
    diagram = Diagram(page, XOR)
    diagram.button("Neuron 2").tap()
    assert diagram.read("session.selected") == {"layer": 0, "neuron": 1}
    x, y = diagram.link("Neuron 2", "Output, Class 1")
    page.touchscreen.tap(x, y + 10)
    expect(editor_of(page)).to_have_value("−10")
    page.get_by_role("button", name="Next weight").tap()
    expect(editor_of(page)).to_have_accessible_name("Bias of the output")


def test_links_are_coloured_by_sign_and_rims_by_mean_output(page):
    diagram = Diagram(page, XOR)
    rims = [
        np.add(diagram.centre(name), [0, diagram.button(name).bounding_box()["height"] / 2 - 3])
        for name in ("Neuron 1", "Neuron 2")
    ]
    links = [diagram.link(name, "Output, Class 1") for name in ("Neuron 1", "Neuron 2")]
    # OR is mostly on and counts for the output; AND is mostly off and counts against it.
    for reddish, bluish in (rims, links):
        (red, _, blue, _), (other_red, _, other_blue, _) = (
            diagram.colour_at(*reddish),
            diagram.colour_at(*bluish),
        )
        assert red > blue + 40 and other_blue > other_red + 40


def test_the_weight_under_the_pointer_is_live_while_training(page):
    diagram = Diagram(page, XOR | {"view": {"speed": 30}, "training": {"learning_rate": 0.5}})
    page.mouse.move(*diagram.link("Neuron 2", "Output, Class 1"))
    wait_until(lambda: "−10.000" in diagram.painted())
    diagram.read("session.send({ type: 'play' })")
    wait_until(
        lambda: any(re.fullmatch(r"−\d+\.\d{3}", text) and text != "−10.000" for text in diagram.painted())
    )


def test_hover_is_shared_and_a_probe_flows_through(page):
    diagram = Diagram(page, XOR)
    diagram.button("Neuron 2").hover()
    assert diagram.read("session.hovered") == {"layer": 0, "neuron": 1}
    page.mouse.move(0, 0)
    diagram.read("session.setProbe([0.25, 0.35])")
    # S(1), S(-9) and S(-5 + 7.31).
    wait_until(lambda: {"0.25", "0.35", "0.73", "0.00", "0.91"} <= set(diagram.painted()))


def test_marks_and_bias_neurons_are_shown_and_named(page):
    network = {"hidden": [3], "weights": [[[9, 0, 0], [0, 1, 1], [0, 1, 1]], [[0, 1, 1, 1]]]}
    diagram = Diagram(page, {"data": CORNERS, "network": network | {"muted": [[0, 1]], "frozen": [[0, 2]]}})
    for name in ("Neuron 1, useless", "Neuron 2, muted", "Neuron 3, frozen"):
        expect(diagram.button(name)).to_be_visible()
    ones = diagram.painted().count("1")
    diagram.button("Bias").click()
    wait_until(lambda: diagram.painted().count("1") == ones + 2)


def test_any_neuron_of_the_widest_network_can_be_reached(page):
    diagram = Diagram(page, {"data": CORNERS, "network": {"hidden": [256, 188]}})
    first = diagram.element.get_by_role("button", name=re.compile(r"^Layer 1, neuron 1\b"))
    diagram.button("Later neurons of layer 1").click()
    expect(first).to_have_count(0)
    diagram.read("session.select({ layer: 1, neuron: 187 })")
    expect(
        diagram.element.get_by_role("button", name="Layer 2, neuron 188", pressed=True)
    ).to_be_in_viewport()


def test_every_output_is_named_on_the_sheet(page):
    diagram = Diagram(page, {"data": {"preset": "penguins"}, "network": {"hidden": [8]}})
    wait_until(lambda: {"Adelie", "Chinstrap", "Gentoo"} <= set(diagram.painted()))


@pytest.mark.parametrize("look", [{}, {"dark": True, "size": (360, 740)}])
def test_every_view_is_accessible_and_fits_the_width(new_page, look):
    page = new_page(**look)
    diagram = Diagram(page, {"network": {"hidden": [12, 3]}})
    for tab, ready in [("Inspector", "A"), ("Backprop", "Sum of"), ("Landscape", "slope")]:
        diagram.open_tab(tab)
        diagram.tab.scroll_into_view_if_needed()
        expect(diagram.tab).to_contain_text(ready)
        assert accessibility_faults(page) == []
        assert diagram.tab.evaluate("(tab) => tab.scrollWidth <= tab.clientWidth")
