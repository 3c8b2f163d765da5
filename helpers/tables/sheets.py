"""Separated text whose layout is known."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from helpers.tables.layout import Layout, Row
from helpers.tables.messages import Notes
from helpers.tables.naming import header_of
from helpers.tables.proposing import propose
from helpers.tables.separators import find_separator
from helpers.tables.source import Source, lines_of, load

SAMPLE_LINES, SAMPLE_LETTERS = 200, 500_000  # how much of a file is used to propose its layout


@dataclass
class Sheet:
    source: Source
    layout: Layout
    top: list[Row]  # its first rows, in full
    names: Row  # of all its columns
    is_padded: bool = True  # do spaces follow its separators? To skip them slows pandas down.
    describing: int = 0  # how many of its first columns describe the samples, even in numbers

    @property
    def header(self) -> Row:
        return self.names[self.layout.column_span]

    def rows(self) -> Iterator[Row]:
        return self.layout.split(lines_of(self.source, self.layout))

    def last_rows(self) -> list[tuple[int, Row]]:
        """The last two rows that are not empty, with their line numbers."""
        if self.layout.quotes is not False:
            return list(deque((each for each in enumerate(self.rows(), 1) if any(each[1])), 2))
        last = deque(enumerate(lines_of(self.source, self.layout), 1), 1000)  # a line is a row
        filled = [(i, line) for i, line in last if line.strip(f"{self.layout.separator} \n")]
        return [(i, next(self.layout.split([line]))) for i, line in filled[-2:]]


def open_sheet(source: Source, layout: Layout, notes: Notes) -> Sheet:
    text = lines_of(source, layout)
    lines = list(islice(text, max(layout.line_span.start, layout.header or 0) + 10))
    lines += islice(text, min(SAMPLE_LINES, SAMPLE_LETTERS // max(map(len, lines), default=1)))
    layout = replace(layout, separator=layout.separator or find_separator(lines))
    top = list(layout.split(lines))
    layout = propose(top, layout, notes)
    is_padded = any(line[0] == " " or f"{layout.separator} " in line for line in lines)
    return Sheet(source, layout, top, header_of(lines, top, layout, notes), is_padded)


def stamp(path: Path) -> list[int]:
    """This changes whenever the file does."""
    return [path.stat().st_size, path.stat().st_mtime_ns] if path.is_file() else []


def reopen(attrs: Mapping[Any, Any]) -> Sheet | None:
    """The file that a table came from, unless it has changed since."""
    if "layout" not in attrs or stamp(Path(attrs["path"])) != attrs["stamp"]:
        return None
    return open_sheet(*load(Path(attrs["path"]), Layout(**attrs["layout"]), []), [])
