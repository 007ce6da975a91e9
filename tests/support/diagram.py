"""A user's hands and eyes on the network diagram and the tabs beneath it."""

import numpy as np
from playwright.sync_api import expect

from tests.support.plot import Plot

CORNERS = {"learn": {"x": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [0, 1, 1, 0]}}
# OR and AND, joined by "A and not B".
XOR = {
    "data": CORNERS,
    "network": {"hidden": [2], "weights": [[[-5, 10, 10], [-15, 10, 10]], [[-5, 10, -10]]]},
}

# A canvas keeps no record of its text, so this does, for whatever has been painted since it was last cleared.
_RECORD_TEXT = """
  const context = CanvasRenderingContext2D.prototype, { fillText, reset } = context;
  context.reset = function () { this.canvas.texts = []; reset.call(this); };
  context.fillText = function (...given) {
    (this.canvas.texts ??= []).push(given[0]);
    fillText.apply(this, given);
  };
"""


class Diagram(Plot):
    def __init__(self, page, experiment, tab=None):
        page.add_init_script(_RECORD_TEXT)
        super().__init__(page, experiment)
        self.element = page.locator("np-diagram")
        self.tab = page.get_by_role("tabpanel")
        if tab:
            self.open_tab(tab)

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        expect(self.page.get_by_role("tabpanel", name=name)).to_have_attribute("aria-busy", "false")

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def centre(self, name):
        box = self.button(name).bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def link(self, source, target, share=0.25):
        """The pixel on the S-curve between two nodes, this share of the way across."""
        start, end = self.button(source).bounding_box(), self.button(target).bounding_box()
        left, (_, top), (_, bottom) = start["x"] + start["width"], self.centre(source), self.centre(target)
        return left + (end["x"] - left) * share, top + (bottom - top) * share**2 * (3 - 2 * share)

    def colour_at(self, x, y):
        return self.element.locator("canvas").evaluate(
            """(canvas, [x, y]) => {
              const { left, top } = canvas.getBoundingClientRect(), ratio = devicePixelRatio;
              const context = canvas.getContext("2d");
              return [...context.getImageData((x - left) * ratio, (y - top) * ratio, 1, 1).data];
            }""",
            [x, y],
        )

    def painted(self):
        return self.element.locator("canvas").evaluate("(canvas) => canvas.texts ?? []")
