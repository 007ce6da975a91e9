"""A few points of every preset, for the page's thumbnails."""

from functools import cache
from typing import Any

import numpy as np
from fastapi import APIRouter

from app.data.presets import PRESETS
from app.experiment.data import Data, Rows
from app.experiment.dataset import Dataset

router = APIRouter(include_in_schema=False)

_POINTS = 120
# A thumbnail is about 50 pixels wide, so more places than this would only add bytes.
_PLACES = 100
_INSET = 9


@router.get("/api/thumbnails")
@cache
def thumbnails() -> dict[str, dict[str, Any]]:
    return {name: _thumbnail(name).model_dump(exclude_unset=True) for name in PRESETS}


def _thumbnail(name: str) -> Data:
    """The rows become whole numbers from 0 to 100 within the plot's own ranges."""
    data = Dataset(Data(preset=name, count=_POINTS, test_share=0)).data
    rows, bounds = data.learn or Rows(), np.array(data.bounds)
    table = np.column_stack([np.reshape(rows.x, (-1, data.width)), rows.y])
    ranged = table[:, : len(bounds)]
    ranged[:] = np.round(_PLACES * (ranged - bounds[:, 0]) / (bounds[:, 1] - bounds[:, 0]))
    return Data(
        task=data.task,
        learn=Rows(x=table[:, :-1].tolist(), y=table[:, -1].tolist()),
        feature_names=data.feature_names,
        bounds=[(-_INSET, _PLACES + _INSET)] * len(bounds),
    )
