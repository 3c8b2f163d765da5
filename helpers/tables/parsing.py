"""Turn a sheet's cells into numbers: in bulk with pandas, and one by one where pandas cannot."""

import io
import warnings
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables import cells
from helpers.tables.layout import Layout
from helpers.tables.messages import TableError, some
from helpers.tables.proposing import ends_of
from helpers.tables.sheets import Sheet

GAP_SPELLINGS = ["NaN", *cells.GAPS, *map(str.upper, cells.GAPS), *map(str.title, cells.GAPS)]
NO_MARK = "_"  # as the decimal mark, it has pandas leave both 1.234 and 1,234 for us to judge
WIDE = 1000  # columns. When it reads a file in parts, pandas pays for each column in each part.


def parse(sheet: Sheet) -> pd.DataFrame:
    """The lines and columns of data, numbered by line. Columns of plain numbers become numbers."""
    width = max(map(len, sheet.top))
    as_text = dict.fromkeys([*range(sheet.describing), *_text_columns(sheet, width)], object)
    options = {"dtype": as_text or None, "na_values": GAP_SPELLINGS, "low_memory": width < WIDE}
    table = _read(sheet, width, **options)
    if width > 40:
        table = table.copy()  # gathers the columns of each type, which speeds up all that follows
    return table.iloc[:, sheet.layout.column_span]


def parse_as_text(sheet: Sheet, positions: list[int]) -> pd.DataFrame:
    options = {"dtype": object, "na_values": [""], "index_col": False}
    with suppress(TableError):  # this is quicker, but fails on a long run of short lines
        return _read(sheet, max(positions) + 1, usecols=positions, **options)
    return _read(sheet, max(map(len, sheet.top)), **options)[positions]


def _read(sheet: Sheet, width: int, **options: Any) -> pd.DataFrame:
    layout, lines = sheet.layout, sheet.layout.line_span
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(
                io.BytesIO(sheet.source) if isinstance(sheet.source, bytes) else sheet.source,
                compression=None,
                encoding=layout.encoding,
                sep=r"\s+" if layout.separator == " " else layout.separator,
                quoting=layout.quoting,
                decimal=layout.decimal or NO_MARK,
                names=range(width),
                skiprows=lines.start,
                nrows=lines.stop and lines.stop - lines.start,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=sheet.is_padded,
                **options,
            )
    except pd.errors.ParserError:
        if (widest := max(map(len, sheet.rows()))) > width:  # a later line is longer
            return _read(sheet, widest, **options)
        raise TableError(
            "it has a quotation mark that is never closed. Close it or, if it is just a "
            "character, pass quotes=False to read_table."
        ) from None
    table.index = pd.RangeIndex(lines.start + 1, lines.start + 1 + len(table))
    return table


def _text_columns(sheet: Sheet, width: int) -> list[int]:
    """Read at once, pandas tells text from numbers by itself, except for codes such as 0492."""
    rows = [ends_of(row, width) for row in sheet.top[sheet.layout.line_span][:60]]
    positions = ends_of([str(j) for j in range(width)], width)
    return [
        int(j)
        for j, *column in zip(positions, *rows, strict=True)
        if cells.are_codes(column) or (width < WIDE and not cells.mostly_numbers(column))
    ]


def to_numbers(column: pd.Series, layout: Layout) -> tuple[pd.Series, str]:
    """Read a column's text as numbers, and return their sign, such as %. Other text stays."""
    codes, distinct = pd.factorize(column.astype(object))
    meant = [np.nan if cells.is_gap(cell) else cell for cell in layout.meant(distinct)]
    texts = [cell for cell in meant if isinstance(cell, str)]
    mark = layout.decimal or cells.decimal_mark(texts) or _only_reading(texts, column.name)
    values = [cells.tidy(c) if (value := cells.number(c, mark)) is None else value for c in meant]

    numbers = [cell for cell in distinct if cells.number(cell, mark) is not None]
    signs = {"".join(cells.SYMBOL.findall(str(n).translate(cells.PLAIN))): n for n in numbers}
    if len(signs) > 1:
        raise TableError(
            f"Column {column.name!r} mixes units, as in {some(signs.values())}. "
            "Write all its values in the same way."
        )
    by_code = np.array([*values, np.nan], dtype=object)  # factorize gives a gap the code -1
    return pd.Series(by_code[codes], column.index, name=column.name).infer_objects(), "".join(signs)


def _only_reading(texts: list[str], name: object) -> str:
    for text in texts:
        point, comma = cells.number(text, "."), cells.number(text, ",")
        if None not in (point, comma) and point != comma:
            raise TableError(
                f"In column {name!r}, {text!r} could mean {point} or {comma}, and the file does "
                'not show which. Pass decimal="." or decimal="," to read_table.'
            )
    return "."
