"""Rows from xlsx and ods.

A tiny workbook can claim a sheet of billions of cells, so it is read by a process with limited memory.
"""

import io
import json
import resource
import subprocess
import sys
import zipfile

from voice_host.quiz.importers.grid import Line
from voice_host.quiz.importers.records import Unreadable

MOST_UNPACKED_BYTES = 100 * 2**20
MOST_MEMORY_BYTES = 1024 * 2**20
PATIENCE_SECONDS = 120


def sheets(data: bytes) -> list[list[Line]]:
    damaged = Unreadable(
        "is not a spreadsheet that I can read, or it is far too large; save it again as xlsx or CSV"
    )
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(each.file_size for each in archive.infolist()) > MOST_UNPACKED_BYTES:
                    raise Unreadable(
                        f"unpacks past the limit of {MOST_UNPACKED_BYTES // 2**20} MB; split it up"
                    )
        command = [sys.executable, "-m", __name__]
        read = subprocess.run(command, input=data, capture_output=True, check=True, timeout=PATIENCE_SECONDS)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, subprocess.SubprocessError) as error:
        raise damaged from error
    found = json.loads(read.stdout)
    return [
        [
            (f"line {number}" + (f" of sheet {sheet}" if len(found) > 1 else ""), cells)
            for number, cells in rows
        ]
        for sheet, rows in found.items()
    ]


def _dump() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    from python_calamine import CalamineWorkbook

    from voice_host.quiz.importers.cell_formats import formatted, plain

    data = sys.stdin.buffer.read()
    book, found = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    shown = formatted(data)
    for name in book.sheet_names:
        rows = enumerate(book.get_sheet_by_name(name).to_python(skip_empty_area=False), 1)
        filled = [
            (number, [shown.get((name, number, at)) or plain(cell) for at, cell in enumerate(row, 1)])
            for number, row in rows
            if row.count("") < len(row)
        ]
        if filled:
            found[name] = filled
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    _dump()
