"""The table that every benchmark adds its rows to."""

from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    measured: str
    target: str
    met: bool


def markdown(rows: Iterable[Row]) -> str:
    lines = [
        f"| {row.work} | {row.measured} | {row.target} | {'yes' if row.met else '**no**'} |" for row in rows
    ]
    return "\n".join(["| Work | Measured | Target | Met |", "|---|---|---|---|", *lines])
