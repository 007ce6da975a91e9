import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults
from tests.support.waiting import wait_until

KINDS = ["Gate", "XOR", "Fuzzy", "Function", "Reference"]
CURRENT = "async () => (await import('./static/state/session.js')).session.current()"


def open_build(page, kind):
    page.goto("/?preset=moons")
    page.get_by_role("tab", name="Build").click()
    page.locator("np-build [data-start] strong", has_text=re.compile(f"^{kind}")).click()
    expect(page.locator("np-build [data-kinds] [aria-pressed=true]")).to_have_text(kind)
    return page.locator("np-build form:visible")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def wanted(form):
    return form.locator("tbody td:last-child")


def drag(page, canvas, *places):
    """Each place is a share of the canvas's width and of its height."""
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    first, *rest = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in places]
    page.mouse.move(*first)
    page.mouse.down()
    for place in rest:
        page.mouse.move(*place, steps=4)
    page.mouse.up()


def test_a_gate_follows_its_controls_and_survives_a_reload(page):
    form = open_build(page, "Gate")
    expect(wanted(form)).to_have_text(["0 ✓", "0 ✓", "0 ✓", "1 ✓"])
    button(form, "OR").click()
    form.get_by_label("Inputs", exact=True).fill("3")
    button(form, "not C").click()
    form.get_by_label("Margin α").fill("0.25")
    form.get_by_label("Confidence w").fill("4")
    for _ in ("as built", "reloaded"):
        expect(form.locator("np-neuron-formulas")).to_have_text("y = S(3 + 4 A + 4 B − 4 C)")
        expect(wanted(form)).to_have_text(["1 ✓", "0 ✓", *["1 ✓"] * 6])
        expect(button(form, "not C")).to_have_attribute("aria-pressed", "true")
        page.reload()
    form.get_by_label("Inputs", exact=True).fill("2")
    form.get_by_label("NOT output").check()
    expect(wanted(form)).to_have_text(["1 ✓", "0 ✓", "0 ✓", "0 ✓"])


def test_undo_brings_back_the_work_that_a_build_replaced(page):
    open_build(page, "XOR")
    expect(page.get_by_test_id("shape")).to_have_text("[2,2,1]")
    button(page, "Undo").click()
    expect(page.get_by_test_id("learn-count")).to_have_text("250")
    expect(page.locator("np-build [data-start]")).to_be_visible()


def test_a_faint_xor_is_wrong_until_it_is_trained(page):
    form = open_build(page, "XOR")
    button(form, "NOR, AND").click()
    expect(form.locator("np-neuron-formulas p").last).to_have_text("y = S(5 − 10 h1 − 10 h2)")
    form.get_by_label("Confidence w").fill("2")
    expect(wanted(form)).to_have_text(["0 ✓", "1 ✗", "1 ✗", "0 ✓"])
    button(page, "Train").click()
    expect(wanted(form)).to_have_text(["0 ✓", "1 ✓", "1 ✓", "0 ✓"])


def test_the_fuzzy_gate_is_compared_with_each_logic(page):
    form = open_build(page, "Fuzzy")
    expect(form.locator("[data-logic=lukasiewicz] [data-gap]")).to_have_text("gap 0.06")
    button(form, "OR").click()
    expect(form.locator("[data-logic=min_max] [data-formula]")).to_have_text("max(A, B)")
    # So sure a gate gives 0.5 at (0.25, 0.25) and nearly 1 just beside it, where the maximum is about 0.3.
    form.get_by_label("Confidence w").fill("30")
    expect(form.locator("[data-logic=min_max] [data-gap]")).to_contain_text("gap 0.6")


def test_columns_for_a_picked_or_typed_function(page):
    form = open_build(page, "Function")
    expect(page.get_by_test_id("largest-error")).to_have_text("0.083")
    form.get_by_label("Columns", exact=True).fill("100")
    expect(page.get_by_test_id("shape")).to_have_text("[1,200,1]")
    expect(page.get_by_test_id("largest-error")).to_have_text("0.0057")

    field = form.get_by_label("f(x) =")
    form.get_by_label("Function").select_option("Parabola")
    expect(field).to_have_value("x²")
    page.allowed.append("422")
    field.fill("alert(1)")
    field.press("Enter")
    expect(form.get_by_role("alert")).to_contain_text("“alert” is unknown")
    expect(field).to_have_value("alert(1)")
    field.fill("-3")
    field.press("Enter")
    expect(form.get_by_role("alert")).to_be_empty()
    wait_until(lambda: set(page.evaluate(CURRENT)["data"]["learn"]["y"]) == {-3}, "the typed function")


def test_edges_move_by_mouse_and_keys_and_a_function_can_be_drawn(page):
    form = open_build(page, "Function")
    form.get_by_label("Columns", exact=True).fill("2")
    expect(page.get_by_test_id("shape")).to_have_text("[1,4,1]")
    canvas = form.get_by_role("slider", name="Column edges")
    canvas.press("ArrowRight")
    expect(canvas).to_have_attribute("aria-valuetext", "Edge 1 of 1, at 0.505")
    drag(page, canvas, (0.55, 0.95), (1.2, 0.95))
    expect(canvas).to_have_attribute("aria-valuenow", "0.998")
    drag(page, canvas, (0.01, 0.01), (0.999, 0.01))
    expect(form.get_by_label("Function")).to_have_value("drawn")
    wait_until(lambda: set(page.evaluate(CURRENT)["data"]["learn"]["y"]) == {1}, "a flat line at the top")
    assert page.evaluate(CURRENT)["view"]["recipe"]["edges"] == [0.998]
    button(page, "Undo").click()
    expect(form.get_by_label("f(x) =")).to_have_value("sin(πx)")


@pytest.mark.parametrize("look", [{}, {"phone": True, "dark": True}])
def test_every_kind_is_accessible_and_fits_its_panel(new_page, look):
    page = new_page(**look)
    open_build(page, "Gate")
    for kind in KINDS:
        button(page.locator("np-build"), kind).click()
        expect(page.locator("np-build [data-kinds] [aria-pressed=true]")).to_have_text(kind)
        assert accessibility_faults(page, "np-build") == []
        assert page.locator("#panel-build").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
