"""Nothing is lost: not by undo, a reload, another tab, a link, or a server that goes away."""

import pytest
from playwright.sync_api import expect

from tests.support.playground import UNREACHABLE, Playground

LINK = "/?preset=empty&hidden=3,2&speed=60"
FORBID = """for (const name of %s) {
    Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
}"""
NEVER_HEAR_OF_A_WRITE = "Object.defineProperty(IDBTransaction.prototype, 'oncomplete', { set() {} })"


def draw(play, count, y=0.1):
    before = play.read("session.experiment.data.learn.x.length")
    for index in range(count):
        play.click_point(0.1 + 0.15 * index, y)
    play.shows("learn-count", f"{before + count:,}")


def saved(play):
    play.read("session.saver.save()")


class Line:
    """Stands between the page and the server, to cut the socket or let it die in silence."""

    def __init__(self, page):
        self.sockets, self.dead = [], []
        page.route_web_socket("**/ws", self._relay)

    def _relay(self, socket):
        self.sockets.append(socket)
        server = socket.connect_to_server()
        server.on_message(lambda message: socket in self.dead or socket.send(message))


def test_points_weights_and_settings_are_undone_and_redone_in_order(page):
    play = Playground(page, "/?preset=xor_table")
    states = [play.on_server()]
    for change in (
        lambda: draw(play, 1, y=0.5),
        lambda: play.read("session.setWeights(0, 1, [null, 0.1, -3])"),
        lambda: play.read("session.editNeuron('prune', 0, 0)"),
        lambda: play.field("Method").select_option("sgd"),
        lambda: play.read("session.editPoints({learn: {remove: [0, 2]}})"),
        lambda: page.get_by_role("radio", name="Moons").click(),
    ):
        change()
        states.append(play.on_server())
        assert states[-1] != states[-2]

    def essence(state):
        return state["data"]["learn"], state["network"]["weights"], state["training"]

    for button, expected in [("Undo", states[-2::-1]), ("Redo", states[1:])]:
        for state in expected:
            play.press(button)
            assert essence(play.on_server()) == essence(state)
        expect(play.button(button)).to_be_disabled()


@pytest.mark.parametrize("forbidden", [[], ["indexedDB"], ["localStorage", "sessionStorage"]])
def test_a_reload_keeps_the_work_done_since_a_link(new_page, forbidden):
    page = new_page(insecure=True)
    page.add_init_script(FORBID % forbidden)
    play = Playground(page, LINK)
    draw(play, 3)
    play.type("Learning rate", "1/8")
    play.press("Step", "Step")
    before = play.on_server()
    if "sessionStorage" in forbidden:
        saved(play)
    for _ in range(2):
        page.reload()
        play.until_online()
        assert play.on_server() == before
    assert play.read("session.history.epoch.at(0)") == 0
    assert play.read("session.saver.recent()") == []


def test_a_reload_finds_work_whose_saving_the_page_did_not_live_to_see(page):
    page.add_init_script(FORBID % ["sessionStorage"])
    play = Playground(page, LINK)
    draw(play, 1)
    saved(play)
    page.add_init_script(NEVER_HEAR_OF_A_WRITE)
    for count in ("2", "3"):
        page.reload()
        play.until_online()
        draw(play, 1, y=0.2 * int(count))
        play.read("void session.saver.save()")
        page.reload()
        play.shows("learn-count", count)
        assert play.read("session.saver.recent()") == []
    assert len(Playground(page.context.new_page(), LINK).read("session.saver.recent()")) == 1


def test_reloads_that_come_before_any_saving_lose_nothing(page):
    page.add_init_script(FORBID % ["sessionStorage"])
    play = Playground(page, LINK)
    draw(play, 2)
    saved(play)
    page.add_init_script(f"{NEVER_HEAR_OF_A_WRITE}; IDBObjectStore.prototype.put = () => {{}}")
    for _ in range(3):
        page.reload()
        play.until_online()
        play.shows("learn-count", "2")


def test_a_reload_in_mid_run_carries_on(page):
    play = Playground(page, "/?speed=60")
    play.press("Train")
    play.until("session.frame.epoch >= 30")
    page.reload()
    assert play.read("session.ready.then(() => session.experiment.progress.epoch)") >= 30
    play.until("session.frame?.playing && session.frame.epoch >= 40")


def test_data_too_large_for_local_storage_survives_a_reload(page):
    play = Playground(page)
    rows = "Array.from({length: 25000}, () => Array.from({length: 12}, Math.random))"
    assert play.read(
        f"((x) => session.open({{data: {{learn: {{x, y: x.map((r) => +(r[0] > 0.5))}}}}}}))({rows})"
    )
    last = play.read("session.experiment.data.learn.x.at(-1)")
    saved(play)
    page.reload()
    play.shows("learn-count", "25,000")
    assert play.read("session.experiment.data.learn.x.at(-1)") == last


def test_without_any_storage_the_page_works_and_says_so(page):
    page.add_init_script(FORBID % ["indexedDB", "localStorage", "sessionStorage"])
    play = Playground(page, LINK)
    draw(play, 2)
    play.press("Switch theme", "Step")
    play.shows("epoch", "1")
    expect(page.get_by_text("not letting the page save")).to_be_visible()


def test_two_tabs_never_overwrite_each_other(page):
    first = Playground(page, LINK)
    draw(first, 2)
    saved(first)
    second = Playground(page.context.new_page())
    second.shows("learn-count", "2")
    draw(second, 3, y=0.9)
    draw(first, 1, y=0.5)
    for play in (first, second):
        saved(play)
    for play, count in [(first, "3"), (second, "5")]:
        play.page.reload()
        play.shows("learn-count", count)


def test_work_that_a_link_or_a_preset_replaces_can_be_had_back(page):
    play = Playground(page, LINK)
    draw(play, 4)
    page.get_by_role("radio", name="Spiral").click()
    play.shows("learn-count", "250")
    play.press("Bring them back")
    play.shows("learn-count", "4")
    saved(play)

    play = Playground(page, "/?preset=moons")
    play.shows("learn-count", "250")
    play.press("Recent")
    page.get_by_role("button", name="Your own points").click()
    play.shows("learn-count", "4")
    play.shows("shape", "[2,3,2,1]")


@pytest.mark.parametrize("silently", [False, True])
def test_a_dropped_socket_is_replaced_and_training_goes_on(page, silently):
    line = Line(page)
    play = Playground(page, "/?speed=60")
    play.press("Train")
    play.until("session.frame.epoch >= 10")
    if silently:
        line.dead.append(line.sockets[0])
    else:
        line.sockets[0].close()
    epoch = play.read("session.frame.epoch")
    play.until(f"session.online && session.frame.epoch > {epoch + 60}")
    assert len(line.sockets) == 2
    assert play.read("session.history.epoch.at(0)") == 0


def test_a_page_that_wakes_checks_its_socket_at_once(page):
    play = Playground(page)
    requests = "((before) => (dispatchEvent(new Event('online')), session.link.lastId - before))"
    assert play.read(f"{requests}(session.link.lastId)") == 1


def test_drawing_goes_on_while_the_server_restarts(new_page, start_server):
    server = start_server()
    page = new_page(server, allow=UNREACHABLE)
    play = Playground(page, "/?preset=xor_table&speed=60")
    play.press("Train")
    play.until("session.frame.epoch >= 30")
    server.kill()
    notice = page.get_by_text("Offline")
    expect(notice).to_be_visible()
    epoch = play.read("session.frame.epoch")
    draw(play, 2, y=0.3)
    play.press("Undo", "New class")
    draw(play, 2, y=0.6)
    play.type("Learning rate", "0.2")
    expect(page.get_by_role("alert")).to_contain_text("needs the server")
    expect(play.field("Learning rate")).to_have_value("0.05")

    server.start()
    expect(notice).to_be_hidden()
    play.shows("shape", "[2,4,3]")
    play.until(f"session.frame?.epoch > {epoch}")
    assert play.on_server()["data"]["learn"]["y"][4:] == [0, 2, 2]


def test_points_past_the_limit_are_refused_on_the_spot(new_page, start_server):
    page = new_page(start_server(max_rows=501))
    play = Playground(page)
    draw(play, 1)
    play.click_point(0.9, 0.95)
    expect(page.get_by_role("alert")).to_contain_text("no more than 501 points")
    play.shows("learn-count", "251")
