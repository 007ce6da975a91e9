"""What follows a table's rows: totals and remarks."""

import math
import re

import numpy as np

from app.data.tables.columns import Column
from app.data.tables.numbers import is_number

_MOST_FOOTER_ROWS = 20
_MOST_UNLABELLED_TOTALS = 3
_FEWEST_ROWS_TO_TOTAL = 5
_TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|summe|gesamt|mittelwert)( \(.*\))?:?", re.IGNORECASE
)
# One of these alone proves nothing: the last pupil on a list may be called Max.
_STATISTIC = re.compile(
    r"(min|max)(imum)?:?|(median|count|sd|st(an)?d(ard)?\.? ?(dev(iation)?)?|variance)\.?:?", re.IGNORECASE
)
_CAPTION = re.compile(r"[^\W\d][\w ]*:( .*)?")


def end_of_rows(rows: list[list[str]], start: int, width: int) -> int:
    """Where the footer begins, going by its words."""
    end, statistic_below = len(rows), False
    for at in reversed(range(max(start + 1, end - _MOST_FOOTER_ROWS), end)):
        row = rows[at]
        filled = [(column, cell.strip()) for column, cell in enumerate(row) if cell.strip()]
        column, label = filled[0]
        is_alone = len(filled) == 1 and not is_number(label) and (width > 2 or len(row) == 1)
        is_remark = len(filled) != width and (_CAPTION.fullmatch(label) or is_comment(row, width))
        is_statistic = bool(_STATISTIC.fullmatch(label))
        if not (is_alone or is_remark or is_statistic or _TOTAL.fullmatch(label)):
            break
        if any(other[column : column + 1] == [row[column]] for other in rows[start:at]):
            break
        if statistic_below or not is_statistic:
            end = at
        statistic_below = is_statistic
    return end


def is_comment(row: list[str], width: int) -> bool:
    return len(row) != width and row[0].startswith(("# ", "##"))


def first_unlabelled_total(columns: list[Column]) -> int | None:
    """A row near the end that holds the sums or the means of those above it, going by its numbers."""
    count = len(columns[0].values)
    last = range(max(_FEWEST_ROWS_TO_TOTAL, count - _MOST_UNLABELLED_TOTALS), count)
    return next((at for at in last if _is_total(columns, at)), None)


def _is_total(columns: list[Column], at: int) -> bool:
    sums, means = [], []
    for column in (column for column in columns if column.present[at]):
        value, above = column.values[at], column.values[:at][column.present[:at]]
        if column.labels is not None:
            if value in above:
                return False
        elif np.count_nonzero(above) > 2:  # In a truth table, a 1 is the sum of the 1 above it.
            sums.append(math.isclose(value, above.sum(), rel_tol=1e-3))
            means.append(abs(value - above.mean()) < above.std() / 100)
    return len(sums) > 1 and (all(sums) or all(means))
