"""The course, its pages, and lesson files that users bring or make."""

import asyncio
from functools import cache, lru_cache

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from app.errors import InputError, check_limit
from app.experiment.fields import Model
from app.lessons.authoring import Addition, Draft, extend
from app.lessons.course import course, faulty_files
from app.lessons.lesson import Lesson
from app.lessons.measures import MEASURES
from app.lessons.parse import LONGEST_FILE, parse_lesson
from app.lessons.progress import CourseProgress, ProgressMerge, merge_progress
from app.lessons.review import LessonReview, ReviewRequest, review
from app.lessons.scenes import Controls
from app.live.isolation import isolated
from app.web.computing import compute, described
from app.web.hideable import hideable
from app.web.rendering import render

router = APIRouter()

_AUTHORS_CHOICE = (
    *("train", "step", "reset", "new_weights", "view.speed", "counters", "timeline"),
    *("tools", "line_controls", "plot_options", "data", "network", "training", "diagram", "tabs", "advice"),
)


class LessonEntry(Model):
    id: str
    title: str
    summary: str
    core: bool
    minutes: int | None


@cache
def page_controls() -> Controls:
    return tuple((name, control.parents) for name, control in hideable().items())


# The handlers that read the course are not async, so that they run in a thread.
@router.get("/api/lessons")
def list_lessons() -> list[LessonEntry]:
    """The course in order. Each lesson has a page at `/lessons/ID`."""
    return [
        LessonEntry(id=id, title=each.title, summary=each.summary, core=each.core, minutes=each.minutes)
        for id, each in course(page_controls()).items()
    ]


@router.get("/api/lessons/{id}", responses={404: {"description": "There is no such lesson."}})
def get_lesson(id: str) -> Lesson:
    """One lesson, with its steps."""
    if lesson := course(page_controls()).get(id):
        return lesson
    raise HTTPException(404, "id: this server has no such lesson")


@router.post("/api/lessons/read")
async def read_lesson_file(request: Request) -> Lesson:
    """The body is a lesson file. A fault is reported with its line."""
    body = await request.body()
    check_limit("lesson", len(body), LONGEST_FILE, "bytes")
    try:
        return await asyncio.shield(_reading(body.decode("utf-8-sig", errors="replace")))
    except InputError:
        _reading.cache_clear()  # The cause may pass, as when the server is busy.
        raise


@lru_cache(maxsize=8)
def _reading(text: str) -> asyncio.Task[Lesson]:
    """A file that is handed to a whole class is read once."""
    return asyncio.create_task(isolated(parse_lesson, text, page_controls()))


@router.post("/api/lessons/review")
async def review_lesson(request: ReviewRequest) -> LessonReview:
    """The faults of a lesson file, by line."""
    return await isolated(review, request, page_controls())


@router.post("/api/lessons/extend")
async def extend_lesson(addition: Addition) -> Draft:
    """Adds a step, a task or a question to the text of a lesson."""
    return await isolated(extend, addition, page_controls())


@router.post("/api/lessons/progress", **described(ProgressMerge, CourseProgress))
async def open_progress(request: Request) -> Response:
    """Checks a progress file, and merges it with the progress in a browser."""
    return await compute(request, merge_progress, ProgressMerge)


@router.get("/lessons", include_in_schema=False)
def course_page(request: Request) -> HTMLResponse:
    return _course_page(request)


@router.get("/lessons/new", include_in_schema=False)
def author_page(request: Request) -> HTMLResponse:
    controls = {name: hideable()[name].label or name.capitalize() for name in _AUTHORS_CHOICE}
    measures = {name: measure for name, measure in MEASURES.items() if not measure.arguments}
    return render(request, "lessons/author.html", controls=controls, measures=measures)


@router.get("/lessons/file", include_in_schema=False)
def file_page(request: Request) -> HTMLResponse:
    return render(request, "lessons/lesson.html", id="", lesson=None, following=None)


@router.get("/lessons/{id}", include_in_schema=False)
def lesson_page(request: Request, id: str) -> HTMLResponse:
    lessons = course(page_controls())
    if id not in lessons:
        return _course_page(request, missing=id[:60])
    later = list(lessons)[list(lessons).index(id) + 1 :]
    # The core lessons are a path of their own, and lead from one to the next.
    onward = [other for other in later if lessons[other].core and lessons[id].core] or later
    return render(
        request, "lessons/lesson.html", id=id, lesson=lessons[id], following=next(iter(onward), None)
    )


def _course_page(request: Request, missing: str = "") -> HTMLResponse:
    parts: dict[str, dict[str, Lesson]] = {}
    for id, lesson in course(page_controls()).items():
        parts.setdefault(lesson.part, {})[id] = lesson
    context = {"parts": parts, "faults": faulty_files(page_controls()), "missing": missing}
    return render(request, "lessons/course.html", 404 if missing else 200, **context)
