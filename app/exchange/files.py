"""Experiment files, and files that hold a link."""

import json
import re
from typing import BinaryIO

from pydantic import BaseModel

from app.errors import InputError
from app.exchange.links import read_link, unpacks_within
from app.experiment.document import Experiment
from app.settings import settings


class _Report(BaseModel):
    experiment: Experiment


def read_within_limit(file: BinaryIO) -> bytes:
    limit = settings().max_bytes
    content = file.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"file: it is larger than the limit of {limit:,} bytes")
    return content


def read_experiment(content: bytes) -> Experiment:
    """An experiment, a training report that holds one, or a link."""
    text = _text(content)
    if _is_link(text):
        return read_link(text)
    if re.match(r'\{\s*"experiment"\s*:', text):
        return _Report.model_validate_json(text).experiment
    return Experiment.model_validate_json(text)


def is_within(content: bytes, limit: int) -> bool:
    """Whether it is that small, also once it is unpacked."""
    return len(content) <= limit and (not _is_link(text := _text(content)) or unpacks_within(text, limit))


def _text(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace").strip()


def _is_link(text: str) -> bool:
    return bool(re.match(r"https?://|playground\.tensorflow\.org|#|\w+=", text))
