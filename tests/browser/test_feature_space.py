"""Drawing points, and what the plot shows."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults
from tests.support.plot import Plot

EMPTY = {"data": {"preset": "empty"}}
BLUE, RED, ORANGE = (0x25, 0x63, 0xC9), (0xD6, 0x36, 0x3C), (0xEE, 0x7A, 0x1F)


def upright(points, **sections):
    """One neuron that says class 1 above x₂ = 0.5."""
    x, y = [point[:2] for point in points], [point[2] for point in points]
    return {
        "data": {"learn": {"x": x, "y": y}},
        "network": {"hidden": [], "weights": [[[-10, 0, 20]]]},
    } | sections


def test_a_click_adds_a_point_of_the_chosen_class_even_on_a_line(page):
    plot = Plot(page, EMPTY)
    expect(page.locator("#plot-hint")).to_contain_text("Click to add a point")
    plot.click(0.25, 0.75)
    expect(page.locator("#plot-hint")).to_contain_text("All the points are Class 0")
    plot.pick("Class 1")
    plot.settle()
    number, _ = plot.handles(0)
    page.mouse.click(*number)

    rows = plot.rows()
    assert rows["y"] == [0, 1]
    assert rows["x"][0] == pytest.approx([0.25, 0.75], abs=0.004)
    assert plot.pixel(*rows["x"][1]) == pytest.approx(number, abs=1.5)
    expect(page.locator("#plot-hint")).to_be_hidden()


def test_spraying_moving_and_erasing_are_each_one_step_to_undo(page):
    plot = Plot(page, upright([(0.2, 0.2, 0), (0.8, 0.8, 1)], view={"show_lines": False}))
    plot.pick("Spray")
    plot.drag(plot.pixel(0.4, 0.2), plot.pixel(0.8, 0.2))
    sprayed = plot.rows()
    assert len(sprayed["x"]) > 20
    assert (np.abs(np.array(sprayed["x"][2:]) - [0.6, 0.2]) <= [0.28, 0.08]).all()

    plot.pick("Move")
    plot.drag(plot.pixel(0.8, 0.8), plot.pixel(0.3, 0.9))
    moved = plot.rows()
    assert moved["x"][1] == pytest.approx([0.3, 0.9], abs=0.004)
    assert moved["y"] == sprayed["y"]

    plot.pick("Erase")
    plot.drag(plot.pixel(0.1, 0.9), plot.pixel(0.5, 0.9))
    assert plot.rows()["x"] == sprayed["x"][:1] + sprayed["x"][2:]

    for expected in (moved["x"], sprayed["x"], sprayed["x"][:2]):
        page.keyboard.press("Control+z")
        assert plot.rows()["x"] == expected


def test_edited_points_look_as_if_painted_afresh(page):
    plot = Plot(page, {"data": {"preset": "overlap", "count": 2400}, "view": {"show_lines": False}})
    plot.pick("Erase")
    plot.drag(plot.pixel(0.45, 0.5), plot.pixel(0.5, 0.55))
    plot.pick("Move")
    plot.drag(plot.pixel(0.35, 0.35), plot.pixel(0.47, 0.52))
    assert len(plot.rows()["x"]) < 1200
    unchanged = """() => {
      const space = document.querySelector("np-feature-space");
      const picture = () => (space.draw(), space.canvas.toDataURL());
      const patched = picture();
      space.points = new space.points.constructor();
      return patched === picture();
    }"""
    assert page.evaluate(unchanged)


def test_there_can_be_twelve_classes_and_no_more(page):
    plot = Plot(page, upright([(0.1, 0.1, 0), (0.1, 0.9, 1)]))
    for label in range(2, 12):
        plot.pick("New class")
        plot.settle()
        plot.click(label / 13, 0.3)
    assert plot.rows()["y"] == list(range(12))
    expect(page.get_by_test_id("shape")).to_have_text("[2,12]")
    expect(page.get_by_role("button", name="New class")).to_have_count(0)


def test_points_can_be_added_while_training_and_while_cut_off(new_page, start_server):
    server = start_server()
    page = new_page(server, allow=["WebSocket", "ERR_CONNECTION"])
    plot = Plot(page, upright([(0.2, 0.2, 0), (0.8, 0.8, 1)], view={"show_lines": False}))
    page.get_by_role("button", name="Train", exact=True).click()
    plot.click(0.7, 0.1)
    assert len(plot.rows()["x"]) == 3
    expect(page.get_by_role("button", name="Pause")).to_be_visible()

    server.stop()
    plot.click(0.4, 0.1)
    expect(page.get_by_test_id("learn-count")).to_have_text("4")
    plot.settle()
    assert plot.colour(0.4, 0.1) == BLUE


def test_a_finger_draws_in_place_and_does_not_scroll(new_page):
    page = new_page(phone=True)
    plot = Plot(page, EMPTY | {"view": {"show_lines": False}})
    page.touchscreen.tap(*plot.pixel(0.3, 0.3))
    assert plot.rows()["x"] == [pytest.approx([0.3, 0.3], abs=0.006)]
    assert plot.colour(0.3, 0.3) == BLUE
    assert plot.read("space.canvas.width") == round(2 * plot.canvas.bounding_box()["width"])

    touch = page.context.new_cdp_session(page)
    for step, height in enumerate(np.linspace(0.1, 0.9, 9)):
        point = dict(zip("xy", plot.pixel(0.7, height), strict=True))
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert len(plot.rows()["x"]) > 10
    assert page.evaluate("() => scrollY") == 0


def test_the_keyboard_adds_moves_and_erases(page):
    plot = Plot(page, EMPTY | {"view": {"show_lines": False}})

    def press(*keys):
        page.mouse.move(0, 0)
        plot.canvas.focus()
        for key in keys:
            page.keyboard.press(key)

    press("Enter", "ArrowRight", "ArrowUp", "c", "Enter")
    assert plot.rows() == {"x": [[0.5, 0.5], [0.54, 0.54]], "y": [0, 1]}
    plot.pick("Move")
    press("Enter", "ArrowLeft", "Shift+ArrowDown", "Enter")
    assert plot.rows()["x"] == [[0.46, 0.495], [0.54, 0.54]]
    plot.pick("Erase")
    press("ArrowLeft", "Enter")
    assert plot.rows() == {"x": [[0.54, 0.54]], "y": [1]}


def test_fixed_points_stay_fixed(page):
    plot = Plot(page, upright([(0.2, 0.2, 0), (0.8, 0.8, 1)], view={"hidden": ["edit_points"]}))
    plot.click(0.5, 0.1)
    plot.drag(plot.pixel(0.2, 0.2), plot.pixel(0.4, 0.3))
    assert plot.rows()["x"] == [[0.2, 0.2], [0.8, 0.8]]


@pytest.mark.parametrize(
    ("palette", "below", "above"), [("standard", BLUE, RED), ("playground", ORANGE, BLUE)]
)
def test_the_map_has_each_class_on_its_side_with_x2_up(page, palette, below, above):
    plot = Plot(page, upright([(0.2, 0.2, 0), (0.8, 0.8, 1)], view={"palette": palette}))
    assert (plot.colour(0.2, 0.2), plot.colour(0.8, 0.8)) == (below, above)
    for height, colour in ((0.05, below), (0.95, above)):
        assert plot.colour(0.5, height) == pytest.approx(255 + 0.36 * (np.array(colour) - 255), abs=2)
    assert max(plot.colour(0.5, 0.5)) < 80, "the boundary is inked"


def test_hard_edges_the_refusal_band_and_marked_mistakes(page):
    plot = Plot(page, upright([(0.2, 0.2, 0), (0.8, 0.8, 0)], view={"show_lines": False}))
    page.get_by_role("button", name="Show", exact=True).click()

    def switch(label):
        page.locator("#plot-options").get_by_label(label).check()
        plot.settle()

    def inked_near(x, y):
        corner = f"...space.plot.toPixel({x}, {y}).map((value) => value - 14)"
        pixels = np.reshape(plot.read(f"[...space.context.getImageData({corner}, 28, 28).data]"), (-1, 4))
        return bool((pixels[:, :3].max(axis=1) < 90).any())

    assert plot.colour(0.5, 0.52) != plot.colour(0.5, 0.95)
    switch("Hard edges")
    sure = plot.colour(0.5, 0.95)
    assert plot.colour(0.5, 0.52) == sure

    switch("Refusal band")  # The output reaches 0.7 at x₂ = 0.5 + ln(7/3) / 20 = 0.542.
    assert np.ptp(plot.colour(0.5, 0.535)) < 20, "hatched in grey"
    assert plot.colour(0.5, 0.55) == sure

    assert not inked_near(0.8, 0.8)
    switch("Mark mistakes")
    assert inked_near(0.8, 0.8)
    assert not inked_near(0.2, 0.2)


@pytest.mark.parametrize("output", ["sigmoid", "softmax", "tanh", "linear"])
def test_among_three_classes_the_band_is_drawn_where_the_server_refuses(page, server, output):
    # Three planes that face apart, with room between them where no class is sure and where two are.
    weights = [[[2.2, -6, 0], [-3.4, 6, -1], [-3.6, 0, 6.5]]]
    experiment = {
        "data": {"learn": {"x": [[0, 0], [1, 0], [0, 1]], "y": [0, 1, 2]}},
        "network": {"hidden": [], "output": output, "weights": weights},
        "scoring": {"refusal": True},
        "view": {"hard_edges": True, "show_lines": False},
    }
    plot = Plot(page, experiment)
    places = np.mgrid[0.05:0.95:24j, 0.05:0.95:24j].reshape(2, -1).T
    patch = "[...space.context.getImageData(...space.plot.toPixel(x, y).map((at) => at - 3), 7, 7).data]"
    pixels = np.reshape(plot.read(f"{places.tolist()}.map(([x, y]) => {patch})"), (len(places), -1, 4))
    greys = np.ptp(pixels[..., :3], axis=2) < 20

    def refused(rows):
        data = experiment["data"] | {"test": {"x": rows.tolist(), "y": [0] * len(rows)}}
        body = {"experiment": experiment | {"data": data}, "epochs": 0}
        return server.http.post("/api/train", json=body).json()["test"]["refused"]

    hatched, coloured = places[greys.all(axis=1)], places[~greys.any(axis=1)]
    assert len(hatched) + len(coloured) > 0.8 * len(places)
    assert (refused(hatched), refused(coloured)) == (1, 0)


def test_regression_points_take_the_brush_value_or_their_height(page):
    plot = Plot(page, {"data": {"preset": "empty_field"}})
    page.get_by_label("Value", exact=True).fill("0.75")
    plot.click(0.5, 0.3)
    assert plot.rows()["y"] == [0.75]

    plot.open({"data": {"preset": "empty_curve"}})
    plot.drag(plot.pixel(0.1, 0.8), plot.pixel(0.9, 0.4))
    rows = plot.rows()
    assert len(rows["y"]) > 15
    assert rows["y"] == pytest.approx([0.85 - 0.5 * x for (x,) in rows["x"]], abs=0.005)


def test_many_inputs_show_as_a_slice(page):
    data = {
        "learn": {"x": [[0, 10, 100], [1, 20, 200]], "y": [0, 1]},
        "feature_names": ["a", "<b>b</b>", "c"],
    }
    plot = Plot(page, {"data": data, "network": {"hidden": [], "weights": [[[-10, 0, 0, 20]]]}})
    controls = page.locator("np-slice-controls")
    expect(controls.get_by_text("Slice", exact=True)).to_be_visible()
    for share, redder in (("0.9", True), ("0.1", False)):
        controls.get_by_role("slider", name="c", exact=True).fill(share)
        plot.settle()
        red, _, blue = plot.colour(0.5, 15)
        assert (red > blue) == redder

    controls.get_by_label("Up").select_option("c")
    expect(controls.get_by_role("slider", name="<b>b</b>")).to_be_visible()
    plot.settle()
    plot.click(0.25, 180)
    assert plot.rows()["x"][2] == pytest.approx([0.25, 15, 180], rel=0.02)


def test_a_thumbnail_has_the_plots_orientation(page):
    plot = Plot(page, {"data": {"preset": "blobs"}})
    balance = """() => {
      const { context, canvas: { width, height } } = document.querySelector("np-thumbnail[preset=blobs]");
      const redness = (x, y) => {
        const [red, , blue] = context.getImageData(x * width, (1 - y) * height, 1, 1).data;
        return red - blue;
      };
      return redness(0.31, 0.31) < 0 && redness(0.69, 0.69) > 0;
    }"""
    page.wait_for_function(balance)
    rows = plot.rows()
    assert np.array(rows["x"])[np.array(rows["y"]) == 1].mean(axis=0) == pytest.approx([0.7, 0.7], abs=0.05)


def test_odd_data_and_networks_draw_without_an_error(page):
    view = {"mark_misses": True, "tab": "hidden"}
    plot = Plot(page, EMPTY)
    for data, network in [
        ({"learn": {"x": [[3, 4]], "y": [1]}}, {}),
        ({"learn": {"x": [[0.5, 0.5]] * 2, "y": [0, 1]}}, {"init": "zeros"}),
        ({"learn": {"x": [[1e-9], [2e-9]], "y": [0, 2]}}, {"hidden": [1], "bias": False}),
        ({"task": "regression", "learn": {"x": [[1e12, 5], [-1e12, 5]], "y": [7, 7]}}, {"hidden": []}),
        ({"preset": "xor"}, {"hidden": [256, 180], "derived": ["sin_x1"], "ignored": [0, 1]}),
        (
            {"preset": "xor"},
            {"hidden": [1], "activation": "relu", "weights": [[[1e15] * 3], [[-1e15, 1e15]]]},
        ),
    ]:
        plot.open({"data": data, "network": network, "view": view})
        plot.read("session.select({ layer: 0, neuron: 0 })")
        plot.settle()
        plot.canvas.hover()


@pytest.mark.parametrize("dark", [False, True])
def test_the_plot_and_its_tabs_are_accessible(new_page, dark):
    page = new_page(dark=dark)
    columns = ["Sepal length (cm)", "Petal length (cm)", "Petal width (cm)"]
    plot = Plot(page, {"data": {"preset": "iris", "columns": columns}})
    expect(plot.canvas).to_have_accessible_description(
        re.compile("Sepal length .* slice .* 75 training points")
    )
    plot.read("session.select({ layer: 0, neuron: 0 })")
    for tab, element in (("Probe", "np-probe table"), ("Hidden space", "np-hidden-space option")):
        page.get_by_role("tab", name=tab).click()
        expect(page.locator(element).first).to_be_attached()
        assert accessibility_faults(page) == []
