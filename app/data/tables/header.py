"""Finding the table in a grid: titles above it, its column names and units, and its rows."""

import re
from collections import Counter
from dataclasses import dataclass

from app.data.tables.footer import end_of_rows, is_comment
from app.data.tables.grid import Grid, counted, quoted
from app.data.tables.numbers import UNIT, is_missing, is_number
from app.errors import InputError, check_limit
from app.settings import settings

_SAMPLE_ROWS = 80
_MOST_TITLE_ROWS = 20
_FEWEST_SIDEWAYS_COLUMNS = 8
_UNIT_CELL = re.compile(rf"\(.*\)|\[.*\]|-|{UNIT}")
_SPACES_HINT = "If names or values have spaces in them, separate the columns with commas"
_HINTS = {
    " ": _SPACES_HINT,
    "  ": _SPACES_HINT,
    ",": "If numbers or words have commas in them, separate the columns with semicolons",
}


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
    if header is None:
        _check_upright(grid)
    comments = next((at for at, row in enumerate(grid.rows) if not row[0].startswith("#")), 0)
    sample = [[cell.strip() for cell in row] for row in grid.rows[: 2 * comments + _SAMPLE_ROWS]]
    later = sample[max(comments, len(sample) // 2) :]
    width = Counter(map(len, later)).most_common(1)[0][0]
    if width < 2:
        raise InputError(
            f"line {grid.lines[0]}: found only one column. A table needs inputs and a target, "
            "separated by commas, semicolons, tabs or spaces"
        )
    top = _Top(sample, grid.lines, width, [row for row in later if len(row) == width])
    first, start = top.locate(header)
    end = end_of_rows(grid.rows, start, width)
    body = Body([""] * width, grid.rows[start:end], grid.lines[start:end], first < start, [])
    if not body.rows:
        raise InputError(f"line {grid.lines[first]}: there are column names, but no rows below them")
    _drop_strays(body, grid.rows[first] if body.has_header else None)
    hint = f". {_HINTS[grid.separator]}" if grid.separator in _HINTS else ""
    if body.has_header:
        body.names = _names(sample[first:start], body, grid.lines[first], hint)
    _even_out(body, hint)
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
            if self._is_units(rows[first + 1]) or self._describes_names(first + 1):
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
        if is_number(filled[0]):  # Only a year, alone above the names.
            return len(filled) == 1 and self._is_wordy(self.rows[at + 1])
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

    def _describes_names(self, at: int) -> bool:
        """Units of any spelling, types or questions, under a row that gives each column a name of its own."""
        names = {name for name in self.rows[at - 1] if name}
        is_whole = len(names) >= self.in_use and not self.rows[at - 1][0].startswith("#")
        described = sum(bool(cell) for column, cell in enumerate(self.rows[at]) if column in self.numeric)
        return is_whole and described > 1 and not self._repeats_below(at)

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


def _drop_strays(body: Body, names: list[str] | None) -> None:
    """Comments between the rows, and the header again where files were joined end to end."""
    width = len(body.names)
    strays = {at for at, row in enumerate(body.rows) if row == names or is_comment(row, width)}
    if 0 < len(strays) < len(body.rows):
        first = body.lines[min(strays)]
        lines = counted(len(strays), "line")
        body.notes.append(f"Skipped {lines} of comments or repeated names, the first on line {first}.")
        body.rows = [row for at, row in enumerate(body.rows) if at not in strays]
        body.lines = [line for at, line in enumerate(body.lines) if at not in strays]


def _check_upright(grid: Grid) -> None:
    """A table on its side is low and wide, with names down its first column and numbers along its top."""
    top = grid.rows[0]
    if len(top) > max(_FEWEST_SIDEWAYS_COLUMNS, 2 * len(grid.rows)) and len(grid.rows) > 1:
        firsts = {row[0] for row in grid.rows if row[0].strip() and not is_number(row[0].strip())}
        if len(firsts) == len(grid.rows) and all(is_number(cell.strip()) for cell in top[1:]):
            raise InputError(
                f"line {grid.lines[0]}: each example seems to be a column, and needs to be a row. "
                "Transpose the table, or say whether its first row holds names"
            )


def _names(header: list[list[str]], body: Body, line: int, hint: str) -> list[str]:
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
        f"line {line}: there are {counted(len(names), 'column name')}, but the rows have {width} values{hint}"
    )


def _even_out(body: Body, hint: str) -> None:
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
                    f"{hint if len(row) > width else ''}"
                )
            body.rows[at] = row[:width]
