"""Find the character that separates a file's cells."""

import re

from helpers.tables.cells import is_number
from helpers.tables.layout import Layout, Row

SEPARATORS = "\t;,| "  # in order of preference
NEARLY = 0.7  # a preferred separator wins if it suits this share of the lines that the best suits
LETTERS, CELLS = 2000, 20  # of each line, which are enough to judge by


def find_separator(lines: list[str]) -> str:
    """The separator that cuts the lines into numbers or, if they hold none, into cells."""
    starts = [line[:LETTERS] for line in lines]
    cuts = {mark: list(Layout(separator=mark).split(starts)) for mark in SEPARATORS}
    suits = {mark: [row for row in rows if _gives_numbers(row)] for mark, rows in cuts.items()}
    if not any(suits.values()):
        suits = {mark: [row for row in rows if len(row) > 1] for mark, rows in cuts.items()}
    most = max(map(len, suits.values()))
    best = next(mark for mark in SEPARATORS if len(suits[mark]) >= NEARLY * most)

    by_tabs, by_runs = ({len(row) for row in suits[mark]} for mark in "\t ")
    tabs_only_align = len(by_tabs) > 1 and by_runs == {min(by_tabs)}
    return " " if best == "\t" and tabs_only_align else best


def _gives_numbers(row: Row) -> bool:
    has_number = len(row) > 1 and any(map(is_number, reversed(row)))
    return has_number and not any(map(_is_two_numbers, row[:CELLS]))


def _is_two_numbers(cell: str) -> bool:
    """Such as "5;2", which commas cut out of "1,5;2,5"."""
    parts = re.split(r"[\t;| ]+", cell.strip())
    return len(parts) > 1 and all(map(is_number, parts)) and not is_number(cell)
