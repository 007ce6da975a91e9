"""One column of a table: what kind of thing it holds, and its values."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from app.data.tables.grid import quoted
from app.data.tables.numbers import Mark, Reading, is_missing, marks_shown, read_number

Kind = Literal["number", "category", "text", "date", "id", "constant", "empty"]

FEW_VALUES = 12
_MOST_CATEGORIES = 30
_LARGEST = 1e15
_SAMPLE = 200
_ONLY_DIGITS = re.compile(r"[-+.\deE\n]*", re.ASCII)
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}(\b|T\d).*|\d\d?:\d\d\b.*"
    r"|\d\d?\.?[- ][^\W\d]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9}\.? \d\d?, \d{4}\b.*"
)
_DATE_NAME = re.compile(r"(^|[\W_])(date|datum)($|[\W_])", re.IGNORECASE)
_DAYS_TO_1955 = 20_000  # Spreadsheets keep a date as the days since 1900.
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|row name)$|^id[\W_]|^unnamed: 0$)|[a-z](Id|ID)$")
_COUNTER_NAME = re.compile(r"(^|[\W_])(number|no|nr|index|row|rownames)\.?$|^#$", re.IGNORECASE)
_NOT_PART_OF_A_LABEL = re.compile(r"\x1b\[[\d;]*m|[\s\x00-\x1f\u200b\ufeff]")
_YES_OR_NO = {"y": "yes", "true": "yes", "1": "yes", "n": "no", "false": "no", "0": "no"}
_ANY_UNIT = re.compile(r"(.*\d) ([^\s\d]\S{0,15})")
_CODES_FOR_MISSING = (-999, -9999)


@dataclass(eq=False)
class Column:
    """`values` holds numbers, or positions in `labels` for words. NaN marks a missing value."""

    name: str
    values: NDArray[np.float64]
    labels: list[str] | None = None
    unit: str = ""
    doubt: tuple[str, str] | None = None  # A cell that cannot be read, and why.
    doubt_line: int = 0
    notes: list[str] = field(default_factory=list)
    number: int = 0
    may_be_index: bool = False

    @property
    def title(self) -> str:
        name = self.name or f"Column {self.number}"
        return f"{name} ({self.unit})" if self.unit else name

    @property
    def fault(self) -> str | None:
        """Why it cannot be used. That matters only if somebody wants it."""
        if self.doubt is None:
            return None
        cell, cause = self.doubt
        column = quoted(self.name) if self.name else self.number
        return f"line {self.doubt_line}, column {column}: {quoted(cell)} {cause}"

    @cached_property
    def present(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.values)

    @cached_property
    def distinct(self) -> NDArray[np.float64]:
        return np.unique(self.values[self.present])

    @property
    def is_whole(self) -> bool:
        return bool((self.distinct % 1 == 0).all())

    @cached_property
    def kind(self) -> Kind:
        count, rows = len(self.distinct), int(self.present.sum())
        if count < 2 and not self.fault:
            return "constant" if count else "empty"
        if _ID_NAME.search(self.name) and (count > FEW_VALUES or count == rows):
            return "id"
        if self.labels is None:
            if _DATE_NAME.search(self.name) and bool(np.all(self.distinct > _DAYS_TO_1955)):
                return "date"
            return "id" if self._counts_rows() else "number"
        if all(map(_DATE.fullmatch, self.labels[:_SAMPLE])):
            return "date"
        if count == rows > 3:
            return "id"
        return "category" if count <= min(_MOST_CATEGORIES, max(FEW_VALUES, rows / 2)) else "text"

    def label(self, value: float) -> str:
        return f"{value:.15g}" if self.labels is None else self.labels[int(value)]

    def _counts_rows(self) -> bool:
        if len(self.distinct) < 5 or not self.is_whole:
            return False
        steps = np.diff(self.values[self.present])
        if self.may_be_index or _COUNTER_NAME.search(self.name):
            return bool((steps == 1).mean() > 0.5) or len(self.distinct) == len(self.values)
        return bool((steps == 1).all())


def label_key(text: str) -> str:
    """The same for spellings that differ only by case, spaces, a full stop or their Unicode form."""
    return _NOT_PART_OF_A_LABEL.sub("", unicodedata.normalize("NFKC", text)).casefold().removesuffix(".")


def sample_marks(cells: list[str]) -> set[Mark]:
    """The decimal marks that a column's first values prove, if it is a column of numbers."""
    readings = [read_number(cell) for cell in cells[:_SAMPLE] if not is_missing(cell, True)]
    return set() if None in readings else marks_shown(filter(None, readings))


def read_column(name: str, cells: list[str], lines: list[int], mark: Mark | None) -> Column:
    """`mark` settles values such as 1,234, where nothing else in the column does."""
    column = _read_plain(name, cells, mark) or _read_numbers(name, cells, mark)
    if column is None:
        return _read_words(name, cells)
    too_large = np.flatnonzero(np.abs(column.values) > _LARGEST)
    if len(too_large):
        column.doubt = cells[too_large[0]], "is too large. The limit is 1e15"
        column.values[too_large] = np.nan
    for code in _CODES_FOR_MISSING:
        if code in column.values and not (column.values[column.values != code] < code / 2).any():
            line = lines[int(np.argmax(column.values == code))]
            column.notes.append(f"Took {code} on line {line} for a number. If it means missing, write NA.")
    if column.doubt:
        column.doubt_line = lines[cells.index(column.doubt[0])]
    return column


def _read_plain(name: str, cells: list[str], mark: Mark | None) -> Column | None:
    """The quick way, for columns that hold only bare numbers and the commonest blanks."""
    joined = "\n".join(cells)
    if mark == "comma" and "." not in joined:
        joined = joined.replace(",", ".")
    elif mark != "point" and "." in joined:
        return None
    parts = joined.split("\n")
    if len(parts) != len(cells) or not _ONLY_DIGITS.fullmatch(joined.replace("NA", "").replace("?", "")):
        return None
    try:
        return Column(name, np.array([np.nan if part in ("", "NA", "?") else float(part) for part in parts]))
    except ValueError:
        return None


def _read_numbers(name: str, cells: list[str], mark: Mark | None) -> Column | None:
    counts = Counter(cells)
    given = [cell for cell in counts if not is_missing(cell, True)]
    read = _read_with_unit if _share_a_unit(given[:_SAMPLE]) else read_number
    if not any(map(read, given[:_SAMPLE])):
        return None
    readings = {cell: reading for cell in given if (reading := read(cell))}
    words = [cell for cell in given if cell not in readings]
    odd, rows = sum(counts[word] for word in words), sum(counts[cell] for cell in given)
    are_categories = len(given) <= FEW_VALUES and odd >= max(2, rows / 20)  # Such as 1, 2 and "3+".
    are_remarks = len(words) <= 3 and len(readings) > FEW_VALUES  # Such as "<0.1", however often.
    if not are_remarks and (are_categories or odd > max(1, rows / 5) or 2 * odd > rows):
        return None
    column = Column(name, np.empty(0))
    mark, doubt = _choose_mark(readings, mark)
    units = {reading.unit: cell for cell, reading in reversed(readings.items())}
    if words:
        doubt = words[0], "is not a number, unlike the rest. Correct it, or leave the column out"
    elif len(units) > 1:
        usual = Counter(reading.unit for reading in readings.values()).most_common(1)[0][0]
        stray = next(cell for unit, cell in units.items() if unit != usual)
        doubt = stray, f"is not in the same unit as {quoted(units[usual])}"
    elif (unit := next(iter(units))) not in name.replace("(", " ").replace(")", " ").split():
        column.unit = unit
    column.doubt = doubt
    worth = {cell: reading.comma if mark == "comma" else reading.point for cell, reading in readings.items()}
    column.values = np.array([worth.get(cell) for cell in cells], dtype=float)
    return column


def _share_a_unit(cells: list[str]) -> bool:
    """Any word is a unit if it follows many different numbers."""
    units = {parts and parts[2] for parts in map(_ANY_UNIT.fullmatch, cells)}
    return len(cells) > FEW_VALUES and len(units) == 1 and None not in units


def _read_with_unit(cell: str) -> Reading | None:
    parts = _ANY_UNIT.fullmatch(cell)
    reading = parts and read_number(parts[1])
    return reading._replace(unit=parts[2]) if parts and reading else None


def _choose_mark(
    readings: dict[str, Reading], mark: Mark | None
) -> tuple[Mark | None, tuple[str, str] | None]:
    """The column's decimal mark, and the cell that puts it in doubt, if any, with the reason."""
    shown = marks_shown(readings.values())
    if len(shown) == 1:
        return shown.pop(), None
    if shown:
        commas = [cell for cell, reading in readings.items() if reading.point is None]
        points = [cell for cell, reading in readings.items() if reading.comma is None]
        rare, usual = sorted([commas, points], key=len)
        return "comma" if usual is commas else "point", (
            rare[0],
            f"has another decimal mark than {quoted(usual[0])}",
        )
    for cell, (point, comma, _) in readings.items():
        if mark is None and point != comma:
            return None, (
                cell,
                f"could be {point:.15g} or {comma:.15g}. Set the decimal mark to point or comma",
            )
    return mark, None


def _read_words(name: str, cells: list[str]) -> Column:
    spellings: dict[str, list[str]] = {}
    for cell, _ in Counter(cells).most_common():
        if not is_missing(cell) and (key := label_key(cell)):
            spellings.setdefault(key, []).append(cell)
    if "+" not in spellings:  # Or else a dash is a class.
        spellings = {key: group for key, group in spellings.items() if key.strip("-–—")}
    if spellings.keys() <= {*_YES_OR_NO, *_YES_OR_NO.values()}:
        for other, usual in _YES_OR_NO.items():
            if other in spellings:
                spellings.setdefault(usual, []).extend(spellings.pop(other))
    # "ja" comes before "nein", but no should be 0 in every language.
    groups = [
        spellings[key] for key in sorted(spellings, key=lambda key: (key not in ("nein", "nee", "nej"), key))
    ]
    position = {cell: at for at, group in enumerate(groups) for cell in group}
    column = Column(
        name, np.array([position.get(cell) for cell in cells], dtype=float), [g[0] for g in groups]
    )
    if merged := [f"{quoted(other)} as {quoted(group[0])}" for group in groups for other in group[1:]]:
        more = ", and more like these" if len(merged) > 5 else ""
        column.notes.append(f"Counted {', '.join(merged[:5])}{more}.")
    return column
