"""Text files as grids: separated by commas, semicolons, tabs or bars, or aligned with spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Literal

import chardet

from app.data.tables.grid import Grid, check_extent
from app.data.tables.numbers import is_number
from app.errors import InputError

Encoding = Literal["utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949"]

# A table has too few letters to tell one code page from another: "Größe" is valid Chinese too.
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_WIDE_GAP = "  "
# Of two that fit equally well, the earlier wins.
_SEPARATORS = ("\t", ";", ",", "|", _WIDE_GAP, " ")
_SAMPLE_LENGTH = 200_000
_SAMPLE_ROWS = 60
_DECLARED_SEPARATOR = re.compile(r'"?sep=([,;|\t])"?[,;]*(?=\n)')
_OPENING_COMMENTS = re.compile(r"\A(#.*\n)+")
_RULE = re.compile(r"```\w*|[-=:+| ]*(---|===)[-=:+| ]*")
_HARD_SEPARATOR = re.compile(r"[\t;,|]")


def read_text(content: bytes, chosen: Encoding | None) -> Grid:
    encoding = (
        chosen or chardet.detect(content, include_encodings=_DETECTED, max_bytes=len(content) + 1)["encoding"]
    )
    if encoding is None:
        raise InputError("file: this is neither text nor a workbook. Save the table as CSV or xlsx")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read().rstrip(" \n")
    except UnicodeError as error:
        raise InputError(f"file: it is not valid {encoding} text. Choose another encoding") from error
    lines = text.count("\n") + 1
    check_extent(lines, 0, 0)
    if text.lstrip().startswith(("{", "[{", "[[", "<!", "<?xml", "<html", "%PDF")):
        raise InputError(
            "line 1: this is JSON, markup or a document, and not a table. Save it as CSV or xlsx"
        )
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        sample = _OPENING_COMMENTS.sub("", text[:_SAMPLE_LENGTH])
        separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    if separator.strip(" "):
        check_extent(lines, 0, text.count(separator))
    grid, cells = Grid([], [], separator), 0
    for line, row in _rows(text, separator):
        grid.rows.append(row)
        grid.lines.append(line)
        cells += len(row)
        if len(row) > 100 or line % 1000 == 0:
            check_extent(0, len(row), cells)
    if not chosen and not encoding.lower().startswith(("ascii", "utf")):
        grid.notes.append(f"Read the text as {encoding}. If names look wrong, set the encoding.")
    return grid


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines: Iterator[str] = io.StringIO(text)
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    elif separator == _WIDE_GAP:
        lines, separator = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            joined = "".join(row)
            if reader.line_num > line:
                _check_line_breaks(row, line, separator)
            if joined.strip() and not _RULE.fullmatch(joined):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: a value is far too long. Is a closing quote missing?") from error


def _check_line_breaks(row: list[str], line: int, separator: str) -> None:
    """A stray quote swallows the rows after it, which then look like one cell of many lines."""
    for cell in row:
        swallowed = cell.split("\n")[1:]
        least = max(1, len(row) - 1)
        if separator == " " or any(part.count(separator) >= least for part in swallowed):
            raise InputError(f"line {line}: a quote opens here and is not closed on this row")


def _fit(sample: str, separator: str) -> float:
    """High where the separator gives rows of one length, with numbers and no other separators in them."""
    rows: list[list[str]] = []
    try:
        for _, row in islice(_rows(sample, separator), _SAMPLE_ROWS):
            rows.append(row)
    except InputError:
        pass  # The rows so far are enough. Reading the whole file names the fault.
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if not lengths:
        return -2
    width, agreeing = lengths.most_common(1)[0]
    cells = [cell.strip() for row in rows if len(row) == width for cell in row[:50]]
    merit = sum(1 if is_number(cell) else -bool(_HARD_SEPARATOR.search(cell)) for cell in cells)
    return 2 * agreeing / len(rows) + (agreeing == len(rows)) / 2 + merit / len(cells)
