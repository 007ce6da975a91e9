"""Finding the table in a grid: titles above it, its column names and units, its rows, and totals below it."""

import re
from collections import Counter
from dataclasses import dataclass

from app.data.tables.grid import Grid, counted, quoted
from app.data.tables.numbers import UNIT, is_missing, is_number
from app.errors import InputError, check_limit
from app.settings import settings

_SAMPLE_ROWS = 80
_MOST_TITLE_ROWS = 20
_MOST_FOOTER_ROWS = 5
_UNIT_CELL = re.compile(rf"\(.*\)|\[.*\]|-|{UNIT}")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average|summe|gesamt|mittelwert):?", re.IGNORECASE)


@dataclass
class Body:
    """Rows of one length. A name is empty where the file gives none."""

    names: list[str]
    rows: list[list[str]]
    lines: list[int]
    has_header: bool
    notes: list[str]


def find_body(grid: Grid, header: bool | None) -> Body:
    """`header` says whether a row of names comes first. None leaves that to the look of the rows."""
    if not grid.rows:
        raise InputError("file: it is empty")
    sample = [[cell.strip() for cell in row] for row in grid.rows[:_SAMPLE_ROWS]]
    later = sample[len(sample) // 2 :]
    width = Counter(map(len, later)).most_common(1)[0][0]
    if width < 2:
        raise InputError(
            f"line {grid.lines[0]}: found only one column. A table needs inputs and a target, "
            "separated by commas, semicolons, tabs or spaces"
        )
    top = _Top(sample, grid.lines, width, [row for row in later if len(row) == width])
    first, start = top.locate(header)
    end = _end_of_rows(grid.rows, start, width)
    body = Body([""] * width, grid.rows[start:end], grid.lines[start:end], first < start, [])
    if not body.rows:
        raise InputError(f"line {grid.lines[first]}: there are column names, but no rows below them")
    if body.has_header:
        _drop_repeats(body, grid.rows[first])
        body.names = _names(sample[first:start], body, grid.lines[first])
    _even_out(body)
    check_limit("table", len(body.rows), settings().max_rows, "rows")
    if first:
        body.notes.append(f"Skipped {counted(first, 'line')} above the table, from {_opening(sample[0])}.")
    if below := grid.rows[end:]:
        body.notes.append(
            f"Skipped {counted(len(below), 'line')} below the table, from {_opening(below[0])}."
        )
    if not body.has_header:
        body.notes.append("The first row holds values and not names, so the columns are numbered.")
    return body


class _Top:
    """The first rows of a grid, judged by what the rows further down look like."""

    def __init__(self, rows: list[list[str]], lines: list[int], width: int, typical: list[list[str]]) -> None:
        self.rows, self.lines, self.width = rows, lines, width
        columns = [
            [cell for cell in cells if not is_missing(cell, True)] for cells in zip(*typical, strict=True)
        ]
        self.numeric = [at for at, cells in enumerate(columns) if 2 * sum(map(is_number, cells)) > len(cells)]
        self.in_use = sum(map(any, zip(*typical, strict=True)))

    def locate(self, header: bool | None) -> tuple[int, int]:
        """Where the names begin and where the values begin. The two are equal without a header."""
        rows = self.rows
        first = self._after_details()
        while first < len(rows) - 1 and self._is_title(first):
            first += 1
        if header is False or not (header or self._has_names(first)):
            return first, first
        while first + 1 < len(rows) and self._is_wordy(rows[first + 1]):
            if self._is_units(rows[first + 1]):
                return first, first + 2
            if _filled(rows[first + 1]) < self.in_use - 1 or self._repeats_below(first + 1):
                break
            first += 1  # Names of groups of columns stood above the real names.
        return first, first + 1

    def _after_details(self) -> int:
        """Details such as `Rows, 30` can pass for values, but then a blank line sets the names apart."""
        head = range(1, min(len(self.rows), _MOST_TITLE_ROWS))
        gaps = [at for at in head if self.lines[at] > self.lines[at - 1] + 1]
        if len(gaps) == 1 and self._is_wordy(names := self.rows[gaps[0]]):
            is_new = names not in self.rows[: gaps[0]] and not self._is_units(names)
            if is_new and _filled(names) >= self.in_use and not self._repeats_below(gaps[0]):
                return gaps[0]
        return 0

    def _is_title(self, at: int) -> bool:
        row = self.rows[at]
        filled = [cell for cell in row if cell]
        if is_number(filled[0]):
            return False
        if len(filled) == 1:
            return self.in_use > 2 or len(row) == 1 or self._is_wordy(self.rows[at + 1]) or not row[-1]
        fits = len(row) in (self.width, self.width - 1) and 2 * len(filled) > self.in_use
        if fits or (filled[0] == "#" and len(row) == self.width + 1):
            return False
        names_follow = any(
            self._is_wordy(below) and _filled(below) >= self.in_use - 1
            for below in self.rows[at + 1 : at + _MOST_TITLE_ROWS]
        )
        return names_follow or filled[0].startswith("#") or filled[0].endswith(":")

    def _has_names(self, at: int) -> bool:
        row = self.rows[at]
        if self._is_wordy(row) or (len(row) != self.width and not any(map(is_number, row))):
            return True
        if self.numeric:
            return self._counts_columns(at)
        return not self._repeats_below(at)

    def _counts_columns(self, at: int) -> bool:
        """Whether the names are 0, 1, 2, ... or a run of years, above values that are nothing like them."""
        names = [cell for cell in self.rows[at] if cell.isascii() and cell.isdigit() and len(cell) < 5]
        numbers = list(map(int, names))
        is_run = len(numbers) >= 3 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        if not is_run or len(numbers) < len(self.numeric) - 1:
            return False
        return numbers[0] > 1800 or any("." in cell for row in self.rows[at + 1 :] for cell in row)

    def _is_wordy(self, row: list[str]) -> bool:
        """Whether it has mostly words where the table has numbers."""
        cells = [row[at] for at in self.numeric if at < len(row) and not is_missing(row[at], True)]
        return 2 * sum(map(is_number, cells)) < len(cells)

    def _is_units(self, row: list[str]) -> bool:
        filled = [cell for cell in row if cell]
        units = sum(bool(_UNIT_CELL.fullmatch(cell)) for cell in filled)
        only_over_numbers = all(at in self.numeric for at, cell in enumerate(row) if cell)
        return 2 * units > len(filled) or (
            only_over_numbers and len(filled) < self.in_use and bool(row[0]) <= units
        )

    def _repeats_below(self, at: int) -> bool:
        """Whether its words come again in their columns, as values do and names do not."""
        row = self.rows[at]
        below = [other for other in self.rows[at + 1 :] if other != row or not self.numeric]
        words = [column for column, cell in enumerate(row) if cell and column not in self.numeric]
        again = sum(any(other[column : column + 1] == [row[column]] for other in below) for column in words)
        return again > 0 and 2 * again >= len(words)


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _opening(row: list[str]) -> str:
    return quoted(" ".join(row[:20]).strip())


def _end_of_rows(rows: list[list[str]], start: int, width: int) -> int:
    end = len(rows)
    while end > max(start + 1, len(rows) - _MOST_FOOTER_ROWS):
        row = rows[end - 1]
        at, label = next((at, cell.strip()) for at, cell in enumerate(row) if cell.strip())
        is_remark = label.startswith("#") and len(row) != width
        is_remark |= _filled(row) == 1 and not is_number(label) and (width > 2 or len(row) == 1)
        if not (is_remark or _TOTAL.fullmatch(label)):
            break
        if any(other[at : at + 1] == [row[at]] for other in rows[start : end - 1]):
            break
        end -= 1
    return end


def _drop_repeats(body: Body, names: list[str]) -> None:
    """Files that were joined end to end have their header more than once."""
    if names in body.rows[1:]:
        kept = [at for at, row in enumerate(body.rows) if row != names]
        body.notes.append(f"Skipped {counted(len(body.rows) - len(kept), 'repeat')} of the column names.")
        body.rows, body.lines = [body.rows[at] for at in kept], [body.lines[at] for at in kept]


def _names(header: list[list[str]], body: Body, line: int) -> list[str]:
    width = len(body.names)
    names = header[0][1:] if header[0][0] == "#" and len(header[0]) > width else header[0]
    names = [names[0].removeprefix("# "), *names[1:]]
    for at, unit in enumerate(header[1][: len(names)] if len(header) > 1 else []):
        if unit.strip("-") and not names[at].endswith(suffix := f"({unit.strip('()[]')})"):
            names[at] = f"{names[at]} {suffix}"
    named = len(names) - (not names[-1])  # A separator at the end of each line adds no column.
    if len(names) >= width or not any("".join(row[named:]).strip() for row in body.rows):
        return names
    firsts = {row[0].strip() for row in body.rows}
    name_rows = len(firsts) == len(body.rows) and all(
        cell.isdigit() or not is_number(cell) for cell in firsts
    )
    if len(names) == width - 1 and name_rows:
        return ["Row name", *names]  # As R writes a table.
    raise InputError(
        f"line {line}: there are {counted(len(names), 'column name')}, but the rows have {width} values. "
        "If numbers have decimal commas, separate the columns with semicolons"
    )


def _even_out(body: Body) -> None:
    """Empty cells at the end of a row do not count, but any other difference in length is a fault."""
    longest = max(map(len, body.rows))
    while len(body.names) > longest and not body.names[-1]:
        body.names.pop()
    width = len(body.names)
    for at, row in enumerate(body.rows):
        if len(row) != width:
            if len(row) < width or "".join(row[width:]).strip():
                raise InputError(
                    f"line {body.lines[at]}: expected {width} values, as in the "
                    f"{'header' if body.has_header else 'other rows'}, but found {len(row)}"
                )
            body.rows[at] = row[:width]
