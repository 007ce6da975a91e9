"""A lesson's page, used with nothing but the controls that the lesson leaves on show."""

import numpy as np
from playwright.sync_api import expect

from tests.support.playground import Playground

# Lessons train at a pace for watching. The same epochs flat out give the same weights.
_FLAT_OUT = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  send.call(this, text.replace(/"epochs_per_second":[^,}]+/, '"epochs_per_second":null'));
};
"""
_OFFERS = """(names) => {
  const parts = [...document.querySelectorAll("main *:not(.prose *, [data-concealed], [data-concealed] *)")];
  const texts = (part) => [...part.childNodes].map((node) => node.nodeValue?.trim());
  const labels = new Set(parts.flatMap((part) => [part.ariaLabel, ...texts(part)]));
  return names.every((name) => labels.has(name));
}"""
_SPACE = "document.querySelector('np-feature-space')"


class Learner(Playground):
    def __init__(self, page, path):
        page.add_init_script(_FLAT_OUT)
        page.emulate_media(reduced_motion="reduce")
        self.lesson = page.locator("#lesson")
        self.task = page.get_by_role("region", name="Task")
        super().__init__(page, path)
        self.until_ready()

    def until_ready(self):
        expect(self.lesson).to_have_attribute("data-busy", "false")

    def turn_to(self, name):
        """Presses one of the lesson's own buttons that sets the playground up."""
        self.lesson.get_by_role("button", name=name, exact=True).click()
        self.until_ready()

    def go_to(self, number):
        self.control("navigation", "Steps").get_by_role("button").nth(number - 1).click()
        self.until_ready()

    def answer(self, text):
        self.lesson.get_by_role("textbox", name="In your own words").fill(text)

    def predict(self, choice):
        self.lesson.get_by_role("group", name="Predict").get_by_role(
            "button", name=choice, exact=True
        ).click()

    def until_offered(self, names):
        self.page.wait_for_function(_OFFERS, arg=names, polling=20)

    def until_unmet(self):
        expect(self.task.get_by_role("img", name="Not yet").first).to_be_visible()

    def until_met(self):
        expect(self.task.get_by_role("img", name="Met").first).to_be_visible()
        expect(self.task.get_by_role("img", name="Not yet")).to_have_count(0)

    def until_done(self):
        expect(self.task.get_by_role("status")).to_contain_text("Task done")

    def train(self):
        """Until it stops by itself."""
        self.press("Train")
        self.until("!session.playing")

    def train_on(self):
        """Until the task is done."""
        self.press("Train")
        self.until_done()
        self.read("session.send({ type: 'pause' })")

    def control(self, role, label):
        return self.page.get_by_role(role, name=label, exact=True)

    def type(self, label, text):
        self.control("textbox", label).fill(text)
        self.control("textbox", label).press("Enter")

    def choose(self, label, option):
        self.control("combobox", label).select_option(label=option)

    def tick(self, label):
        self.control("checkbox", label).check()

    def slide(self, label, value):
        self.control("slider", label).fill(value)

    def tap(self, name, times):
        self.press(*[name] * times)

    def choose_neuron(self, number):
        self.control("group", "Table of neurons").get_by_role("rowheader").nth(number - 1).click()

    def ink(self, *pixels):
        self.press(*(f"Row {row}, column {column}" for row, column in pixels))

    def drag_line(self, number, x, y):
        """Until the line passes through this point."""
        self._drag(self._handle(number, "anchor"), self.page.evaluate(f"{_SPACE}.toClient({x}, {y})"))

    def drag_arrow(self, right, up):
        """Puts the tip of the first line's arrow so many pixels from its foot."""
        self._drag(self._handle(1, "tip"), self._handle(1, "anchor") + np.array([right, -up]))

    def _handle(self, number, part):
        self.read("session.current().then(() => null)")
        for _ in range(3):
            self.page.evaluate("() => new Promise(requestAnimationFrame)")
        at = f"{_SPACE}.lines.find({{ layer: 0, neuron: {number - 1} }}).{part}"
        return np.array(self.page.evaluate(f"{_SPACE}.toClient(...{_SPACE}.plot.toValue(...{at}))"))

    def _drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
    return started.value.path().read_text("utf-8")


def upload(page, button, name, text):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button, exact=True).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})
