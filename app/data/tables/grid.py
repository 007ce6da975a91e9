"""A file's cells as text, before anything is known of what they mean."""

from dataclasses import dataclass, field

from app.errors import check_limit
from app.settings import settings

# A file may hold more than is used of it: titles, blank lines and columns that are left out.
_SPARE = 4
_LONGEST_QUOTE = 40


@dataclass
class Grid:
    """Rows that are not blank, each with its line (or spreadsheet row) number from 1."""

    rows: list[list[str]]
    lines: list[int]
    separator: str = ""
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def check_extent(lines: int, columns: int, cells: int) -> None:
    """Refuse what is far too large before memory is spent on it."""
    limits = settings()
    if lines > _SPARE * limits.max_rows:
        check_limit("table", lines, limits.max_rows, "rows")
    if columns > _SPARE * limits.max_inputs:
        check_limit("table", columns, limits.max_inputs, "columns")
    if cells > _SPARE * limits.max_cells:
        check_limit("table", cells, limits.max_cells, "cells")


def quoted(text: str) -> str:
    """A user's text for a message: short, on one line, and with no codes that a terminal would act on."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST_QUOTE])
    return f'"{shown}…"' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
