"""Decide which rows and columns to keep when some cells are gaps."""

from typing import Any

import numpy as np

from helpers.tables.messages import TableError, some

Kept = tuple[np.ndarray, np.ndarray]  # True for each row, and for each column, that stays
REMEDIES = ["drop rows", "drop columns", "drop both", "fill"]


def apply_remedy(gaps: np.ndarray, remedy: str | None) -> Kept:
    """With no remedy named, drop the rows with gaps, unless that is most of them."""
    if remedy not in (None, *REMEDIES):
        raise TableError(f"remedy must be None or one of {some(REMEDIES)}.")
    if remedy is not None:
        return _kept_by(remedy, gaps)
    rows, columns = _kept_by("drop rows", gaps)
    if 2 * rows.sum() >= len(rows):
        return rows, columns
    offers: dict[tuple[int, int], str] = {}
    for name in REMEDIES:
        n, d = (int(kept.sum()) for kept in _kept_by(name, gaps))
        is_usable = n >= min(10, len(gaps) / 2) and d >= 2
        if name == "fill":
            offers[0, 0] = f'remedy="fill" keeps {n:,} × {d:,}, and estimates the gaps'
        elif is_usable and (name != "drop both" or 3 * n * d >= gaps.size):
            offers.setdefault((n, d), f'remedy="{name}" leaves {n:,} × {d:,}')
    raise TableError(
        f"Only {rows.sum():,} of the {len(rows):,} rows are complete, as {gaps.mean():.1%} of the "
        "cells are gaps. Pass one of these to select_measurements (shapes are rows × columns):"
        + "".join(f"\n  {offer}" for offer in offers.values())
    )


def _kept_by(remedy: str, gaps: np.ndarray) -> Kept:
    rows: Any = ~gaps.all(axis=1)  # a row with no measurement at all goes in any case
    columns: Any = np.ones(gaps.shape[1], dtype=bool)
    if remedy == "fill":
        rows = gaps.mean(axis=1) <= 0.5  # or the row would be mostly our own guesses
    if remedy == "drop columns":
        columns = ~gaps[rows].any(axis=0)
    if remedy == "drop both":
        columns = _best_columns(gaps)
    if remedy != "fill":
        rows &= ~gaps[:, columns].any(axis=1)
    return rows, columns


def _best_columns(gaps: np.ndarray) -> np.ndarray:
    """Take the columns with the fewest gaps, as many as leave the most cells in complete rows."""
    order = np.argsort(gaps.sum(axis=0), kind="stable")
    complete_rows = (~np.logical_or.accumulate(gaps[:, order], axis=1)).sum(axis=0)
    cells = complete_rows * np.arange(1, len(order) + 1)
    return np.isin(np.arange(len(order)), order[: cells.argmax() + 1])
