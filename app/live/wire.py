"""How the web process and a worker talk: batches of letters, pickled, over a socket pair."""

import pickle
import struct
from typing import Any

# The number of the job or run that it concerns, its kind, and its content.
type Letter = tuple[int, str, Any]

_LENGTH = struct.Struct("<Q")


def pack(letters: list[Letter]) -> bytes:
    body = pickle.dumps(letters, pickle.HIGHEST_PROTOCOL)
    return _LENGTH.pack(len(body)) + body


class Unpacker:
    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[Letter]:
        """The letters of every batch that these bytes complete."""
        self._buffer += data
        letters: list[Letter] = []
        while len(self._buffer) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(self._buffer)[0]
            if len(self._buffer) < end:
                break
            letters += pickle.loads(self._buffer[_LENGTH.size : end])
            del self._buffer[:end]
        return letters
