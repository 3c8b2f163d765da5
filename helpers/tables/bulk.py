"""Open a file, settle its layout, and read its cells by that layout, in bulk, with pandas."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import pandas as pd

from helpers.tables.cells import GAPS, are_codes, mostly_numbers
from helpers.tables.layout import Layout, Row, find_separator
from helpers.tables.messages import TableError
from helpers.tables.naming import header_of, turn, unique_names
from helpers.tables.proposing import MOST_COLUMNS, corner_cells, propose
from helpers.tables.source import load, open_text

GAP_SPELLINGS = ["NaN", *GAPS, *map(str.upper, GAPS), *map(str.title, GAPS)]
SAMPLE_LINES, SAMPLE_LETTERS = 200, 500_000  # how much of a file is used to propose its layout
NO_MARK = "_"  # as the decimal mark, it has pandas leave both 1.234 and 1,234 for us to judge


@dataclass
class Sheet:
    """Separated text whose layout is known."""

    data: bytes
    layout: Layout
    top: list[Row]  # its first rows, in full
    header: Row
    path: Path | None = None  # if the file holds these very bytes, as UTF-8
    turned_from: "Sheet | None" = None  # the file itself, if it has its samples in columns
    column_numbers: Sequence[int] = ()  # where in that file they stand

    @property
    def file(self) -> "Sheet":
        return self.turned_from or self

    def rows(self) -> list[Row]:
        with open_text(self.data, self.layout) as text:
            return [row[self.layout.span] for row in self.layout.split(text)]

    def read(self, only: Sequence[str] | None = None) -> pd.DataFrame:
        """Numbers as numbers, and the rest as text. `only` reads some columns, just as written."""
        try:
            table = self._read(max(map(len, self.top)), only, skip_others=only is not None)
        except pd.errors.ParserError:  # a later line is longer, or all are shorter
            with open_text(self.data, self.layout) as text:
                width = max(map(len, self.layout.split(text)))
            try:
                table = self._read(width, only, skip_others=False)
            except pd.errors.ParserError:
                raise TableError(
                    "it has a quotation mark that is never closed. Close it or, if it is just a "
                    "character, pass quotes=False to read_table."
                ) from None
        if self.turned_from:
            table.index = pd.Index(self.column_numbers, name="column")
        return table

    def _read(self, width: int, only: Sequence[str] | None, skip_others: bool) -> pd.DataFrame:
        layout = self.layout
        first, last = layout.lines or (1, None)
        width = max(width, layout.span.start + len(self.header))
        positions = range(width)[layout.span]
        names = dict(zip(positions, unique_names(self.header, len(positions), []), strict=True))
        at_once = width > 1000 and len(self.data) < 100e6  # in parts, pandas pays for each column
        if only is None:
            as_text = self._text_columns(width, only_codes=at_once)
        else:
            wanted = set(only)
            names = {j: name for j, name in names.items() if name in wanted}
            as_text = list(names)
        quietly = warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning)
        with open_text(self.data, layout) as text, quietly:
            table = pd.read_csv(
                self.path or text,  # given a path, pandas can use several cores
                compression=None,
                sep=r"\s+" if layout.separator == " " else layout.separator,
                quoting=layout.quoting,
                decimal=layout.decimal or NO_MARK,
                names=range(max(names, default=0) + 1 if skip_others else width),
                usecols=list(names) if skip_others else None,
                index_col=False if skip_others else None,
                skiprows=first - 1,
                nrows=None if last is None else last - first + 1,
                dtype=dict.fromkeys(as_text, object) or None,
                low_memory=not at_once,
                na_values=GAP_SPELLINGS if only is None else [""],
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
        table.index = pd.RangeIndex(first, first + len(table), name="line")
        if width > MOST_COLUMNS:
            table = table.copy()  # gathers the columns of each type, which speeds up what follows
        if len(names) < table.shape[1]:
            table = table[list(names)]
        table.columns = pd.Index(list(names.values()))
        return table

    def _text_columns(self, width: int, only_codes: bool) -> list[int]:
        """Read at once, pandas tells text from numbers by itself, except for codes such as 0492."""
        first, last = self.layout.lines or (1, None)
        rows = [corner_cells(row, width) for row in self.top[first - 1 : last][:60]]
        positions = corner_cells([str(j) for j in range(width)], width)
        return [
            int(position)
            for position, *cells in zip(positions, *rows, strict=True)
            if are_codes(cells) or not (only_codes or mostly_numbers(cells, {}))
        ]


def open_sheet(path: Path, layout: Layout, notes: list[str]) -> Sheet:
    sheet = _settle(*load(path, layout, notes), notes)
    is_utf8 = str(sheet.layout.encoding).lower().startswith("utf-8") or sheet.data.isascii()
    with path.open("rb") as file:
        if is_utf8 and file.read(4) == sheet.data[:4] and b"\0" not in sheet.data[:99]:
            sheet.path = path
    if sheet.layout.samples == "rows":
        return sheet
    data, layout, numbers = turn(sheet.rows(), sheet.header, sheet.layout, notes)
    turned = _settle(data, replace(layout, samples="rows"), notes)
    return replace(turned, turned_from=sheet, column_numbers=numbers)


def _settle(data: bytes, layout: Layout, notes: list[str]) -> Sheet:
    stated = max(layout.lines[0] if layout.lines else 0, layout.header or 0)
    with open_text(data, layout) as text:
        lines = list(islice(text, stated + 10))
        lines += text.readlines(SAMPLE_LETTERS)[:SAMPLE_LINES]
    lines = [line.replace("\0", "") for line in lines]
    layout = replace(layout, separator=layout.separator or find_separator(lines))
    top = list(layout.split(lines))
    rows = [row[layout.span] for row in top]
    layout = propose(rows, layout, notes)
    header = header_of(lines, rows, layout, notes)
    if layout.samples == "rows":
        unique_names(header, len(header), notes)
    return Sheet(data, layout, top, header)
