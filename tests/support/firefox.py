"""The machine's own Firefox, driven over WebDriver BiDi, since Playwright needs a patched build."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.server import program
from tests.support.waiting import PATIENCE, wait_until

# With no names resolved and no proxy, it can reach nothing but a loopback address that it is given.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Firefox:
    def __init__(self, socket):
        self.problems = []
        self._socket, self._ids = socket, count(1)
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self._context = self.call("browsingContext.create", type="tab")["context"]
        self.in_tab("browsingContext.setViewport", viewport={"width": 1366, "height": 768})

    def call(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE))).get("id") != id:
            if reply["params"].get("level") == "error":
                self.problems.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def in_tab(self, method, **params):
        return self.call(method, context=self._context, **params)

    def read(self, expression):
        target = {"context": self._context}
        reply = self.call(
            "script.evaluate", expression=f"JSON.stringify({expression})", target=target, awaitPromise=False
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def text(self, selector):
        return self.read(f"document.querySelector({selector!r})?.textContent ?? null")

    def click(self, selector, across=0.5, down=0.5):
        box = self.read(f"document.querySelector({selector!r}).getBoundingClientRect()")
        place = {"x": round(box["x"] + across * box["width"]), "y": round(box["y"] + down * box["height"])}
        moves = [{"type": "pointerMove", **place}] + [
            {"type": type, "button": 0} for type in ("pointerDown", "pointerUp")
        ]
        self.in_tab("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])


@contextmanager
def firefox(profile):
    """`profile` is an empty folder."""
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    path = program("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    log = profile / "log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            address = wait_until(lambda: re.search(r"listening on (ws://\S+)\n", log.read_text()), "Firefox")[
                1
            ]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
