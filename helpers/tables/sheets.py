"""Separated text whose layout is known. A file with its samples in columns gives a turned one."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from helpers.tables.cells import is_number, key, mostly_numbers, number
from helpers.tables.layout import Layout, Row, reach
from helpers.tables.messages import Notes, some
from helpers.tables.naming import header_of
from helpers.tables.proposing import VARIABLE, propose
from helpers.tables.separators import find_separator
from helpers.tables.source import Source, as_csv, lines_of, load

SAMPLE_LINES, SAMPLE_LETTERS = 200, 500_000  # how much of a file is used to propose its layout
# Numbers that describe a gene or a peak. No value tells them from the samples beside them.
ANNOTATION = re.compile(r"(gene.?)?(chr\w*|start|end|length|width|position|entrez.*|id|m/?z|rt)")


@dataclass
class Sheet:
    source: Source
    layout: Layout
    top: list[Row]  # its first rows, in full
    header: Row

    def rows(self) -> Iterator[Row]:
        return self.layout.split(lines_of(self.source, self.layout))

    def last_rows(self) -> dict[int, Row]:
        """Some rows at the end, by their line numbers."""
        if self.layout.quotes is not False:
            return dict(deque(enumerate(self.rows(), 1), SAMPLE_LINES))
        lines = dict(deque(enumerate(lines_of(self.source, self.layout), 1), SAMPLE_LINES))
        return dict(zip(lines, self.layout.split(lines.values()), strict=True))


def open_sheet(source: Source, layout: Layout, notes: Notes) -> Sheet:
    text = lines_of(source, layout)
    lines = list(islice(text, max(layout.line_span.start, layout.header or 0) + 10))
    lines += islice(text, min(SAMPLE_LINES, SAMPLE_LETTERS // max(map(len, lines), default=1)))
    layout = replace(layout, separator=layout.separator or find_separator(lines))
    top = list(layout.split(lines))
    rows = [row[layout.column_span] for row in top]
    layout = propose(rows, layout, notes)
    return Sheet(source, layout, top, header_of(lines, rows, layout, notes))


def stamp(path: Path) -> list[int]:
    """This changes whenever the file does."""
    return [path.stat().st_size, path.stat().st_mtime_ns] if path.is_file() else []


def reopen(attrs: Mapping[Any, Any]) -> Sheet | None:
    """The file that a table came from, unless it has changed since."""
    if "layout" not in attrs or stamp(Path(attrs["path"])) != attrs["stamp"]:
        return None
    return open_sheet(*load(Path(attrs["path"]), Layout(**attrs["layout"]), []), [])


def upright(sheet: Sheet, notes: Notes) -> Sheet:
    """With a sample in each line. Skipped parts stay as blanks, so the rest keep their numbers."""
    layout = sheet.layout
    if layout.samples == "rows":
        return sheet
    rows = [row[layout.column_span] for row in islice(sheet.rows(), layout.line_span.stop)]
    start, width = layout.line_span.start, max(map(reach, rows))
    rows = [row if 2 * reach(row) > width or i >= start else [] for i, row in enumerate(rows)]
    rows = [row if reach(row) > 1 else [] for row in rows]
    if layout.header:
        rows[layout.header - 1] = sheet.header
    columns = [list(column) for column in zip_longest(*rows, fillvalue="")][:width]
    titles = [*sheet.header, *[""] * width]

    def is_sample(j: int) -> bool:
        cells = layout.meant(columns[j][start : start + 40])
        describes = ANNOTATION.fullmatch(key(titles[j])) or VARIABLE.fullmatch(key(titles[j]))
        return not describes and any(map(is_number, cells)) and mostly_numbers(cells)

    steps = np.diff(
        [number(cell, layout.decimal or ".") or 0 for cell in columns[0][start:] if cell]
    )
    has_names = not is_sample(0) or (steps > 0).all() or (steps < 0).all()
    skipped = [j for j in range(1, width) if not is_sample(j)]
    for j in skipped:
        columns[j] = []
    if skipped:
        notes.append(
            (f"Columns that are no samples: {some(titles[j] or j + 1 for j in skipped)}.", "")
        )
    if layout.header and has_names:
        columns[0][layout.header - 1] = "sample"
    first = layout.column_span.start + 1
    turned = replace(layout, encoding="utf-8", separator=",", quotes=True, columns=None)
    turned = replace(turned, header=first if has_names else False, samples="rows")
    turned = replace(turned, lines=(first + 1 if has_names else first, None))
    return open_sheet(as_csv([[]] * (first - 1) + columns), turned, notes)
