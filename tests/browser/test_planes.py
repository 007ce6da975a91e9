"""Hands on the plane, the probe and the hidden space."""

import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.plot import Plot

POINTS = {"learn": {"x": [[0.2, 0.3], [0.8, 0.3], [0.2, 0.6]], "y": [0, 0, 1]}}
# The line x₂ = 0.8, with its normal up.
LEVEL = {"data": POINTS, "network": {"hidden": [], "weights": [[[-16, 0, 20]]]}}
# OR and NAND, joined by AND.
XOR = [[[-10, 20, 20], [30, -20, -20]], [[-30, 20, 20]]]


def sigmoid(d):
    return 1 / (1 + math.exp(-d))


def test_dragging_a_line_shifts_it_and_the_errors_follow_before_letting_go(page):
    plot = Plot(page, LEVEL)
    expect(page.get_by_test_id("learn-error")).to_have_text(f"{(sigmoid(4) ** 2 / 3) ** 0.5:.3f}")
    plot.pick("Move")
    plot.drag(plot.pixel(0.5, 0.8), plot.pixel(0.5, 0.45), release=False)
    expect(page.get_by_test_id("learn-error")).to_contain_text("0.04")  # Every sum is now ±3.
    page.mouse.up()
    assert plot.weights(0, 0) == pytest.approx([-9, 0, 20], abs=0.06)

    page.keyboard.press("Control+z")
    plot.settle()
    assert plot.weights(0, 0).tolist() == [-16, 0, 20]


def test_the_normal_turns_stretches_and_flips_the_line(page):
    plot = Plot(page, LEVEL)
    number, tip = plot.handles(0)
    length = math.dist(number, tip)
    x, _ = plot.read(f"space.fromClient({number[0]}, {number[1]})")
    plot.drag(tip, number + np.array([length, 0]))
    assert plot.weights(0, 0) == pytest.approx([-20 * x, 20, 0], abs=0.6)

    number, tip = plot.handles(0)
    plot.drag(tip, tip + np.array([30, 0]))
    w0, w1, w2 = stretched = plot.weights(0, 0)
    assert w1 > 40
    assert (-w0 / w1, w2 / w1) == pytest.approx((x, 0), abs=0.03)

    page.get_by_role("button", name="Flip").click()
    assert plot.weights(0, 0) == pytest.approx(-stretched)
    assert len(plot.rows()["x"]) == 3, "the Add tool was in hand, but these drags added nothing"


def test_a_line_can_be_moved_without_a_pointer(page):
    plot = Plot(page, LEVEL)
    plot.canvas.focus()
    page.keyboard.press("l")
    for name in ("More confident", "Shift back"):
        page.get_by_role("button", name=name).press("Enter")
        plot.settle()
    assert plot.weights(0, 0) == pytest.approx([-25 * 0.78, 0, 25])
    page.get_by_role("button", name="Turn right").press("Enter")
    turn = math.radians(5)
    assert plot.weights(0, 0)[1:] == pytest.approx([25 * math.sin(turn), 25 * math.cos(turn)])


def test_without_biases_a_line_stays_pinned_to_the_origin(page):
    plot = Plot(page, {"data": POINTS, "network": {"hidden": [], "bias": False, "weights": [[[0, -5, 5]]]}})
    plot.pick("Move")
    plot.drag(plot.pixel(0.6, 0.6), plot.pixel(0.9, 0.45))
    w0, w1, w2 = plot.weights(0, 0)
    assert (w0, -w1 / w2, math.hypot(w1, w2)) == pytest.approx((0, 0.5, 50**0.5), abs=0.01)
    expect(page.get_by_role("button", name="Shift back")).to_be_disabled()


def test_pointing_at_a_line_highlights_its_neuron_and_a_deeper_one_shows_its_curve(page):
    plot = Plot(page, {"data": POINTS, "network": {"hidden": [2], "weights": XOR}})
    page.mouse.move(*plot.pixel(0.75, 0.75))
    assert plot.read("session.hovered") == {"layer": 0, "neuron": 1}
    page.mouse.move(*plot.pixel(0.5, 0.5))
    assert plot.read("session.hovered") is None

    plot.read("session.select({ layer: 1, neuron: 0 })")
    plot.settle()
    x, y = plot.read("space.plot.toValue(...space.lines.find(session.selected).anchor)")
    assert min(abs(x + y - 0.5), abs(x + y - 1.5)) < 0.01


def test_xor_is_solved_by_hand_with_no_training(page):
    start = [[[-2, 0, 10], [-7, 10, 0]], [[0.5, -1, 1]]]
    plot = Plot(page, {"data": {"preset": "xor"}, "network": {"hidden": [2], "weights": start}})
    expect(page.get_by_test_id("test-miss")).not_to_have_text("0.0%")
    plot.pick("Move")
    # Each line cuts off one cluster of class 0, and faces the middle.
    for neuron, place, facing in ((0, 0.375, 1), (1, 0.625, -1)):
        plot.drag(plot.handles(neuron)[0], plot.pixel(place, place))
        number, tip = plot.handles(neuron)
        plot.drag(tip, number + facing * np.array([45, -45]))

    # In the space of those two neurons, class 1 is the corner where both say yes.
    page.get_by_role("tab", name="Hidden space").click()
    page.wait_for_function("() => document.querySelector('np-hidden-plot')?.planes?.all.length")

    def output_handles():
        plot.settle()
        hidden = "document.querySelector('np-hidden-plot')"
        box = page.get_by_role("img", name="Hidden space").bounding_box()
        line = f"{hidden}.planes.all[0]"
        places = plot.read(
            f"[{line}.anchor, {line}.tip, {hidden}.planes.planeOf({line}).plot.toPixel(0.75, 0.75)]"
        )
        return np.array(places) + np.array([box["x"], box["y"]])

    number, _, corner = output_handles()
    plot.drag(number, corner)
    number, tip, _ = output_handles()
    plot.drag(tip, number + np.array([30, -30]))

    expect(page.get_by_test_id("test-miss")).to_have_text("0.0%")
    expect(page.get_by_test_id("epoch")).to_have_text("0")


def test_the_probe_shows_each_sum_and_output(page):
    plot = Plot(page, {"data": POINTS, "network": {"hidden": [2], "weights": XOR}})
    plot.pick("Probe")
    probe = page.locator("np-probe")
    plot.click(0.1, 0.1)
    expect(page.get_by_test_id("probe-answer")).to_have_text("Class 0")
    assert len(plot.rows()["x"]) == 3

    probe.get_by_label("x₁").fill("0,3")
    probe.get_by_label("x₂").fill("1/4")
    d = -30 + 20 * sigmoid(1) + 20 * sigmoid(19)
    expected = [1, sigmoid(1), 19, sigmoid(19), d, sigmoid(d)]
    expect(probe.get_by_role("cell")).to_have_text([f"{value:.2f}" for value in expected])
    expect(probe.locator(".probe-verdict")).to_have_text(f"Class 1 {sigmoid(d):.0%} sure")

    plot.pick("Add")
    page.get_by_role("tab", name="Progress").click()
    assert plot.read("session.probe") is None


def test_the_hidden_space_places_points_by_their_outputs_and_follows_the_selection(page):
    data = {"learn": {"x": [[0.25, 0.75], [0.1, 0.1]], "y": [1, 0]}}
    plot = Plot(page, {"data": data, "network": {"hidden": [2], "weights": XOR}, "view": {"tab": "hidden"}})
    page.wait_for_function("() => document.querySelector('np-hidden-plot')?.planes?.all.length")
    planes = "document.querySelector('np-hidden-plot').planes"
    plot.read(f"(window.frame = {planes}.planeOf({planes}.all[0]).plot)")
    red_at = """([across, up]) => {
      const { left, bottom, width, height } = window.frame;
      const { context } = document.querySelector("np-hidden-plot");
      const [red, green] = context.getImageData(left + across * width, bottom - up * height, 1, 1).data;
      return red - green > 120;
    }"""
    both_on = [1.06 / 1.12] * 2  # The frame runs from -0.06 to 1.06.
    page.wait_for_function(red_at, arg=both_on)
    page.get_by_role("slider", name="From the input space").fill("0")
    page.wait_for_function(red_at, arg=[0.25, 0.75])
    assert not page.evaluate(red_at, both_on)
    page.get_by_role("button", name="Morph").click()
    page.wait_for_function(red_at, arg=both_on)

    view = page.locator("np-hidden-space")
    expect(view.get_by_text("Slice", exact=True)).to_be_hidden()
    plot.open({"data": data, "network": {"hidden": [5, 3]}, "view": {"tab": "hidden"}})
    plot.read("session.select({ layer: 0, neuron: 3 })")
    expect(view.get_by_label("Layer")).to_have_value("Hidden 1")
    expect(view.get_by_label("Across")).to_have_value("Neuron 4")
    expect(view.get_by_text("Slice", exact=True)).to_be_visible()


def test_a_wide_layer_opens_on_the_neurons_that_matter(page):
    idle = [0, 1, 1]
    weights = [[idle, XOR[0][0], idle, XOR[0][1]], [[-30, 0, 20, 0, 20]]]
    plot = Plot(page, {"data": {"preset": "xor"}, "network": {"hidden": [4], "weights": weights}})
    page.get_by_role("tab", name="Hidden space").click()
    view = page.locator("np-hidden-space")
    expect(view.get_by_label("Across")).to_have_value(re.compile("Neuron [24]"))
    assert sorted(plot.read("document.querySelector('np-hidden-plot').pair")) == [1, 3]
