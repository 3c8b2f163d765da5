"""A file's layout: all that must be known to read its table. Lines and columns count from 1."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from helpers.tables.cells import FLAGGED, is_number, key, tidy
from helpers.tables.messages import TableError

Row = list[str]
Span = tuple[int, int | None]  # the first and the last. None means "to the end".


@dataclass(frozen=True)
class Layout:
    """Each field is an argument of read_table. None means that it is still to be proposed."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # a space stands for any run of spaces and tabs
    quotes: bool | None = None
    decimal: str | None = None
    header: bool | int | None = None  # the line of names; True: the top row; False: no names
    lines: Span | None = None
    columns: Span | None = None
    samples: str | None = None
    gaps: tuple[float | str, ...] = ()
    flags: tuple[str, ...] = ()
    replace: dict[Any, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        rules = {
            'decimal must be "." or ","': self.decimal in (None, ".", ","),
            'samples must be "rows" or "columns"': self.samples in (None, "rows", "columns"),
            "separator must be one character": self.separator is None or len(self.separator) == 1,
            "header must be True, False or a line number from 1 up": (
                self.header is None or self.header is False or _is_span((self.header, None))
            ),
            "lines must be like (2, 50) or (2, None)": _is_span(self.lines or (1, None)),
            "columns must be like (1, 8) or (3, None)": _is_span(self.columns or (1, None)),
            "replace must give a number for each text": all(map(is_number, self.replace.values())),
        }
        for rule, holds in rules.items():
            if not holds:
                raise TableError(f"{rule}.")

    @property
    def meanings(self) -> dict[Any, float]:
        return self.replace | dict.fromkeys(self.gaps, float("nan"))

    def meant(self, cells: Iterable[Any]) -> list[Any]:
        """The cells without their flags, or the numbers that the learner has given for them."""
        cells = list(cells)
        if self.flags:
            matches = [(cell, FLAGGED.fullmatch(tidy(cell))) for cell in cells]
            cells = [m[1] if m and m[2] in self.flags else cell for cell, m in matches]
        if stated := {key(cell): float(value) for cell, value in self.meanings.items()}:
            cells = [stated.get(key(cell), cell) for cell in cells]
        return cells

    @property
    def line_span(self) -> slice:
        first, last = self.lines or (1, None)
        return slice(first - 1, last)

    @property
    def column_span(self) -> slice:
        first, last = self.columns or (1, None)
        return slice(first - 1, last)

    @property
    def quoting(self) -> Any:
        return csv.QUOTE_NONE if self.quotes is False else csv.QUOTE_MINIMAL

    def split(self, lines: Iterable[str]) -> Iterator[Row]:
        separator = self.separator or ","
        if separator == " ":
            lines = (line.replace("\t", " ").strip() for line in lines)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=self.quoting)


def _is_span(span: Any) -> bool:
    match span:
        case [int(first), int() | None as last]:
            return first >= 1 and (last is None or last >= first)
    return False


def reach(row: Row) -> int:
    """The number of the row's last filled cell."""
    return next((j for j in range(len(row), 0, -1) if tidy(row[j - 1])), 0)
