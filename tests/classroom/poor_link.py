"""One student's poor connection: a proxy on loopback that delays and throttles what passes through it."""

import asyncio
import threading
from contextlib import suppress
from time import monotonic

from tests.support.server import INSECURE_HOST
from tests.support.waiting import PATIENCE

ONE_WAY_SECONDS = 0.15
BYTES_PER_SECOND = 8000
_PACKET_BYTES = 1400


class PoorLink:
    """It stands in for a `Server` in `connect` and `new_page`, and is a fast link until `poor` is set.

    It buffers without limit, as a mobile network nearly does, so a sender feels no push back from it.
    """

    def __init__(self, server):
        self.poor = False
        self._server = server
        self._free_at = {"up": 0.0, "down": 0.0}
        self._sleeps = 0
        self._asleep = False
        self._listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()))

    def sleep(self):
        """Nothing passes, and neither end is told. The connections of before never work again."""
        self._asleep = True
        self._sleeps += 1

    def wake(self):
        self._asleep = False

    def __enter__(self):
        self._thread.start()
        self._listening.wait(PATIENCE)
        self.url = f"http://127.0.0.1:{self._port}"
        self.insecure_url = f"http://{INSECURE_HOST}:{self._port}"
        self.socket_url = f"ws://127.0.0.1:{self._port}/ws"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()

    async def _serve(self):
        self._loop, self._done = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self._port = listener.sockets[0].getsockname()[1]
        self._listening.set()
        await self._done.wait()
        listener.close()

    async def _carry(self, from_client, to_client):
        ends = [to_client]
        # A cancelled handler makes asyncio log an error.
        with suppress(OSError, asyncio.CancelledError):
            if not self._asleep:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
                ends.append(to_server)
                await asyncio.gather(
                    self._pass(from_client, to_server, "up"), self._pass(from_server, to_client, "down")
                )
        for end in ends:
            end.close()

    async def _pass(self, reader, writer, direction):
        sleeps, due = self._sleeps, 0.0

        def deliver(packet):
            if sleeps != self._sleeps or writer.is_closing():
                return
            if packet:
                writer.write(packet)
            else:
                writer.close()

        while True:
            packet = await reader.read(_PACKET_BYTES if self.poor else 2**16)
            if self.poor and sleeps == self._sleeps:
                sent = max(monotonic(), self._free_at[direction]) + len(packet) / BYTES_PER_SECOND
                self._free_at[direction] = sent
                due = max(due + 1e-6, sent + ONE_WAY_SECONDS)  # Timers that tie may run in any order.
                self._loop.call_at(due, deliver, packet)
            else:
                deliver(packet)
            if not packet:
                return
