"""Tables and files in, and results out, as a user meets them."""

import base64
import csv
import json
import struct

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults
from tests.support.dialogs import (
    REFUSED,
    TABLE,
    current,
    paste,
    pick,
    press,
    readout,
    saved,
    shared_text,
    start,
    step_to,
)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def drop(page, name, text):
    script = (
        "([name, text]) => { const t = new DataTransfer(); t.items.add(new File([text], name)); return t; }"
    )
    transfer = {"dataTransfer": page.evaluate_handle(script, [name, text])}
    page.dispatch_event("body", "dragover", transfer)
    expect(page.get_by_text("Drop to open")).to_be_visible()
    page.dispatch_event("body", "drop", transfer)


def test_a_picked_table_is_previewed_changed_and_used(page):
    start(page)
    pick(page, file("tiere.csv", TABLE.encode("cp1252")))
    dialog = page.get_by_role("dialog", name="Use your table")
    expect(dialog).to_contain_text('Predicts "Art" (2 classes) from 2 inputs')
    expect(dialog).to_contain_text("Dropped 1 of 41 rows")
    expect(dialog.get_by_role("checkbox", name="id", exact=True)).not_to_be_checked()
    dialog.get_by_role("checkbox", name="Gewicht").uncheck()
    expect(dialog).to_contain_text("from 1 input, with 31 rows")
    dialog.get_by_label("Predict").select_option(label="Größe (cm)")
    expect(dialog).to_contain_text('Predicts "Größe (cm)" (a number) from 1 input')
    dialog.get_by_role("checkbox", name="Gewicht").check()
    expect(dialog).to_contain_text("from 2 inputs")
    press(page, "Use this table")
    readout(page, "learn-count").to_have_text("30")
    data = current(page)["data"]
    assert (data["task"], data["feature_names"]) == ("regression", ["Gewicht", "Art: Katze"])


def test_a_dropped_table_shows_its_classes_and_can_be_undone(page):
    start(page)
    drop(page, "tiere.csv", TABLE)
    press(page, "Use this table")
    expect(page.get_by_role("button", name="Katze").first).to_be_visible()
    page.locator("#toasts").get_by_role("button", name="Undo").click()
    readout(page, "learn-count").to_have_text("250")


def test_a_doubtful_table_names_the_line_and_can_be_settled(page):
    start(page)
    paste(page, "price\tsold\n1,200\tyes\n950\tno\n")
    expect(page.get_by_role("alert")).to_contain_text('Line 2, column "price": "1,200" could be 1200 or 1.2')
    expect(page.locator("#table-use")).to_be_disabled()
    page.get_by_label("Decimal mark").select_option("point")
    press(page, "Use this table")
    readout(page, "learn-count").to_have_text("2")
    assert sorted(current(page)["data"]["learn"]["x"]) == [[950], [1200]]


@pytest.mark.parametrize(
    ("content", "repeats", "message"),
    [
        (b"a,b,c\n1,2,3\n4,5\n6,7,8\n9,1,2\n", 1, "Line 3: expected 3 values"),
        (b'{"version": 2}', 1, "saved by a newer Neuroplane"),
        (b"1,20\n", 7_000_000, "larger than the limit of 32 MB"),
    ],
    ids=["ragged", "newer", "oversized"],
)
def test_a_wrong_file_changes_nothing(new_page, tmp_path, content, repeats, message):
    page = new_page(allow=[REFUSED])
    start(page)
    before = current(page)
    (tmp_path / "wrong.txt").write_bytes(content * repeats)
    pick(page, tmp_path / "wrong.txt")
    expect(page.get_by_role("alert")).to_contain_text(message)
    assert current(page) == before


def test_awkward_names_stay_text(page):
    start(page)
    paste(page, '=1+1,<b>x</b>,"say ""hi""\nagain"\n0.5,3,<img src=x>\n0.7,1,<i>no</i>\n0.2,2,<img src=x>\n')
    expect(page.get_by_role("checkbox", name="<b>x</b>")).to_be_checked()
    press(page, "Use this table")
    expect(page.get_by_role("button", name="<img src=x>").first).to_be_visible()
    for tab in page.locator("[data-tab]").all():
        tab.click()
        expect(page.locator(f"#{tab.get_attribute('aria-controls')} > :not(template)").first).to_be_attached()
    expect(page.locator("img[src=x], b:text-is('x'), i:text-is('no')")).to_have_count(0)
    press(page, "Export")
    header = next(csv.reader(saved(page, "Predictions").decode("utf-8-sig").splitlines(keepends=True)))
    assert header[:4] == ["set", "'=1+1", "<b>x</b>", 'say "hi"\nagain']
    assert saved(page, "Feature space").startswith(b"\x89PNG")


def test_a_saved_file_opens_elsewhere_as_it_was(page, new_page):
    start(page)
    step_to(page, 1)
    press(page, "Export")
    content = saved(page, "Experiment file")
    other = new_page()
    start(other, "/")
    pick(other, file("work.json", content))
    readout(other, "epoch").to_have_text("1")
    assert current(other) == current(page) == json.loads(content)


def test_exports_match_what_is_shown(page):
    start(page)
    step_to(page, 1)
    press(page, "Export")
    script = {"__name__": "network"}
    exec(saved(page, "NumPy script"), script)
    assert script["B2"][0] == current(page)["network"]["weights"][1][0][0]
    *_, last = csv.DictReader(saved(page, "Error history").decode("utf-8-sig").splitlines())
    shown = float(page.get_by_test_id("learn-error").inner_text())
    assert (float(last["epoch"]), float(last["training error"])) == (1, pytest.approx(shown, abs=0.001))
    assert b"class Network" in saved(page, "PyTorch") and b"Neuroplane" in saved(page, "ONNX")


def test_pictures_are_large_and_painted(page):
    start(page)
    press(page, "Export")
    count_colours = """async (data) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
      await image.decode();
      const context = new OffscreenCanvas(200, 200).getContext("2d");
      context.drawImage(image, 0, 0, 200, 200);
      return new Set(new Uint32Array(context.getImageData(0, 0, 200, 200).data.buffer)).size;
    }"""
    for view, colours in (("Feature space", 300), ("Progress", 10)):
        picture = saved(page, view)
        assert max(struct.unpack(">II", picture[16:24])) >= 2000
        assert page.evaluate(count_colours, base64.b64encode(picture).decode()) > colours
    canvas = page.locator("np-feature-space canvas")
    assert canvas.evaluate("(it) => it.width / it.offsetWidth") == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("look", [{}, {"phone": True, "dark": True}], ids=["desktop", "dark phone"])
def test_the_dialogs_are_accessible_and_fit(new_page, look):
    page = new_page(**look)
    start(page)

    def check(name):
        assert accessibility_faults(page, f"#{name}-dialog") == []
        assert page.locator(f"#{name}-dialog").evaluate("(it) => it.scrollWidth <= it.clientWidth")
        page.keyboard.press("Escape")

    press(page, "Open")
    check("open")
    paste(page, TABLE)
    expect(page.locator("#table-use")).to_be_enabled()
    check("table")
    press(page, "Share")
    shared_text(page)
    press(page, "Embed")
    shared_text(page)
    check("share")
    press(page, "Export")
    expect(page.locator("#export-pictures button").first).to_be_visible()
    check("export")
