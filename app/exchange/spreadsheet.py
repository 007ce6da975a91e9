"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

Cell = str | int | float | None

CSV_MEDIA_TYPE = "text/csv; charset=utf-8"
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Numbers stay numbers, None is an empty cell, and no text can run as a formula."""
    out = io.StringIO()
    # Quoting all text keeps it in one cell where the spreadsheet also splits at semicolons or tabs.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in chain([header], rows)
    )
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes a local code page.


def _as_text(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
