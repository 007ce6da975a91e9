import re
from typing import get_args

import pytest

from app.experiment.edits import EditNeuron
from app.protocol.commands import RUN_COMMANDS
from scripts.generate_reference import DOCS, regenerated


@pytest.mark.parametrize("name", ["api.md", "classroom.md", "deploying.md", "experiment-format.md"])
def test_generated_tables_are_current(name):
    page = (DOCS / name).read_text("utf-8")
    assert "<!-- generated" in page
    assert page == regenerated(page), "run: python -m scripts.generate_reference"


def test_every_run_message_is_documented():
    named = set(re.findall(r"`(\w+)`", (DOCS / "api.md").read_text("utf-8")))
    assert {*RUN_COMMANDS, *get_args(EditNeuron.model_fields["action"].annotation)} <= named
