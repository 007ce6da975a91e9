"""Steps that the tests of Open, Share and Export have in common."""

from playwright.sync_api import expect

TABLE = "id;Größe (cm);Gewicht;Art\n" + "".join(
    f"{i + 1};{20 + i},25;{'NA' if i == 5 else 3 + i * i % 13};{'Hund' if i > 20 else 'Katze'}\n"
    for i in range(41)
)
REFUSED = "status of 4"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def readout(page, name):
    return expect(page.get_by_test_id(name))


def start(page, path="/?preset=xor"):
    page.goto(path)
    readout(page, "learn-count").to_have_text("250")


def step_to(page, epoch):
    press(page, "Step")
    readout(page, "epoch").to_have_text(str(epoch))


def current(page):
    return page.evaluate("async () => (await import('./static/state/session.js')).session.current()")


def pick(page, file):
    press(page, "Open")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(file)


def paste(page, text):
    page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def saved(page, label):
    with page.expect_download() as download:
        page.locator("dialog[open]").get_by_role("button", name=label).click()
    return download.value.path().read_bytes()


def shared_text(page):
    expect(page.locator("#share-copy")).to_be_enabled()
    return page.locator("#share-text").input_value()
