"""Find rows that summarize the others, such as totals and means, by their values.

Evidence is counted in digits: 3 means that one ordinary row in 1,000 would agree so closely.
"""

import warnings
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables.cells import key
from helpers.tables.messages import TableError, place

EDGE = 8  # summaries stand within this many rows of the top or the bottom
BLOCK = 5000  # rows that are added up at a time, and searched for subtotals
SURE, DOUBT = 5, 3  # digits. A name from the list below is worth a doubt, and never more.
MISS = 1.5  # digits that are lost for each column that disagrees
COMMON = 0.25  # to agree in a value that so many rows would agree in is no evidence
NAMES = {"total", "grand total", "subtotal", "sum", "mean", "average", "median", "sd", "std", "se"}


def summary_rows(numbers: pd.DataFrame, texts: pd.DataFrame, kept: np.ndarray) -> np.ndarray:
    """True for each summary. Rows in `kept` are samples, whatever they look like."""
    values = numbers.iloc[:, :: 1 + numbers.shape[1] // 30].to_numpy(float)
    found = np.zeros(len(values), dtype=bool)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # of empty columns
        found[_subtotals(values[:BLOCK])] = True
        found &= ~kept
        sums = sum(map(_sums, np.array_split(values, 1 + len(values) // BLOCK)))
        for way in (-1, 1):
            inwards = np.flatnonzero(~found)[::way]
            edge = list(takewhile(lambda i: not kept[i], inwards[:-3][:EDGE]))
            named = np.array([_is_named(texts, i) for i in edge])
            size, doubtful = _at_edge(values, inwards, named, sums - _sums(values[found]))
            if len(doubtful):
                lines = numbers.index[np.sort(inwards[doubtful])]
                raise TableError(
                    f"What stands on {place(lines)} may be a summary of the other rows. If so, "
                    f"pass leave_out_rows={lines.tolist()} to select_measurements. If it is a "
                    f"sample, pass keep_rows={lines.tolist()}."
                )
            found[edge[:size]] = True
    return found


def _sums(rows: np.ndarray) -> Any:
    """Each column's count, sum and sum of squares, so that a long table is added up only once."""
    known = np.isfinite(rows)
    rows = np.where(known, rows, 0)
    return np.array([known.sum(axis=0), rows.sum(axis=0), np.einsum("ij,ij->j", rows, rows)])


def _is_named(texts: pd.DataFrame, row: int) -> bool:
    """Has this row, and no other, a name such as Total?"""
    names = [(j, cell) for j, cell in enumerate(texts.iloc[row, :20]) if key(cell) in NAMES]
    return any((texts.iloc[:, j] == cell).sum() == 1 for j, cell in names)


def _at_edge(
    values: np.ndarray, inwards: np.ndarray, named: np.ndarray, sums: np.ndarray
) -> tuple[int, np.ndarray]:
    """How many of the outermost rows summarize the rest, and which of them are in doubt."""
    verdict = 0, np.arange(0)
    for size in range(1, len(named) + 1):
        edge = values[inwards[:size]]
        others = values[inwards[size :: 1 + len(inwards) // 200]]
        n, total, squares = sums - _sums(edge)
        sd = np.sqrt((squares - total**2 / n) / (n - 1))
        strong = [total, total / n, sd, sd * np.sqrt(1 - 1 / n), sd / np.sqrt(n), sd**2]
        digits = _agreement(edge, [*strong, np.nanmedian(others, axis=0)], others)
        for_each_statistic = np.max(digits * (digits == digits.max(axis=1, keepdims=True)), axis=0)
        evidence = np.unique(for_each_statistic.clip(0)).sum() + DOUBT * named[:size].any()
        if evidence < DOUBT:
            continue
        # Counts, extremes and quartiles are summaries only beside those.
        weak = [n, *np.nanquantile(values[inwards[size:]], [0, 0.25, 0.5, 0.75, 1], axis=0)]
        best = np.hstack([digits, _agreement(edge, weak, others)]).max(axis=1)
        own = best.clip(0) + DOUBT * named[:size]
        if evidence >= SURE and own[-1] > 1:
            has_summary_within = np.maximum.accumulate(own[::-1])[::-1] >= DOUBT
            verdict = size, np.flatnonzero((best < 0) | ~has_summary_within)
        elif own.min() > 1 or named[size - 1]:
            verdict = size, np.arange(size)
    return verdict


def _agreement(rows: np.ndarray, statistics: Any, others: np.ndarray) -> np.ndarray:
    """For each row and each statistic, the evidence that they are the same, or −1 if not."""
    least = min(1, _decimals(others[:20]))  # among 1.5 and 3.5, a 2 means 2.0
    places = np.array([max(least, _decimals(row)) for row in rows])
    rounding = 0.5 * 10.0 ** -places[:, None, None]
    error = np.abs(rows[:, None] - statistics)
    distance = np.abs(statistics - np.nanmean(others, axis=0))
    slack = 0.005 * np.minimum(distance, np.abs(statistics))  # it may be of unrounded values
    agrees = error <= rounding + slack + 1e-9
    chances = np.maximum(rounding, error) / np.maximum(np.nanstd(others, axis=0), distance)
    alike = np.abs(rows[:, None] - others) < rounding
    chances = np.maximum(chances, alike.mean(axis=1, keepdims=True))
    digits = -np.log10(chances).sum(axis=2, where=agrees & (chances < COMMON))
    misses = np.sum(np.isfinite(error) & ~agrees, axis=2)
    fits = agrees.sum(axis=2) >= np.maximum(2, 2 * misses)
    return np.where(fits, np.maximum(digits - MISS * misses, 0), -1)


def _decimals(values: np.ndarray) -> int:
    values = values[np.isfinite(values)]
    return next((p for p in range(6) if np.abs(values - values.round(p)).sum() < 1e-7), 6)


def _subtotals(values: np.ndarray) -> list[int]:
    """Rows that equal the sum of three or more rows, since the last such row."""
    found = [-1]
    while True:
        rows = values[found[-1] + 1 :]
        above = np.nancumsum(rows, axis=0) - rows
        close = np.isclose(rows, above, rtol=5e-3, atol=0) & (above != 0)
        for i in np.flatnonzero(close.sum(axis=1) > 1).tolist():
            if i > 2 and _agreement(rows[[i]], above[[i]], rows[:i]).item() > SURE - 1:
                found.append(found[-1] + 1 + i)
                break
        else:
            return found[1:]
