"""A user's hands and eyes on the feature space. Places are in the units of the plot's axes."""

import numpy as np

_SESSION = "(await import(new URL('static/state/session.js', location.href))).session"
_SPACE = "document.querySelector('np-feature-space')"


class Plot:
    def __init__(self, page, experiment):
        self.page = page
        self.canvas = page.get_by_label("Feature space", exact=True)
        page.goto("/")
        self.read("session.ready")
        self.open(experiment)

    def open(self, experiment):
        assert self.page.evaluate(f"async (experiment) => {_SESSION}.open(experiment)", experiment)
        self.page.wait_for_function(f"() => {_SPACE}.plot")
        self.settle()

    def read(self, expression):
        """The value of JavaScript that may use `session` and `space`."""
        return self.page.evaluate(
            f"async () => {{ const session = {_SESSION}, space = {_SPACE}; return {expression}; }}"
        )

    def settle(self):
        """Waits until the server has every edit so far and the page has painted the result."""
        self.read("session.current().then(() => null)")
        for _ in range(3):
            self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def pick(self, name):
        self.page.locator("np-plot-tools").get_by_role("button", name=name, exact=True).click()

    def pixel(self, x, y):
        return np.array(self.read(f"space.toClient({x}, {y})"))

    def click(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, start, end, release=True):
        """From one pixel to another."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        if release:
            self.page.mouse.up()
        self.settle()

    def handles(self, neuron):
        """The pixels of a first-layer neuron's number and of the tip of its normal."""
        line = f"space.lines.find({{ layer: 0, neuron: {neuron} }})"
        return [self.pixel(*self.read(f"space.plot.toValue(...{line}.{part})")) for part in ("anchor", "tip")]

    def colour(self, x, y):
        """The red, green and blue painted there."""
        at = f"...space.plot.toPixel({x}, {y}).map((value) => value * devicePixelRatio)"
        return tuple(self.read(f"[...space.context.getImageData({at}, 1, 1).data]")[:3])

    def rows(self, part="learn"):
        """As the server has them."""
        self.settle()
        return self.read("session.ask('experiment')")["data"][part]

    def weights(self, layer, neuron):
        return np.array(self.read("session.current()")["network"]["weights"][layer][neuron])
