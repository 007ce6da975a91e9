import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import InputError
from app.lessons import markup
from app.lessons.parse import LONGEST_FILE, parse_lesson
from app.lessons.rehearsal import rehearse
from app.lessons.source import LessonError
from app.web.routes.lessons import page_controls
from tests.support.server import ROOT

LESSON = """\
---
version: 1
title: Lines
---

## Move it

Some **text**.

```experiment
data:
  preset: blobs
network: {hidden: [], weights: [[[-15, 10, 10]]]}
```

```page
show: [train, training.learning_rate]
```

```predict
question: Will it?
choices: [Yes, No, 3]
answer: Yes
```

```task
do: Drag.
goal:
  - epoch == 0
  - learn_miss == 0
hint: Down.
show_me:
  - weights: {to: [-10, 10, 10]}
```

```claim
says: It starts wrong.
holds: learn_miss > 10%
```
"""


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def test_a_sound_lesson_is_read_whole():
    (step,) = parse_lesson(LESSON, page_controls()).steps
    assert step.html == "<p>Some <strong>text</strong>.</p>\n"
    assert step.prediction.choices == ["Yes", "No", "3"]
    assert step.task.script == [{"type": "weights", "layer": 0, "neuron": 0, "weights": [-10, 10, 10]}]
    assert {"step", "training.optimizer", "data", "diagram", "tabs"} <= set(step.hidden)
    assert not {"train", "run_bar", "training", "training.learning_rate", "feature_space"} & set(step.hidden)


def test_a_step_can_hide_what_is_otherwise_always_shown():
    def hidden(page):
        text = LESSON.replace("show: [train, training.learning_rate]", page)
        return set(parse_lesson(text, page_controls()).steps[0].hidden)

    assert hidden("hide: [figures]") == {"figures"}
    assert hidden("show: [train]\nhide: [feature_space]") - hidden("show: [train]") == {"feature_space"}


def test_windows_line_ends_change_nothing():
    assert parse_lesson(LESSON.replace("\n", "\r\n")) == parse_lesson(LESSON)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version: 1", "version: 2", "newer Neuroplane"),
        ("title: Lines", "colour: red\ntitle: Lines", "colour: unknown field"),
        ("## Move it", "Stray text\n\n## Move it", "belongs in a step"),
        ("  preset: blobs", "  preset: blobz", "'blobz' is not one of"),
        ("  preset: blobs", "  noise: 2000", "data.noise"),
        ("  preset: blobs", "  noise: .nan", "data.noise"),
        ("network: {hidden: [],", "network: {hidden: [300],", "limit of 256"),
        ("[-15, 10, 10]", "[-15, 11]", "network.weights"),
        ("```page", "```pages", 'no "pages" block'),
        ("show: [train,", "show: [trane,", 'no control is named "trane"'),
        ("show: [train,", "tab: nowhere\nshow: [train,", "tab: expected one of progress"),
        ("answer: Yes", "answer: Perhaps", "one of the choices"),
        ("do: Drag.", "do: Drag: now.", "quotes"),
        ("hint: Down.", "do: Twice.", "do: given twice"),
        ("hint: Down.", "hint: *Down*", "alphabetic"),
        ("hint: Down.", "hint: *down", "aliases"),
        ("hint: Down.", "hint: !!python/object/apply:print [1]", "tags"),
        ("hint: Down.", "hint: " + "[" * 30 + "]" * 30, "nested"),
        pytest.param("hint: Down.", "hint: " + "[" * 5000, "nest", id="5000 brackets"),
        ("show: [train,", "hide: [plot]\nshow: [train,", 'hide.0: no control is named "plot"'),
        ("learn_miss == 0", "lern_miss == 0", '"lern_miss" is not a measure'),
        ("learn_miss == 0", "print('x') == 0", "is not a measure"),
        ("learn_miss == 0", "norm(0) > 1", "write norm(layer, neuron)"),
        ("holds: learn_miss > 10%", "holds: [norm(0, 0) > 1]", "needs quotes"),
        ("  - weights: {to:", "  - wait: {to:", "wait: unknown field"),
        ("  - weights: {to: [-10, 10, 10]}", "  - open: {data: {preset: nope}}", "'nope' is not one of"),
        ("```claim", "```task ", "one task block at most"),
        ("```claim", "## Move it!\n```claim", "earlier step has this title"),
    ],
)
def test_a_fault_is_reported_with_its_line(old, new, cause):
    with pytest.raises(LessonError, match=re.escape(cause)) as raised:
        parse_lesson(LESSON.replace(old, new), page_controls())
    assert raised.value.line == line_of(LESSON, old)


@pytest.mark.parametrize(
    ("old", "new", "block", "cause"),
    [
        ("[-15, 10, 10]", "[-10, 10, 10]", "```task", "already met"),
        ("to: [-10, 10, 10]", "to: [-14, 10, 10]", "```task", "Training % wrong is"),
        ("weights: {to: [-10, 10, 10]}", "set: {training.speed: 1}", "```task", "unknown field"),
        ("learn_miss > 10%", "learn_miss > 90%", "```claim", "does not hold"),
        ("learn_miss > 10%", "seed > 1\nseeds: 5", "```claim", "holds for 3 seeds"),
    ],
)
def test_a_rehearsal_finds_tasks_and_claims_that_fail(old, new, block, cause):
    fault = next(rehearse(parse_lesson(LESSON.replace(old, new))))
    assert (fault.line, cause in fault.cause) == (line_of(LESSON, block), True)


@given(st.integers(0, len(LESSON)), st.integers(0, 12), st.text("`#-:[]{}&*!?|>'\"\n\t\0 1aé", max_size=6))
def test_a_damaged_file_is_read_or_refused_by_line(at, cut, inserted):
    text = LESSON[:at] + inserted + LESSON[at + cut :]
    try:
        assert parse_lesson(text, page_controls()).steps
    except LessonError as error:
        assert 1 <= error.line <= text.count("\n") + 2


def test_an_oversized_file_is_refused():
    with pytest.raises(InputError, match="more than the limit"):
        parse_lesson(LESSON + "x" * LONGEST_FILE)


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "![x](http://pictures.test/x.png)",
    "[x](javascript:alert(1))",
    "[x]( JaVa&#x53;cript:alert(1))",
    "[x](data:text/html,hi)",
    "<vbscript:x>",
    '[x](a "b\\" onclick=\\"c")',
    "|a|\n|:-:|\n|b|",
    "\n\n",
    "`",
]


@given(st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=4))
def test_text_never_becomes_active_markup(pieces):
    for tag, attributes in Tags(markup.render("".join(pieces))).found:
        assert tag in {"p", "a", "pre", "code", "table", "thead", "tbody", "tr", "th", "td"}
        assert attributes.keys() <= {"href", "title", "class"}
        assert re.fullmatch(r"http://.*|[^:]*", attributes.get("href", ""))


def test_the_lesson_folder_is_read_as_it_is_now(start_server, tmp_path):
    http = start_server(lessons_dir=tmp_path).http
    (tmp_path / "lines.md").write_text(LESSON.replace("Lines", "<b>Lines</b>"), "utf-8-sig")
    (tmp_path / "broken.md").write_text(LESSON.replace("blobs", "blobz"))
    (tmp_path / "new.md").write_text(LESSON)
    (tmp_path / "latin.md").write_text(LESSON + "é", "latin-1")
    assert http.get("/api/lessons").json()[-1]["id"] == "lines"
    page = http.get("/lessons").text
    assert "&lt;b&gt;Lines" in page
    assert "broken.md</strong>: line 12:" in page
    assert "new.md</strong>: name the file" in page
    assert "latin.md</strong>: this is not UTF-8" in page
    assert http.get("/lessons/broken").status_code == http.get("/api/lessons/broken").status_code == 404

    (tmp_path / "broken.md").write_text(LESSON)
    assert http.get("/lessons/broken").status_code == 200


def test_an_uploaded_file_is_read_or_refused_by_line(server):
    assert server.http.post("/api/lessons/read", content=LESSON).json()["title"] == "Lines"
    refused = server.http.post("/api/lessons/read", content=LESSON.replace("blobs", "blobz"))
    assert (refused.status_code, refused.json()["detail"][:21]) == (422, "line 12: data.preset:")


def test_the_command_reports_each_file(tmp_path):
    (tmp_path / "good.md").write_text(LESSON)
    (tmp_path / "bad.md").write_text(LESSON.replace("> 10%", "> 90%"))
    files = [tmp_path / name for name in ("good.md", "bad.md", "absent.md")]
    done = subprocess.run(
        [sys.executable, "-m", "app", "check-lesson", *files], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "good.md: every task" in done.stdout
    assert f"bad.md: line {line_of(LESSON, '```claim')}:" in done.stderr
    assert "absent.md: No such file" in done.stderr


def test_the_manual_s_example_is_a_sound_lesson():
    example = (ROOT / "docs/lessons.md").read_text("utf-8").split("````")[1].removeprefix("markdown\n")
    assert list(rehearse(parse_lesson(example, page_controls()))) == []
