"""A file's layout: all that must be known to read its table. Lines and columns count from 1."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers.tables.cells import Meanings, is_number, key, number, tidy
from helpers.tables.messages import TableError

Row = list[str]
Span = tuple[int, int | None]  # the first and the last. None means "to the end".
SEPARATORS = "\t;,| "  # in order of preference. A space stands for any run of spaces and tabs.
JOINED = re.compile(r"\d[\t;| ]+\d")


@dataclass(frozen=True)
class Layout:
    """Each field is an argument of read_table. None means that it is still to be proposed."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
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
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise TableError(f'{self.encoding!r} is no encoding, as "utf-8" is.') from None
        rules = {
            'decimal must be "." or ","': self.decimal in (None, ".", ","),
            'samples must be "rows" or "columns"': self.samples in (None, "rows", "columns"),
            "separator must be one character": self.separator is None or len(self.separator) == 1,
            "header must be True, False or a line number from 1 up": (
                self.header in (None, True) or self.header is False or _is_span((self.header, None))
            ),
            "lines must be like (2, 50) or (2, None)": _is_span(self.lines or (1, None)),
            "columns must be like (1, 8) or (3, None)": _is_span(self.columns or (1, None)),
            "replace must give a number for each text": all(map(is_number, self.replace.values())),
        }
        for rule, holds in rules.items():
            if not holds:
                raise TableError(f"{rule}.")

    @property
    def meanings(self) -> Meanings:
        """What the learner has said that certain cells stand for. A number is its own key."""
        stated = self.replace | dict.fromkeys(self.gaps, np.nan)
        return {
            key(cell) if (value := number(cell, ".")) is None else value: float(meaning)
            for cell, meaning in stated.items()
        }

    @property
    def span(self) -> slice:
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
        case [int(first), None]:
            return first >= 1
        case [int(first), int(last)]:
            return last >= first >= 1
    return False


def reach(row: Row) -> int:
    """The number of the row's last filled cell."""
    end = len(row)
    while end and not tidy(row[end - 1]):
        end -= 1
    return end


def find_separator(lines: list[str]) -> str:
    """The separator that cuts the lines into rows of one length, with numbers in them."""
    starts = [line[:2000] for line in lines]
    rows = {mark: list(Layout(separator=mark).split(starts)) for mark in SEPARATORS}
    if max(map(len, lines), default=0) > 2000:  # very wide: judge by the first cells alone
        rows = {mark: [row[:20] for row in cut] for mark, cut in rows.items()}
    counts = {mark: _count_rows(cut) for mark, cut in rows.items()}
    most = max(clean for clean, _, _ in counts.values())
    best = next(mark for mark in SEPARATORS if counts[mark][0] >= 0.7 * most)
    if most == 0:
        return max(SEPARATORS, key=lambda mark: counts[mark][1:])
    if best == "\t":  # tabs that only align the columns come in ones and twos
        by_tabs, by_runs = ({len(r) for r in rows[m] if _has_numbers(r)} for m in "\t ")
        if len(by_tabs) > 1 and by_runs == {min(by_tabs)}:
            return " "
    return best


def _has_numbers(row: Row) -> bool:
    return len(row) > 1 and any(map(is_number, row[:-21:-1]))


def _count_rows(rows: list[Row]) -> tuple[int, int, int]:
    """Rows with numbers and no cell such as "1;3", rows with numbers, and rows of one length."""
    numeric = [row for row in rows if _has_numbers(row)]
    clean = [row for row in numeric if not any(map(_is_joined, row[:20]))]
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    return len(clean), len(numeric), max(lengths.values(), default=0)


def _is_joined(cell: str) -> bool:
    """Is this two numbers with a separator between them?"""
    parts = re.split(r"[\t;| ]+", cell.strip())
    return bool(JOINED.search(cell)) and all(map(is_number, parts)) and not is_number(cell)
