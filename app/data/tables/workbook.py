"""Workbooks as grids."""

import io
import zipfile
import zlib

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from app.data.tables.grid import Grid, check_extent, quoted
from app.errors import InputError, check_limit
from app.settings import settings

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(content: bytes, wanted: str | None) -> Grid:
    """The sheet that is named, or else the visible one with the most values."""
    try:
        if content.startswith(_ZIP):
            _check_unpacked_size(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        if wanted and wanted not in book.sheet_names:
            raise InputError(
                f"sheet: there is no {quoted(wanted)}, only {', '.join(map(quoted, names[:20]))}"
            )
        if not names:
            raise InputError("file: the workbook has no sheet with cells")
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False) for name in ([wanted] if wanted else names)
        )
        grid = max(map(_grid, sheets), key=lambda grid: sum(len(row) - row.count("") for row in grid.rows))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError("file: this is not a workbook, or it is damaged or has a password") from error
    grid.sheets = names
    if len(names) > 1 and not wanted:
        grid.notes.append(f"Read {quoted(grid.sheet or '')}, the largest of {len(names)} sheets.")
    return grid


def _check_unpacked_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        check_limit("workbook", size, settings().max_bytes, "bytes, unpacked,")
        if archive.testzip():  # An entry that is larger than it claims fails its checksum.
            raise zipfile.BadZipFile


def _grid(sheet: CalamineSheet) -> Grid:
    check_extent(sheet.height, sheet.width, sheet.height * sheet.width)
    grid = Grid([], [], sheet=sheet.name)
    for line, values in enumerate(sheet.to_python(), start=(sheet.start or (0, 0))[0] + 1):
        row = [_number_text(value) if isinstance(value, float) else str(value) for value in values]
        if "".join(row).strip():
            grid.rows.append(row)
            grid.lines.append(line)
    return grid


def _number_text(value: float) -> str:
    """Written so that it can be read in one way only: 1.234 could be a thousand and more, but not 1.2340."""
    text = repr(value).removesuffix(".0")
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text
