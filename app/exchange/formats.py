"""What a run can be exported as."""

from typing import Literal

from app.exchange.spreadsheet import CSV_MEDIA_TYPE

Format = Literal["experiment", "numpy", "pytorch", "onnx", "points", "predictions", "history"]

_PYTHON = "text/x-python; charset=utf-8"
MEDIA_TYPES: dict[Format, str] = {
    "experiment": "application/json",
    "numpy": _PYTHON,
    "pytorch": _PYTHON,
    "onnx": "application/octet-stream",
    "points": CSV_MEDIA_TYPE,
    "predictions": CSV_MEDIA_TYPE,
    "history": CSV_MEDIA_TYPE,
}
