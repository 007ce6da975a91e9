"""The run bar and the main path."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playground import Playground


def test_points_clicked_in_an_xor_pattern_get_separated(page):
    play = Playground(page, "/?preset=empty")
    for name, centres in [
        ("Class 0", [(0.25, 0.25), (0.75, 0.75)]),
        ("Class 1", [(0.25, 0.75), (0.75, 0.25)]),
    ]:
        play.press(name)
        for x, y in centres:
            for dx, dy in [(-0.05, -0.03), (0.05, -0.03), (0, 0.05)]:
                play.click_point(x + dx, y + dy)
    play.shows("learn-count", "12")
    play.press("Train")
    play.until("session.frame.learn?.error < 0.2")
    play.shows("learn-miss", "0.0%")


def test_penguins_are_learned_with_the_default_settings(page):
    play = Playground(page, "/?speed=max")
    play.press("Real")
    page.get_by_role("radio", name="Penguins").click()
    play.shows("shape", "[2,4,3]")
    expect(page.get_by_text("Palmer Station")).to_be_visible()
    play.type("At epoch", "200")
    play.press("Train")
    play.shows("epoch", "200")
    assert play.number("test-miss") <= 8
    expect(page.locator("np-advice")).to_contain_text("Paused at the epoch")
    expect(play.button("Train")).to_be_visible()


def test_step_reset_and_new_weights(page):
    play = Playground(page)
    start, points = play.weights(), play.read("session.experiment.data.learn")
    play.press("Step")
    play.shows("epoch", "1")
    play.shows("iteration", "8")  # 250 rows in batches of 32.
    after_one_epoch = play.weights()
    page.get_by_label("Amount to advance").select_option("update")
    play.press("Step")
    play.shows("iteration", "9")

    play.press("Reset")
    play.shows("iteration", "0")
    assert play.weights() == start
    play.press(*["Step"] * 8)
    assert play.weights() == after_one_epoch

    play.press("New weights")
    play.shows("iteration", "0")
    assert play.weights() != start
    assert play.on_server()["data"]["learn"] == points
    play.press("Undo")
    play.shows("iteration", "8")
    assert play.weights() == after_one_epoch


def test_the_timeline_goes_back_and_training_carries_on_from_there(page):
    play = Playground(page, "/?speed=60")
    start = play.weights()
    play.press("Train")
    play.until("session.frame.epoch > 20")
    play.pause()
    end, epoch = play.weights(), play.number("epoch")
    timeline = page.get_by_label("Timeline")
    expect(timeline).to_be_enabled()
    timeline.press("Home")
    play.shows("epoch", "0")
    assert play.weights() == start
    expect(timeline).to_have_attribute("aria-valuetext", re.compile(rf"epoch 0 of {epoch:.0f}"))
    timeline.press("End")
    play.shows("epoch", f"{epoch:.0f}")
    assert play.weights() == end
    timeline.press("Home")
    play.press("Step")
    play.shows("epoch", "1")
    expect(timeline).to_have_attribute("aria-valuetext", "now")


def test_the_keyboard_and_a_clicker(page):
    play = Playground(page)
    page.keyboard.press("s")
    play.shows("epoch", "1")
    page.keyboard.press("r")
    play.shows("epoch", "0")
    page.keyboard.press("Control+z")
    play.shows("epoch", "1")
    page.keyboard.press("]")
    expect(page.locator("np-speed")).to_contain_text("0.05 epochs/s")
    page.keyboard.press("Space")
    play.until("session.frame.playing")
    page.keyboard.press("p")
    expect(play.button("Projector mode")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("PageDown")
    play.until("!session.frame.playing")
    page.keyboard.press("PageUp")
    play.shows("epoch", "0")
    play.field("Shape").press("s")
    assert play.on_server()["progress"]["epoch"] == 0


def test_a_hidden_tab_rests_and_carries_on_when_it_is_back(page):
    play = Playground(page)
    play.press("Train")
    play.until("session.frame.playing")
    for hidden in (True, False):
        page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
        play.until(f"session.frame.playing === {str(not hidden).lower()}")
        expect(play.button("Pause")).to_be_visible()


def test_divergence_is_explained_and_the_remedy_recovers(page):
    play = Playground(page, "/?preset=hills&hidden=8&speed=max")
    play.field("Activation").select_option("tanh")
    play.field("Method").select_option("sgd")
    play.type("Batch size", "1")
    play.type("Learning rate", "10")
    play.press("Train")
    advice = page.locator("np-advice")
    expect(advice).to_contain_text("diverged")
    expect(play.button("Train")).to_be_visible()
    assert not re.search("NaN|Infinity", page.locator("main").inner_text())
    advice.get_by_role("button", name="Start again").click()
    play.shows("epoch", "0")
    expect(advice).to_be_hidden()
    assert play.on_server()["training"]["learning_rate"] < 10


def test_advice_can_be_switched_off(page):
    play = Playground(page, "/?preset=xor&hidden=&speed=max")
    play.press("Train")
    remedy = page.locator("np-advice").get_by_role("button", name="Add a hidden layer")
    expect(remedy).to_be_visible()
    play.field("Advice").uncheck()
    expect(remedy).to_be_hidden()
    play.field("Advice").check()
    remedy.click()
    play.shows("learn-miss", "0.0%")


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("hidden=" + ",".join(["2"] * 40), "network.hidden: 40 hidden layers"),
        ("preset=<b>x</b>", "data.preset: '<b>x</b>' is not one of"),
        ("speed=fast", "view.speed"),
    ],
)
def test_a_bad_link_is_refused_by_name(page, query, reason):
    play = Playground(page, f"/?{query}")
    expect(page.get_by_role("alert")).to_contain_text(reason)
    play.shows("shape", "[2,4,1]")
