"""Numbers as people write them: 1,234.5 and 1.234,5, with a unit, or not there at all."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

Mark = Literal["point", "comma"]

UNIT = (
    r"[$€£¥₹%‰]|°[CF]?|[kcmμn]?m[23]?|[kmμ]?g|[mμ]?s|m?[lL]|k?(?:Hz|W|J|Pa|N|V|cal)|kWh|km/h|m/s"
    r"|h|min|lbs?|oz|ft|in|years|days|EUR|USD|GBP|CHF"
)
_MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "null", "<na>", "?", ".", "\\n"}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#wert!", "#zahl!"}
)
# Among words these may be real values, such as the classes + and -.
_MISSING_AMONG_NUMBERS = frozenset(
    {"-", "--", "---", "–", "—", "..", "...", "none", "nil", "missing", "unknown", "not available"}
    | {"n.a", "n/d", "n.d.", "k.a."}
)
_PARTS = re.compile(
    r"(?P<sign>[-+]?)(?:(?P<before>[$€£¥₹]) ?(?P<late_sign>-?))?"
    rf"(?P<digits>[\d.,](?:[\d.,' ]{{0,400}}\d)?\.?)(?P<exponent>[eE][-+]?\d+)? ?(?P<after>{UNIT})?",
    re.ASCII,
)


def _digits_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{grouping}' ]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
    return re.compile(rf"{whole}(?:[{decimal}]\d+)?|[{decimal}]\d+|\d+\.")


_WITH_POINT, _WITH_COMMA = _digits_pattern(".", ","), _digits_pattern(",", ".")
_AS_POINT, _AS_COMMA = str.maketrans("", "", ",' "), str.maketrans(",", ".", ".' ")
_PLAIN_SIGNS = str.maketrans("−–’", "--'")


class Reading(NamedTuple):
    """What a cell is worth with each decimal mark, or None where it cannot have been written with it."""

    point: float | None
    comma: float | None
    unit: str


def is_missing(cell: str, among_numbers: bool = False) -> bool:
    word = cell.lower()
    return word in _MISSING or (among_numbers and word in _MISSING_AMONG_NUMBERS)


def is_number(cell: str) -> bool:
    return read_number(cell) is not None


def read_number(cell: str) -> Reading | None:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).translate(_PLAIN_SIGNS)
    if cell.endswith("-") or (cell.startswith("(") and cell.endswith(")")):  # Accountants' minus signs.
        cell = f"-{cell[:-1].removeprefix('(')}"
    parts = _PARTS.fullmatch(cell)
    if parts is None:
        return None
    sign, before, late_sign, digits, exponent, after = parts.groups("")
    sign = sign or late_sign
    point = float(sign + digits.translate(_AS_POINT) + exponent) if _WITH_POINT.fullmatch(digits) else None
    comma = float(sign + digits.translate(_AS_COMMA) + exponent) if _WITH_COMMA.fullmatch(digits) else None
    return None if point is None and comma is None else Reading(point, comma, before or after)


def marks_shown(readings: Iterable[Reading]) -> set[Mark]:
    """The decimal marks that some value proves."""
    return {
        "point" if reading.comma is None else "comma"
        for reading in readings
        if reading.point is None or reading.comma is None
    }
