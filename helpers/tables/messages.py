"""Notes and errors that stay short, however wide the table is."""

from collections.abc import Iterable

import pandas as pd

Notes = list[tuple[str, str]]  # each is a fact, fit for a report, and advice for the learner


class Brief(Exception):
    """A notebook shows only the message of this error, and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class TableError(Brief, ValueError):
    """A fault in a table, or a question about it. The message says what to do."""


class MissingFile(Brief, FileNotFoundError):
    pass


def some(items: Iterable[object], most: int = 5) -> str:
    """The first few items, with text in quotes, and a count of the rest."""
    items = list(items)
    shown = [repr(short(item)) if isinstance(item, str) else str(item) for item in items[:most]]
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(shown) + rest


def short(text: str, most: int = 70) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def place(rows: pd.Index) -> str:
    """Such as "lines 5, 273". read_table numbers a row by its line, or its column, in the file."""
    word = rows.name if rows.name in ("line", "column") else "row"
    plural = "s" if len(rows) > 1 else ""
    return f"{word}{plural} {some(rows)}"
