import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults


def open_compare(page, query="preset=xor&hidden=3", epochs=60):
    page.goto(f"/?{query}")
    expect(page.get_by_test_id("learn-count")).to_have_text("250")
    page.get_by_role("link", name="Compare").click()
    page.get_by_label("Epochs").fill(str(epochs))


def run_to_the_end(page):
    with page.expect_request_finished(lambda request: request.url.endswith("/stream")):
        page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("button", name="Table as CSV")).to_be_visible()


def saved_table(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Table as CSV").click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_seeds_make_a_wall_whose_networks_open_with_their_weights(page, server):
    open_compare(page)
    expect(page.locator("#setup-words")).to_contain_text("[2,3,1]")
    page.get_by_label("Seeds", exact=True).fill("6")
    run_to_the_end(page)

    request = {"experiment": {"data": {"preset": "xor"}, "network": {"hidden": [3]}}, "epochs": 60}
    runs = server.http.post("/api/compare", json=request | {"vary": {"seed": list(range(6))}}).json()["runs"]
    solved = sum(run["solved"] for run in runs)
    expect(page.locator("#headline")).to_contain_text(f"{solved} of 6 solved it")
    expect(page.locator(".tile.solved")).to_have_count(solved)
    errors = [run["learn"]["error"] for run in runs]
    assert [float(row["learn_error"]) for row in saved_table(page)] == pytest.approx(errors)

    with page.context.expect_page() as opened:
        page.locator(".tile").nth(4).click()
    expect(opened.value.get_by_test_id("epoch")).to_have_text("60")
    shown = opened.value.get_by_test_id("learn-error")
    expect(shown).to_have_text(re.compile(r"\d"))
    assert float(shown.inner_text()) == pytest.approx(errors[4], abs=1e-3)


def test_two_settings_give_a_heat_table(page):
    open_compare(page)
    page.get_by_role("button", name="Side by side").click()
    page.get_by_label("Vary: values").first.fill("0,001; 0,1")
    page.get_by_label("And", exact=True).select_option("network.hidden")
    page.locator("[data-values='network.hidden']:visible input").fill("[] [2,4,1] [3,3]")
    run_to_the_end(page)
    expect(page.locator("#heat tbody th")).to_have_text(["0.001", "0.1"])
    expect(page.locator("#heat thead tr:last-child th")).to_have_text(
        ["Learning rate", "[2,1]", "[2,4,1]", "[2,3,3,1]"]
    )
    expect(page.get_by_role("button", name="0.1 · [2,4,1]: 0.0%")).to_have_class("solved")
    expect(page.get_by_role("button", name="0.1 · [2,1]:")).not_to_have_class("solved")


def test_the_search_names_the_smallest_network_and_opens_it(page):
    open_compare(page, "preset=blobs")
    page.get_by_role("button", name="Search").click()
    page.get_by_label("Most neurons").fill("2")
    run_to_the_end(page)
    expect(page.locator("#headline")).to_have_text("The smallest that does the job is [2,1], with 3 weights")
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Open it in the playground").click()
    expect(opened.value.get_by_test_id("shape")).to_have_text("[2,1]")


def test_cancelling_keeps_the_results_so_far(page):
    open_compare(page, epochs=10**6)
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".tile")).to_have_count(24)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#detail")).to_contain_text("Cancelled")
    assert len(saved_table(page)) == 24


def test_an_oversized_request_is_refused_with_its_size_and_the_limit(new_page):
    page = new_page(allow=["status of 4"])
    open_compare(page)
    page.get_by_role("button", name="Search").click()
    page.get_by_label("Most layers").fill("3")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#refusal")).to_contain_text("259 shapes, which is more than the limit of 50")


@pytest.mark.parametrize("look", [{}, {"dark": True, "phone": True}])
def test_it_is_accessible_and_fits_the_screen(new_page, look):
    page = new_page(**look)
    page.goto("/compare#settings")
    page.get_by_label("Epochs").fill("20")
    page.get_by_label("And", exact=True).select_option("network.activation")
    run_to_the_end(page)
    page.get_by_text("All the numbers").click()
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
