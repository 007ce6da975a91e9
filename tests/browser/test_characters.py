import re

from playwright.sync_api import expect

from tests.support.browser import accessibility_faults

SEVEN = "### ..# .#. .#. .#."
FOUR = "#.# #.# ### ..# ..#"


def open_characters(page, task):
    page.goto("/?preset=moons&speed=max")
    page.get_by_role("tab", name="Characters").click()
    page.locator("np-characters [data-start] button", has_text=task).click()
    expect(page.locator("np-pixel-pad button")).to_have_count(15)


def draw(page, picture, press="click"):
    page.get_by_role("button", name="Clear", exact=True).click()
    for at, pixel in enumerate(picture.replace(" ", "")):
        if pixel == "#":
            getattr(page.locator("np-pixel-pad button").nth(at), press)()


def ink(page):
    return page.locator("np-pixel-pad [aria-pressed=true]")


def test_trained_digits_are_read_as_they_are_drawn_with_a_finger(new_page):
    page = new_page(phone=True)
    open_characters(page, "Ten digits")
    expect(page.get_by_test_id("shape")).to_have_text("[15,10]")
    expect(page.locator("np-weight-pictures button")).to_have_text(list("0123456789"))
    page.get_by_role("button", name="Train", exact=True).click()
    for picture, digit in [(SEVEN, "7"), (FOUR, "4")]:
        draw(page, picture, "tap")
        expect(ink(page)).to_have_count(picture.count("#"))
        expect(page.get_by_test_id("reading")).to_have_text(digit)
    assert accessibility_faults(page, "np-characters") == []


def test_a_drawing_with_noisy_copies_teaches_a_new_shape(page):
    open_characters(page, "One letter")
    page.get_by_label("Letter", exact=True).select_option("T")
    expect(page.get_by_label("This is").locator("option")).to_have_text(["not T", "T"])
    draw(page, FOUR)
    page.get_by_label("This is").select_option("T")
    page.get_by_role("slider", name="Copies").fill("9")
    page.get_by_role("button", name="Add it").click()
    expect(page.get_by_test_id("learn-count")).to_have_text("140")
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.locator("np-example-pictures .misread")).to_have_count(0)
    expect(page.get_by_test_id("reading")).to_have_text("T")
    assert accessibility_faults(page, "np-characters") == []


def test_the_grid_takes_strokes_and_keys_and_weights_sit_on_their_pixels(page):
    open_characters(page, "One letter")
    cells = page.locator("np-pixel-pad button")
    draw(page, "")
    cells.nth(0).hover()
    page.mouse.down()
    box = cells.nth(12).bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10, steps=12)
    page.mouse.up()
    expect(ink(page)).to_have_count(5)
    cells.nth(0).focus()
    for key in ("ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_label("Row 2, column 2")).to_have_attribute("aria-pressed", "true")

    # Only the pixel in row 2, column 3 counts.
    page.evaluate(
        "async (weights) => (await import('./static/state/session.js')).session.setWeights(0, 0, weights)",
        [-4, *[0] * 5, 8, *[0] * 9],
    )
    picture = page.locator("np-weight-pictures button")
    expect(picture).to_have_attribute("aria-label", re.compile(r"left, (0\.0, ){5}8\.0"))
    red, _, blue, _ = picture.locator("canvas").evaluate(
        "canvas => [...canvas.getContext('2d').getImageData(2, 1, 1, 1).data]"
    )
    assert red > 2 * blue
    expect(page.get_by_test_id("reading")).to_have_text("not A")
    page.get_by_label("Row 2, column 3").click()
    expect(page.get_by_test_id("reading")).to_have_text("A")
