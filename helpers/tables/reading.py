"""Read a CSV, TSV or Excel file as people really save it: propose a layout, and read by it."""

import csv
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CalamineError

from helpers.progress import progress_bar
from helpers.tables.bulk import Sheet, open_sheet
from helpers.tables.cells import (
    are_codes,
    is_number,
    mostly_numbers,
    sample_of,
    split_flag,
    to_numbers,
)
from helpers.tables.layout import Layout, Span, reach
from helpers.tables.messages import MissingFile, TableError, place, some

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
    notes: list[str] = []
    try:
        with progress_bar(f"Reading {path.name}"):
            opened = open_sheet(path, stated, notes)
            table = _tidy_up(opened.read(), opened, notes)
    except UnicodeError as error:
        advice = 'Pass its encoding to read_table, such as encoding="cp1252", or save it as UTF-8.'
        raise TableError(f"Cannot read {path.name}: {error}. {advice}") from None
    except (ValueError, *DAMAGED) as error:
        raise TableError(f"Cannot read {path.name}: {str(error).strip()}") from None
    table.attrs = {"notes": notes, "path": str(path), "layout": asdict(opened.file.layout)}
    table.attrs["stamp"] = _stamp(path)
    table.attrs["stated"] = {k: v for k, v in asdict(stated).items() if v not in (None, (), {})}
    return table


def _tidy_up(table: pd.DataFrame, sheet: Sheet, notes: list[str]) -> pd.DataFrame:
    """Finish the columns that pandas could not read as numbers, and drop what is no row."""
    layout, signs = sheet.layout, list[str]()
    unsure: list[Any] = []  # columns of numbers that still hold some text
    for name in table.select_dtypes(exclude=["number", "bool"]):
        cells = sample_of(table[name])
        if layout.flags:
            cells = [split_flag(cell)[0] for cell in cells]
        if mostly_numbers(cells, layout.meanings) and not are_codes(cells):
            table[name] = to_numbers(
                table[name], layout.decimal, layout.meanings, signs, layout.flags
            )
            unsure.append(name)
        elif layout.quotes is None and _has_line_breaks(table[name], sheet):
            _ask_about_quotes(table[name], layout)
    if signs:
        notes.append(f"Read without their % or currency sign: columns {some(signs)}.")
    if numeric_codes := {k: v for k, v in layout.meanings.items() if isinstance(k, float)}:
        table = table.replace(numeric_codes)

    present = table.notna()
    rows = _real_rows(table, present.to_numpy(bool).sum(axis=1), unsure, notes)
    if not rows.all():
        table = table[rows].copy()
    for name in unsure:
        table[name] = table[name].infer_objects()
    named = reach(sheet.header)
    in_use = present[rows].mean().to_numpy()
    for j in (np.flatnonzero(in_use[named:]) + named).tolist() if named else []:
        if j >= len(sheet.header) or in_use[j] < 0.5:
            end = layout.span.start + named
            raise TableError(
                f"{place(table.iloc[:, j].dropna().index[:1])} has more cells than the header has "
                "names. Look there for an extra separator, such as a decimal comma. If the extra "
                f"cells are only remarks, pass columns=({layout.span.start + 1}, {end}). If line "
                f"{layout.header} holds no names, pass header=False."
            )
    has_name = np.array([*map(bool, sheet.header), *[False] * len(in_use)])[: len(in_use)]
    wanted = has_name | (in_use > 0)
    return table if wanted.all() else table.loc[:, wanted]


def _has_line_breaks(column: pd.Series, sheet: Sheet) -> bool:
    return b'"' in sheet.data and bool({"\n", "\r"} & set("".join(map(str, column.unique()))))


def _ask_about_quotes(column: pd.Series, layout: Layout) -> None:
    """A lone quotation mark, such as a ditto mark, makes one cell of all the lines to the next."""
    for line, text in column.dropna().items():
        if "\n" in str(text).replace("\r", "\n") and any(
            map(is_number, str(text).split(layout.separator)[1:])
        ):
            raise TableError(
                f"a quotation mark on line {line} joins several lines into one cell. If it is just "
                "a character, pass quotes=False to read_table. If that is meant, pass quotes=True."
            )


def _real_rows(
    table: pd.DataFrame, filled: np.ndarray, unsure: list[str], notes: list[str]
) -> np.ndarray:
    """False for empty lines, comments and footnotes. Asks if a second table begins."""
    numbers = table.select_dtypes("number").notna().to_numpy(bool).sum(axis=1)
    mixed = table[unsure].select_dtypes(exclude="number")
    for name in mixed:
        codes, cells = pd.factorize(mixed[name])
        numbers += np.array([*map(is_number, cells), False])[codes]
    if not numbers.any():
        return filled > 0
    words = mixed.notna().to_numpy(bool).sum(axis=1)
    in_full = filled >= 0.6 * np.median(filled[numbers > 0])
    first = table.iloc[:, 0]
    is_comment = np.zeros(len(table), dtype=bool)
    suspects = np.flatnonzero((filled > 0) & ((numbers < 2) | ~in_full))
    is_comment[suspects] = [str(cell).startswith("# ") for cell in first.iloc[suspects]]
    is_data = (numbers > 1) | ((numbers > 0) & (in_full | (2 * numbers >= filled)))
    after_data = np.arange(len(table)) > np.flatnonzero(is_data | (numbers == numbers.max()))[-1]
    remarks = (filled > 0) & (is_comment | after_data | ((filled == 1) & (numbers == 0)))

    for i in np.flatnonzero(~remarks & (numbers == 0) & (words > 1)).tolist():
        if mixed.iloc[i].nunique() == words[i] and is_data[:i].any():
            start, end = table.index[0], table.index[:i][is_data[:i]][-1]
            raise TableError(
                f"line {table.index[i]} ({some(mixed.iloc[i].dropna())}) seems to start another "
                f"table. To read only the first, pass lines=({start}, {end}) to read_table."
            )
    if remarks.any():
        texts = some((row.dropna().iloc[0] for _, row in table[remarks][:3].iterrows()), 3)
        notes.append(f"Skipped, having no measurements: {place(table.index[remarks])} ({texts}).")
    return (filled > 0) & ~remarks


def _stamp(path: Path) -> list[int]:
    """This changes whenever the file does."""
    return [path.stat().st_size, path.stat().st_mtime_ns] if path.is_file() else []


def reopen(attrs: Mapping[Any, Any]) -> Sheet | None:
    """The file that a table came from, unless it has changed since."""
    if "layout" not in attrs or _stamp(Path(attrs["path"])) != attrs["stamp"]:
        return None
    return open_sheet(Path(attrs["path"]), Layout(**attrs["layout"]), [])


def as_written(columns: pd.DataFrame, attrs: Mapping[Any, Any]) -> pd.DataFrame:
    """Give back their text to cells that were read as numbers or gaps, such as 1.10 and NA.

    A cell that the learner has changed in the table keeps its new value.
    """
    names = [str(name) for name, c in columns.items() if c.dtype.kind in "biuf" or c.hasnans]
    if not names or not columns.index.is_unique or columns.index.name not in ("line", "column"):
        return columns
    sheet = reopen(attrs)
    if sheet is None:
        return columns
    columns = columns.copy()
    for name, text in sheet.read(only=names).reindex(columns.index).items():
        column = columns[name]
        values = pd.to_numeric(text, errors="coerce")
        if column.dtype.kind in "iuf" and not values.equals(column):
            values = to_numbers(text, sheet.layout.decimal, sheet.layout.meanings, [])
        columns[name] = text.where((values == column) | column.isna(), column)
    return columns
