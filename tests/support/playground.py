"""The playground page, used as a learner would use it."""

from playwright.sync_api import expect

# What Chromium logs by itself while the server is away.
UNREACHABLE = ["WebSocket connection to", "net::ERR_"]


class Playground:
    def __init__(self, page, path="/"):
        self.page = page
        page.goto(path)
        self.until_online()

    def until_online(self):
        self.until("session.online && session.frame")

    def read(self, expression):
        """The value of a JavaScript expression over `session`."""
        return self.page.evaluate(f"async () => {{ {_SESSION} return {expression}; }}")

    def until(self, condition):
        session = self.page.evaluate_handle(f"async () => {{ {_SESSION} return session; }}")
        self.page.wait_for_function(f"(session) => Boolean({condition})", arg=session, polling=20)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def field(self, label):
        """A setting by its label, with any folds around it opened."""
        field = self.page.locator("np-settings").get_by_label(label, exact=True)
        for fold in self.page.locator("details", has=self.page.get_by_label(label, exact=True)).all():
            if fold.get_attribute("open") is None:
                fold.locator("summary").first.click()
        return field

    def type(self, label, text):
        field = self.field(label)
        field.fill(text)
        field.press("Enter")

    def click_point(self, x, y):
        to_client = "([x, y]) => document.querySelector('np-feature-space').toClient(x, y)"
        self.page.mouse.click(*self.page.evaluate(to_client, [x, y]))

    def shows(self, readout, text):
        expect(self.page.get_by_test_id(readout)).to_have_text(text)

    def number(self, readout):
        return float(self.page.get_by_test_id(readout).inner_text().replace(",", "").rstrip("%"))

    def pause(self):
        self.press("Pause")
        self.until("!session.frame.playing")

    def on_server(self):
        """The experiment as the server has it, once it has had all that the page has done."""
        return self.read("session.current().then(() => session.ask('experiment'))")

    def weights(self):
        return self.read("session.current()")["network"]["weights"]


_SESSION = "const { session } = await import('/static/state/session.js');"
