"""Read a CSV, TSV or Excel file as people really save it: propose a layout, and read by it."""

import csv
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineError

from helpers.progress import progress_bar
from helpers.tables.cells import are_codes, is_number, mostly_numbers, number, sample_of
from helpers.tables.layout import Layout, Span
from helpers.tables.messages import MissingFile, Notes, TableError, some
from helpers.tables.naming import unique_names
from helpers.tables.parsing import parse, to_numbers
from helpers.tables.sheets import Sheet, open_sheet, stamp
from helpers.tables.source import OTHER_ENCODINGS, load
from helpers.tables.trimming import trimmed
from helpers.tables.turning import upright

DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, csv.Error, EOFError, OSError)


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    quotes: bool | None = None,
    decimal: str | None = None,
    header: bool | int | None = None,
    lines: Span | None = None,
    columns: Span | None = None,
    samples: str | None = None,
    gaps: Iterable[float | str] = (),
    flags: Iterable[str] = (),
    replace: Mapping[Any, float] | None = None,
) -> pd.DataFrame:
    """Return the table in a file, with a sample in each row and its line number as the index.

    The arguments state the file's layout, and what they leave open is judged from the file.
    `header` is the line of names, or True or False. `lines` and `columns` are the (first, last)
    that hold data, counted from 1. `samples` is "rows" or "columns". `gaps` lists codes for a
    missing value, such as -999, and `replace` gives numbers for text, such as {"<0.5": 0.25}.
    `flags` lists marks to drop from the ends of numbers, such as "p" in "20.2 p".
    """
    path = Path(path).expanduser().absolute()
    if not path.is_file():
        raise MissingFile(f"There is no file at {path}. Check the name and folder.")
    codes = (gaps,) if isinstance(gaps, str | int | float) else tuple(gaps)
    form = (sheet, encoding, separator, quotes, decimal, header, lines, columns, samples)
    stated = Layout(*form, codes, tuple(flags), dict(replace or {}))
    notes: Notes = []
    try:
        with progress_bar(f"Reading {path.name}"):
            file = open_sheet(*load(path, stated, notes), notes)
            unit = "line" if file.layout.samples == "rows" else "column"
            table = _read(upright(file, notes), unit, notes)
    except UnicodeError as error:
        advice = f"Save it as UTF-8, or pass its encoding to read_table: {OTHER_ENCODINGS}."
        raise TableError(f"Cannot read {path.name}: {error}. {advice}") from None
    except (ValueError, LookupError, *DAMAGED) as error:
        raise TableError(f"Cannot read {path.name}: {str(error).strip()}") from None
    table.attrs = {"path": str(path), "stamp": stamp(path), "layout": asdict(file.layout)}
    table.attrs["stated"] = {k: v for k, v in asdict(stated).items() if v not in (None, (), {})}
    table.attrs["notes"] = notes
    return table


def _read(sheet: Sheet, unit: str, notes: Notes) -> pd.DataFrame:
    table, layout = parse(sheet).rename_axis(unit), sheet.layout
    table.columns = pd.Index(unique_names(sheet.header, table.shape[1], notes))
    for describing in table.columns[: sheet.describing]:
        table[describing] = table[describing].astype("category")
    converted, signs = [], []
    for name, column in table.select_dtypes(exclude=["number", "bool", "category"]).items():
        sample = layout.meant(sample_of(column))
        if mostly_numbers(sample) and not are_codes(sample):
            table[name], sign = to_numbers(column, layout)
            converted.append(name)
            if sign:
                signs.append(name)
        elif layout.quotes is None:
            _ask_about_quotes(column, layout)
    if signs:
        notes.append((f"Read without their % or currency sign: columns {some(signs)}.", ""))
    if codes := {number(c, "."): to for c, to in layout.meanings.items() if is_number(c)}:
        table = table.replace({code: to for code, to in codes.items() if code is not None})
    return trimmed(table, converted, sheet, notes)


def _ask_about_quotes(column: pd.Series, layout: Layout) -> None:
    """A lone quotation mark, such as a ditto mark, makes one cell of all the lines to the next."""
    for text in column.unique():
        is_lines = isinstance(text, str) and ("\n" in text or "\r" in text)
        if is_lines and any(map(is_number, text.split(layout.separator)[1:])):
            raise TableError(
                f"a quotation mark on line {column.eq(text).idxmax()} joins several lines into one "
                "cell. If it is just a character, pass quotes=False to read_table. If that is "
                "meant, pass quotes=True."
            )
