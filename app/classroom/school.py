"""All the rooms that this replica serves."""

from prometheus_client import Gauge

from app.classroom.door import Door
from app.classroom.mirror import Mirror, Occupant
from app.classroom.records import Room
from app.classroom.stores.base import Store
from app.classroom.stores.sqlite import SqliteStore
from app.live.pool import Pool
from app.settings import settings

_ROOMS = Gauge("neuroplane_rooms", "Rooms with someone connected to this replica.")
_PEOPLE = Gauge("neuroplane_room_connections", "Connections to this replica that have joined a room.")


def configured_store() -> Store:
    if url := settings().redis_url:
        from app.classroom.stores.redis import RedisStore  # Slow to import, and seldom needed.

        return RedisStore(url)
    return SqliteStore(settings().data_dir)


class School:
    def __init__(self, store: Store, pool: Pool) -> None:
        self.store, self.pool, self.door = store, pool, Door(store)
        self._mirrors: dict[str, Mirror] = {}
        _ROOMS.set_function(lambda: len(self._mirrors))
        _PEOPLE.set_function(lambda: sum(len(mirror.occupants) for mirror in self._mirrors.values()))

    def enter(self, room: Room, occupant: Occupant) -> Mirror:
        if room.code not in self._mirrors:
            self._mirrors[room.code] = Mirror(room)
            self.store.listen(room.code, self._mirrors[room.code])
        self._mirrors[room.code].occupants.add(occupant)
        return self._mirrors[room.code]

    def leave(self, mirror: Mirror, occupant: Occupant) -> None:
        mirror.occupants.discard(occupant)
        if not mirror.occupants:
            del self._mirrors[mirror.room.code]
            mirror.stop()
            self.store.listen(mirror.room.code, None)
