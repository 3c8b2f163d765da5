"""Choose the column that colours the plots, and tidy its classes."""

import unicodedata
from itertools import chain
from typing import Any

import pandas as pd

from helpers.tables import roles
from helpers.tables.messages import Notes, some
from helpers.tables.written import as_written


def choose_label(others: pd.DataFrame, attrs: dict[Any, Any], notes: Notes) -> Any:
    """A column named as a class, or else the first text column that repeats."""

    def repeats(column: pd.Series) -> bool:
        sample = column.iloc[:: 1 + len(column) // 20_000]
        if sample.nunique() == 1 and sample.hasnans:  # the other class may be called NA
            sample = as_written(sample.to_frame(), attrs).iloc[:, 0]
        return 2 <= sample.nunique() <= len(sample) / 2

    named = (name for name in others if roles.is_class(name, others))
    texts = others.select_dtypes(exclude="number")
    repeating = (name for name, column in texts.items() if repeats(column))
    label = next(chain(named, repeating), None)
    if label is not None:
        notes.append((f"Column {label!r} gives the labels.", "Pass label= to choose another."))
    return label


def _as_class(text: object) -> str:
    """Differences that nobody can see do not make another class."""
    return unicodedata.normalize("NFC", str(text)).strip(" \t\xa0\0")


def as_labels(column: pd.Series, attrs: dict[Any, Any], notes: Notes) -> pd.Series:
    classes = pd.Series(column.unique())
    if column.dtype.kind == "f" or classes.hasnans:
        column = as_written(column.to_frame(), attrs).iloc[:, 0]
    if any(isinstance(text, str) and text != _as_class(text) for text in classes[:1000]):
        column = column.map(_as_class, na_action="ignore")
    if classes.hasnans and (missing := column.isna().sum()):
        notes.append((f"Rows with no {column.name!r}, kept as '(no label)': {missing:,}.", ""))
        column = column.convert_dtypes().astype(str).where(column.notna(), "(no label)")
    spellings: dict[str, list[str]] = {}
    for text in dict.fromkeys(map(_as_class, classes[:1000])):
        plain = unicodedata.normalize("NFKC", text).casefold().rstrip(".")
        spellings.setdefault(plain, []).append(text)
    if alike := [text for texts in spellings.values() if len(texts) > 1 for text in texts]:
        notes.append((f"These labels look alike, but are different classes: {some(alike, 6)}.", ""))
    return column
