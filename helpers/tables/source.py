"""Open a file as separated text, whether it is plain, zipped or a workbook."""

import csv
import gzip
import io
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import chardet
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from helpers.tables.cells import is_number
from helpers.tables.layout import Layout
from helpers.tables.messages import Notes, TableError, some

Source = Path | bytes  # a file of text, or the text that was unpacked from a file

MAX_BYTES = 500_000_000
GZIP, XLSX, XLS = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how each kind of file starts
# What spreadsheets save in. Rarer encodings would mostly add wrong guesses.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += [f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))]
ENCODINGS += ["gb18030", "big5", "euc-jp"]
OTHER_ENCODINGS = 'encoding="cp1252" (Western), "cp932" (Japanese) or "mac_roman"'


def load(path: Path, layout: Layout, notes: Notes) -> tuple[Source, Layout]:
    """The file as separated text, and the layout with its sheet or its encoding."""
    _check_size(path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(4)
    if start == XLSX:
        _check_size(sum(part.file_size for part in zipfile.ZipFile(path).infolist()))
    if start in (XLSX, XLS):
        book = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        return _from_workbook(book, layout, notes)
    source: Source = path
    if start.startswith(GZIP):
        with gzip.open(path) as zipped:
            source = zipped.read(MAX_BYTES + 1)
        _check_size(len(source))
    if layout.encoding:
        return source, layout
    data = source if isinstance(source, bytes) else path.read_bytes()
    quotes = layout.quotes if b'"' in data else False
    return source, replace(layout, encoding=_encoding_of(data, notes), quotes=quotes)


def _check_size(size: int) -> None:
    if size == 0:
        raise TableError("it is empty. Save or export it again.")
    if size > MAX_BYTES:
        raise TableError(
            f"it holds more than the limit of {MAX_BYTES / 1e6:,.0f} MB. Save fewer rows, or "
            "read it with pandas and pass the result to select_measurements."
        )


def _encoding_of(data: bytes, notes: Notes) -> str:
    enough = 2000 if data.isascii() else len(data)  # a letter such as é may come last of all
    guess = chardet.detect(data, max_bytes=enough, include_encodings=ENCODINGS)["encoding"]
    if guess is None:
        raise TableError("it is neither text nor a workbook. Save it as CSV or xlsx.")
    if not guess.lower().startswith(("utf", "ascii")):
        advice = f"If letters look wrong, pass another to read_table, such as {OTHER_ENCODINGS}."
        notes.append((f"The encoding {guess} is a guess.", advice))
    return guess.replace("ascii", "utf-8")  # the same letters, which pandas reads faster


def _from_workbook(book: Any, layout: Layout, notes: Notes) -> tuple[bytes, Layout]:
    def rank(sheet: Any) -> tuple[bool, int]:
        top = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(nrows=100)
        numbers = sum(map(is_number, chain(*top)))
        return numbers > 0 and sheet.visible == SheetVisibleEnum.Visible, numbers

    name = layout.sheet or book.sheet_names[0]
    if layout.sheet is None and len(book.sheet_names) > 1:
        name = max(book.sheets_metadata, key=rank).name
        others = some(other for other in book.sheet_names if other != name)
        notes.append((f"Read sheet {name!r}, not {others}.", "Pass sheet= to choose another."))
    if name not in book.sheet_names:
        raise TableError(f"it has no sheet {name!r}, only {some(book.sheet_names, 20)}.")
    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    data = as_csv(map(_as_typed, row) for row in rows)
    return data, replace(layout, sheet=name, encoding="utf-8", separator=",", quotes=True)


def _as_typed(cell: Any) -> str:
    """A workbook holds 7 as 7.0, and a date as its midnight."""
    if isinstance(cell, str):
        return cell
    return str(cell).removesuffix(".0").removesuffix(" 00:00:00")


def as_csv(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def lines_of(source: Source, layout: Layout) -> Iterator[str]:
    file = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
    with io.TextIOWrapper(file, layout.encoding) as text:
        yield from text
