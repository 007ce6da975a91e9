"""The Landscape tab."""

from playwright.sync_api import expect

from tests.support.diagram import XOR, Diagram
from tests.support.waiting import wait_until

# y = 2x, so the loss is ((2 - w0 - w1)² + (6 - w0 - 3·w1)²) / 4.
LINE = {
    "data": {"task": "regression", "scale": False, "learn": {"x": [[1], [3]], "y": [2, 6]}},
    "network": {"hidden": [], "weights": [[[0, 0.5]]]},
}


def test_the_landscape_reads_as_worked_by_hand_and_moves_the_weight(page):
    diagram, reading = Diagram(page, LINE, "Landscape"), page.get_by_test_id("landscape-reading")
    expect(reading).to_have_text("Loss 5.63, slope −7.50 and −3.00.")
    diagram.tab.get_by_label("Up").select_option("")
    expect(reading).to_have_text("Loss 5.63, slope −7.50.")
    diagram.tab.get_by_role("img").press("ArrowRight")
    bias, weight = diagram.weights(0, 0)
    assert bias == 0 and 0.5 < weight < 0.7
    expect(reading).to_contain_text(f"Loss {2.5 * (2 - weight) ** 2:.2f}")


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


def test_a_small_loss_keeps_its_digits(page):
    Diagram(page, LINE | {"network": {"hidden": [], "weights": [[[0, 1.96875]]]}}, "Landscape")
    # 2.5 / 32², and its slopes -5 / 32 and -2 / 32.
    expect(page.get_by_test_id("landscape-reading")).to_have_text("Loss 0.00244, slope −0.156 and −0.0625.")


def test_the_landscape_follows_training_and_a_rewind(page):
    descent = {"optimizer": "sgd", "learning_rate": 0.1, "momentum": 0, "batch_size": None}
    diagram = Diagram(page, LINE | {"training": descent}, "Landscape")
    page.get_by_role("button", name="Step", exact=True).click()
    expect(diagram.tab.get_by_role("img", name="now at 1.25 and 0.30")).to_be_visible()
    page.get_by_role("slider", name="Timeline", disabled=False).press("Home")
    expect(diagram.tab.get_by_role("img", name="now at 0.50 and 0.00")).to_be_visible()


def test_a_finger_adds_the_first_point_and_the_landscape_appears(new_page):
    page = new_page(phone=True)
    diagram = Diagram(page, {"data": {"preset": "empty"}}, "Landscape")
    expect(diagram.tab).to_contain_text("Add some points first.")
    diagram.canvas.tap()
    expect(page.get_by_test_id("landscape-reading")).to_contain_text("slope")
