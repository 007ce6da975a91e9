"""The one reader: a file's bytes to named, typed columns."""

import re
from dataclasses import dataclass

from app.data.tables.columns import Column, label_key, read_column, sample_marks
from app.data.tables.footer import first_unlabelled_total
from app.data.tables.grid import Grid, counted, quoted
from app.data.tables.header import Body, find_body
from app.data.tables.numbers import Mark, is_missing
from app.data.tables.text import Encoding, read_text
from app.data.tables.workbook import is_workbook, read_workbook
from app.errors import InputError, check_limit
from app.settings import settings

_SIGNS: dict[Mark, str] = {"point": ".", "comma": ","}


@dataclass
class Table:
    columns: list[Column]
    lines: list[int]
    has_header: bool
    sheet: str | None
    sheets: list[str]
    notes: list[str]

    def find(self, wanted: str, field: str) -> Column:
        """By name, or by number from 1. `#3` is the third column even where another is named 3."""
        wanted = wanted.strip()
        numbered = re.fullmatch(r"#?([0-9]{1,6})", wanted)
        by_number = [column for column in self.columns if numbered and column.number == int(numbered[1])]
        exact = [column for column in self.columns if wanted in (column.name, column.title)]
        alike = [column for column in self.columns if _name_key(column.title) == _name_key(wanted)]
        matches = (wanted.startswith("#") and by_number) or exact or by_number or alike
        if len(matches) == 1:
            return matches[0]
        if matches:
            numbers = " and ".join(str(column.number) for column in matches)
            raise InputError(f"{field}: columns {numbers} are named {quoted(wanted)}. Give a number instead")
        known = ", ".join(f"{column.number} {quoted(column.title)}" for column in self.columns[:30])
        raise InputError(f"{field}: there is no column {quoted(wanted)}. The columns are {known}")


def read_table(
    content: bytes,
    sheet: str | None = None,
    header: bool | None = None,
    decimal: Mark | None = None,
    encoding: Encoding | None = None,
) -> Table:
    check_limit("file", len(content), settings().max_bytes, "bytes")
    grid = read_workbook(content, sheet) if is_workbook(content) else read_text(content, encoding)
    body = find_body(grid, header)
    columns = _columns(body, grid, decimal)
    if end := first_unlabelled_total(columns):
        totals = counted(len(body.rows) - end, "line")
        body.notes.append(f"Skipped {totals} of sums or means, from line {body.lines[end]}.")
        body.rows, body.lines = body.rows[:end], body.lines[:end]
        columns = _columns(body, grid, decimal)
    notes = list(dict.fromkeys(grid.notes + body.notes))
    return Table(columns, body.lines, body.has_header, grid.sheet, grid.sheets, notes)


def _columns(body: Body, grid: Grid, decimal: Mark | None) -> list[Column]:
    named = [
        (name, cells)
        for name, raw in zip(body.names, zip(*body.rows, strict=True), strict=True)
        if any(cells := list(map(str.strip, raw))) or name
    ]
    mark = decimal or _usual_mark([cells for _, cells in named], grid)
    columns = [read_column(name, cells, body.lines, mark) for name, cells in named]
    for number, column in enumerate(columns, start=1):
        column.number = number
    columns[0].may_be_index = body.has_header and not columns[0].name  # As pandas and R write a table.
    return columns


def _usual_mark(columns: list[list[str]], grid: Grid) -> Mark | None:
    """The decimal mark of the table as a whole. None if values such as 1,234 are in real doubt."""
    shown: set[Mark] = set().union(*map(sample_marks, columns))
    if shown:
        return shown.pop() if len(shown) == 1 else None
    # Semicolons come from countries that write 1.234 for a thousand and more, but not only from those.
    doubtful = re.compile(r"\d[.,]\d{3}" if grid.separator == ";" else r"\d,\d{3}")
    marked = [cells for cells in columns if doubtful.search("\n".join(cells))]
    if not marked:
        return "point"
    numbers = [cell for cells in marked for cell in cells if not is_missing(cell, True)]
    for mark, sign in _SIGNS.items():
        if grid.separator == ";" and all(sign in cell for cell in numbers):
            grid.notes.append(f"Took the {mark} in {quoted(numbers[0])} for a decimal mark.")
            return mark
    return None


def _name_key(name: str) -> str:
    return label_key(name).replace("_", "")
