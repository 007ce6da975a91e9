"""The lessons that a server offers: the built-in course, and the files in its lesson folder."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from threading import Lock

from app.errors import InputError, check_limit
from app.lessons.lesson import Lesson
from app.lessons.parse import LONGEST_FILE, parse_lesson
from app.lessons.scenes import Controls
from app.settings import settings

BUILT_IN = Path(__file__).parent / "course"
# These two names are pages of their own under /lessons.
_ID = re.compile(r"(?!(new|file)$)[A-Za-z0-9_-]{1,60}")
_reading = Lock()


def course(controls: Controls = ()) -> dict[str, Lesson]:
    """As the files are now. One in the lesson folder replaces the built-in lesson of the same name."""
    sound = {path.stem: found for path, found in _read_all(controls) if isinstance(found, Lesson)}
    return dict(sorted(sound.items(), key=lambda item: item[1].order))


def faulty_files(controls: Controls) -> dict[str, str]:
    return {path.name: found for path, found in _read_all(controls) if isinstance(found, str)}


def read_lesson(path: Path, controls: Controls) -> Lesson:
    try:
        check_limit("lesson", path.stat().st_size, LONGEST_FILE, "bytes")
        return parse_lesson(path.read_text(encoding="utf-8-sig"), controls)
    except OSError as error:
        raise InputError(str(error.strerror)) from None
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text. Save it as UTF-8") from None


def _read_all(controls: Controls) -> Iterator[tuple[Path, Lesson | str]]:
    folder = settings().lessons_dir or settings().data_dir / "lessons"
    for path in [*sorted(BUILT_IN.glob("*.md")), *sorted(folder.glob("*.md"))]:
        try:
            status = path.stat()
        except OSError as error:
            yield path, str(error.strerror)
        else:
            with _reading:  # When a class arrives at once, one thread reads and the others wait for it.
                found = _cached(path, controls, status.st_ctime_ns, status.st_mtime_ns, status.st_size)
            yield path, found


@lru_cache(maxsize=512)
def _cached(path: Path, controls: Controls, *_state: int) -> Lesson | str:
    if not _ID.fullmatch(path.stem):
        return 'name the file with letters, digits, - and _ only, and neither "new" nor "file"'
    try:
        return read_lesson(path, controls)
    except InputError as error:
        return str(error)
