"""Tables from xlsx, xls and ods, with each cell as the spreadsheet shows it.

A tiny workbook can claim a sheet of billions of cells, so it is read by a process with limited memory.
"""

import gc
import io
import json
import re
import resource
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from voice_host.quiz.importers import grid
from voice_host.quiz.importers.cell_formats import shown
from voice_host.quiz.importers.ledger import Lines
from voice_host.quiz.importers.records import Omission, Place, Table, Unreadable

MOST_UNPACKED_BYTES = 100 * 2**20
MOST_MEMORY_BYTES = 1024 * 2**20
PATIENCE_SECONDS = 120
_Rows = Iterator[tuple[str, int, bool, list[str]]]
"""Each row's sheet, its number from 1, whether it or its sheet is hidden, and its cells."""
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def tables(data: bytes) -> tuple[list[Table], Lines]:
    rows = _read_apart(data)
    several = len({row[0] for row in rows}) > 1
    sheets: dict[str, list[grid.GridRow]] = {}
    hidden, lines = [], {}
    for sheet, number, is_hidden, cells in rows:
        place = Place([number], sheet if several else "")
        lines[place.sheet, number] = " ".join(cells)
        if is_hidden:
            hidden.append(Omission(place, "is hidden"))
        else:
            sheets.setdefault(sheet, []).append(grid.GridRow(place, cells))
    # Beside a sheet with a header, or else with questions, those without are notes or scores.
    headed = [own for own in sheets.values() if grid.header_at(own)[0] == 2]
    asking = [own for own in sheets.values() if grid.header_at(own)[0] or any(map(grid.has_question, own))]
    quizzes = map(grid.table, headed or asking or sheets.values())
    return [*quizzes, Table([], [], hidden)], lines


def _read_apart(data: bytes) -> list[tuple[str, int, bool, list[str]]]:
    try:
        if data.startswith(b"PK"):
            unpacked = sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist())
            if unpacked > MOST_UNPACKED_BYTES:
                raise Unreadable(f"unpacks past the limit of {MOST_UNPACKED_BYTES // 2**20} MB; split it up")
        command = [sys.executable, "-m", __name__]
        read = subprocess.run(command, input=data, capture_output=True, check=True, timeout=PATIENCE_SECONDS)
        return list(json.loads(read.stdout))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, subprocess.SubprocessError) as error:
        cure = "save it again as xlsx or CSV"
        raise Unreadable(f"is not a spreadsheet that I can read, or it is far too large; {cure}") from error


def _xlsx(data: bytes) -> _Rows:
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    book: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    dates = {"epoch": book.epoch, "date_formats": book._date_formats}
    dates["timedelta_formats"] = book._timedelta_formats
    for sheet in book.worksheets:
        # Its public ways either do not say which rows are hidden, or take twice as long.
        parser = WorkSheetParser(sheet._get_source(), sheet._shared_strings, data_only=True, **dates)
        for number, row in parser.parse():
            filled = (ReadOnlyCell(sheet, **cell) for cell in row if cell["value"] is not None)
            cells = {cell.column: shown(cell.value, cell.number_format) for cell in filled}
            hidden = parser.row_dimensions.get(str(number), {}).get("hidden") in ("1", "true")
            texts = [cells.get(at + 1, "") for at in range(max(cells, default=0))]
            yield sheet.title, number, hidden or sheet.sheet_state != "visible", texts


def _xls(data: bytes) -> _Rows:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=sys.stderr)

    def text(cell: xlrd.sheet.Cell) -> str:
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        if cell.ctype == xlrd.XL_CELL_DATE:
            value = xlrd.xldate_as_datetime(value, book.datemode)
        code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else shown(value, code or "General")

    for sheet in book.sheets():
        for at in range(sheet.nrows):
            hidden = sheet.visibility or (at in sheet.rowinfo_map and sheet.rowinfo_map[at].hidden)
            yield sheet.name, at + 1, bool(hidden), list(map(text, sheet.row(at)))


def _ods(content: bytes) -> _Rows:
    root = ElementTree.fromstring(content)
    unseen = {style.get(f"{_STYLE}name") for style in root.iterfind(f".//*[@{_TABLE}display='false']/..")}
    for sheet in root.iter(f"{_TABLE}table"):
        number, sheet_hidden = 1, sheet.get(f"{_TABLE}style-name", "") in unseen
        for row in sheet.iter(f"{_TABLE}table-row"):
            spans = [(_ods_text(cell), int(cell.get(f"{_TABLE}number-columns-repeated", 1))) for cell in row]
            cells = [text for text, count in spans for _ in range(min(count, 250))]
            hidden = sheet_hidden or row.get(f"{_TABLE}visibility", "visible") != "visible"
            count = int(row.get(f"{_TABLE}number-rows-repeated", 1))
            for each in range(number, number + count) if any(cells) else ():
                yield sheet.get(f"{_TABLE}name", ""), each, hidden, cells
            number += count


def _ods_text(cell: ElementTree.Element) -> str:
    """The shown text, unless it is bare digits: those are in the writer's locale, and the value is not."""
    for space in (*cell.iter(f"{_TEXT}s"), *cell.iter(f"{_TEXT}line-break"), *cell.iter(f"{_TEXT}tab")):
        space.text = " "
    text = "\n".join("".join(each.itertext()) for each in cell.findall(f"{_TEXT}p"))
    value = cell.get(f"{_OFFICE}date-value", "")[:10] or cell.get(f"{_OFFICE}value", "")
    return value if value and re.fullmatch(r"[-\d\s.,]*|\d+/\d+/\d+", text) else text


def _rows(data: bytes) -> _Rows:
    if not data.startswith(b"PK"):
        return _xls(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    return _ods(archive.read("content.xml")) if "content.xml" in archive.namelist() else _xlsx(data)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    gc.disable()
    sys.modules["numpy"] = None  # type: ignore[assignment]  # openpyxl would load it for nothing.
    print(json.dumps([row for row in _rows(sys.stdin.buffer.read()) if "".join(row[3]).strip()]))
