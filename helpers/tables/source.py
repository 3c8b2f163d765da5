"""Open a file as separated text, whether it is plain, zipped or a workbook."""

import csv
import gzip
import io
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, time
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

import chardet
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from helpers.tables.cells import is_number
from helpers.tables.layout import Layout
from helpers.tables.messages import TableError, some

MAX_BYTES = 500_000_000
GZIP, XLSX, XLS = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how each kind of file starts
# What spreadsheets save in. Rarer encodings would mostly add wrong guesses.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += [f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))]
ENCODINGS += ["gb18030", "big5", "euc-jp"]


def load(path: Path, layout: Layout, notes: list[str]) -> tuple[bytes, Layout]:
    """The file as the bytes of separated text, and the layout with what that has settled."""
    _check_size(path.stat().st_size)
    data = path.read_bytes()
    if data.startswith(GZIP):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        _check_size(len(data))
    if data.startswith(XLSX):
        _check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
    if data.startswith((XLSX, XLS)):
        return _from_workbook(CalamineWorkbook.from_filelike(io.BytesIO(data)), layout, notes)
    if layout.encoding:
        return data, layout
    is_ascii = data.isascii()  # then the rest of the file can add nothing to its start
    reach = 10_000 if is_ascii else len(data)
    guess = chardet.detect(data, max_bytes=reach, include_encodings=ENCODINGS)["encoding"]
    if guess is None:
        raise TableError("it is neither text nor a workbook. Save it as CSV or xlsx.")
    if "utf" not in guess.lower() and not is_ascii:
        notes.append(
            f"The encoding {guess} is a guess. If letters look wrong, pass another to read_table, "
            'such as encoding="cp1252" (Western), "cp932" (Japanese) or "mac_roman".'
        )
    return data, replace(layout, encoding=guess)


def _check_size(size: int) -> None:
    if size == 0:
        raise TableError("it is empty. Save or export it again.")
    if size > MAX_BYTES:
        raise TableError(
            f"it holds more than the limit of {MAX_BYTES / 1e6:,.0f} MB. Save fewer rows, or "
            "read it with pandas and pass the result to select_measurements."
        )


def _from_workbook(book: Any, layout: Layout, notes: list[str]) -> tuple[bytes, Layout]:
    def rank(sheet: Any) -> tuple[bool, int]:
        top = book.get_sheet_by_name(sheet.name).to_python(nrows=100)
        numbers = sum(map(is_number, chain(*top)))
        return numbers > 0 and sheet.visible == SheetVisibleEnum.Visible, numbers

    name = layout.sheet or book.sheet_names[0]
    if layout.sheet is None and len(book.sheet_names) > 1:
        name = max(book.sheets_metadata, key=rank).name
        others = some(other for other in book.sheet_names if other != name)
        notes.append(f"Read sheet {name!r}, not {others}. Pass sheet= to choose another.")
    if name not in book.sheet_names:
        raise TableError(f"it has no sheet {name!r}, only {some(book.sheet_names, 20)}.")
    rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    data = as_csv(map(_as_typed, row) for row in rows)
    return data, replace(layout, sheet=name, encoding="utf-8", separator=",", quotes=True)


def _as_typed(cell: Any) -> str:
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def as_csv(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def open_text(data: bytes, layout: Layout) -> TextIO:
    return io.TextIOWrapper(io.BytesIO(data), layout.encoding)
