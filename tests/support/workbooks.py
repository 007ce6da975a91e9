"""The smallest xlsx files that a reader accepts, for tests and benchmarks."""

import io
import zipfile
from xml.sax.saxutils import escape

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"


def sheet_xml(rows):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value!r}</v></c>'

    def cells(line, row):
        return "".join(cell(f"{chr(65 + at)}{line}", value) for at, value in enumerate(row))

    return "".join(f'<row r="{line}">{cells(line, row)}</row>' for line, row in enumerate(rows, start=1))


def workbook(**sheets):
    """Each sheet is a list of rows, or the XML of its rows."""
    numbers = range(1, len(sheets) + 1)
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n}" r:id="s{n}"/>' for n, name in enumerate(sheets, start=1)
    )
    parts = {
        "_rels/.rels": _relations([("book", "officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relations(
            (f"s{n}", "worksheet", f"worksheets/{n}.xml") for n in numbers
        ),
    }
    for n, rows in zip(numbers, sheets.values(), strict=True):
        cells = rows if isinstance(rows, str) else sheet_xml(rows)
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet {_MAIN}><sheetData>{cells}</sheetData></worksheet>"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def _relations(targets):
    entries = "".join(
        f'<Relationship Id="{key}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for key, kind, target in targets
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{entries}</Relationships>'
