"""What a teacher and a student see when the server, the store or the link fails them."""

from playwright.sync_api import expect

from tests.classroom.pages import button, join_room, open_room, readout, start_presenting, wake
from tests.classroom.poor_link import PoorLink
from tests.classroom.support import RedisServer
from tests.support.nginx import nginx
from tests.support.server import INSECURE_HOST
from tests.support.waiting import wait_until

LOST_SERVER = ["WebSocket", "502", "ERR_"]


def step_together(teacher, student, epoch):
    button(teacher, "Step").click()
    for page in (teacher, student):
        expect(readout(page, "epoch")).to_have_text(str(epoch))


def metric(replica, name):
    lines = replica.http.get("/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"neuroplane_{name} "))


def test_a_class_behind_nginx_outlives_each_replica_and_redis(start_server, new_page, tmp_path):
    with RedisServer() as redis:
        replicas = [start_server(redis_url=redis.url, workers=1) for _ in range(2)]
        with nginx(replicas, tmp_path) as url:
            root = url.replace("127.0.0.1", INSECURE_HOST)
            teacher, ada = (new_page(replicas[0], allow=LOST_SERVER) for _ in range(2))
            _, link = open_room(teacher, "Period 3", f"{root}/classroom")
            assert link.startswith(f"{root}/classroom#")
            button(teacher, "Challenge").click()
            button(teacher, "New challenge").click()
            button(teacher, "Start the challenge").click()
            expect(button(teacher, "End the challenge")).to_be_visible()
            join_room(ada, link, "Ada")
            button(ada, "Challenge").click()
            button(ada, "Open the challenge").click()
            expect(ada.get_by_text("Opened “Spiral”")).to_be_visible()
            button(ada, "Challenge").click()
            button(ada, "Submit my network").click()
            expect(ada.get_by_text("4 attempts left")).to_be_visible()

            redis.kill()
            button(ada, "Submit my network").click()
            expect(ada.get_by_role("alert")).to_contain_text("store of rooms")
            redis.start()
            button(ada, "Close").click()
            start_presenting(teacher)
            step_together(teacher, ada, 1)

            for epoch, (dying, other) in enumerate((replicas, replicas[::-1]), 2):
                dying.kill()
                wait_until(lambda other=other: metric(other, "room_connections") == 2, "both to move")
                expect(teacher.locator("#connection")).to_be_empty()
                step_together(teacher, ada, epoch)
                if dying is replicas[0]:
                    dying.start()

            button(ada, "My own work").click()
            expect(readout(ada, "epoch")).to_have_text("0")
            button(ada, "Step").click()
            expect(readout(ada, "epoch")).to_have_text("1")
            button(ada, "Challenge").click()
            button(ada, "Submit my network").click()
            expect(ada.get_by_text("3 attempts left")).to_be_visible()


def test_own_work_that_loads_as_a_presentation_begins_does_not_end_following(new_page):
    teacher, ada = new_page(), new_page()
    _, link = open_room(teacher, "Period 3")
    join_room(ada, link, "Ada")
    start_presenting(teacher)
    step_together(teacher, ada, 1)
    ada.evaluate("""async () => {
      const { session } = await import("/static/state/session.js");
      await session.link.request({ type: "load", experiment: {} });
    }""")
    step_together(teacher, ada, 2)


def test_a_phone_that_slept_catches_up_and_still_has_its_own_work(start_server, new_page):
    server = start_server(workers=1)
    teacher = new_page(server, insecure=True)
    code, _ = open_room(teacher, "Period 3")
    with PoorLink(server) as link:
        phone = new_page(link, insecure=True, phone=True, allow=LOST_SERVER)
        join_room(phone, "/classroom", "Ada", code)
        phone.goto("/?preset=moons&hidden=5")
        expect(readout(phone, "shape")).to_have_text("[2,5,1]")
        start_presenting(teacher)
        step_together(teacher, phone, 1)
        phone.wait_for_load_state("networkidle")
        link.poor = True
        step_together(teacher, phone, 2)

        link.sleep()
        button(teacher, "Step").click()
        expect(readout(teacher, "epoch")).to_have_text("3")
        expect(readout(phone, "epoch")).to_have_text("2")
        wake(phone, link)
        expect(readout(phone, "epoch")).to_have_text("3")

        button(phone, "My own work").click()
        expect(readout(phone, "shape")).to_have_text("[2,5,1]")
        button(phone, "Step").click()
        expect(readout(phone, "epoch")).to_have_text("1")
