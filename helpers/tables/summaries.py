"""Find rows that summarize the others, such as totals and means, by their values."""

import warnings
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers.tables.cells import key
from helpers.tables.messages import TableError, place

EDGE = 8  # summaries stand within this many rows of the top or the bottom
MOST_ROWS = 5000  # that are added up at a time, and searched for subtotals
SURE, DOUBT = 1e-4, 2e-3  # how seldom an ordinary row would agree so closely by chance
# A name never makes a summary. It only decides where the values are too few or too coarse to.
STRONG_WORDS = {"total", "grand total", "subtotal", "sum", "mean", "average", "sd", "std", "se"}
WORDS = STRONG_WORDS | {"median", "min", "max", "n", "count"}


def summary_rows(numbers: pd.DataFrame, texts: pd.DataFrame, kept: np.ndarray) -> np.ndarray:
    """True for each summary. Rows in `kept` are samples, whatever they look like."""
    values = numbers.iloc[:, :: 1 + numbers.shape[1] // 30].to_numpy(float)
    found = np.zeros(len(values), dtype=bool)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # of empty columns
        found[_subtotals(values[:MOST_ROWS])] = True
        found &= ~kept
        rows = np.flatnonzero(~found)
        whole = Moments.of(values if len(rows) == len(values) else values[rows])
        for inwards in (rows[::-1], rows):
            inwards = inwards[~found[inwards]]
            edge = takewhile(lambda i: not kept[i], inwards[: max(0, min(EDGE, len(inwards) - 3))])
            words = [_own_words(texts, i) for i in edge]
            count, doubtful = _at_edge(values, inwards, words, whole)
            if doubtful:
                lines = numbers.index[np.sort(inwards[doubtful])]
                raise TableError(
                    f"What stands on {place(lines)} may be a summary of the other rows. If so, "
                    f"pass leave_out_rows={lines.tolist()} to select_measurements. If it is a "
                    f"sample, pass keep_rows={lines.tolist()}."
                )
            found[inwards[:count]] = True
            whole = whole.without(values[inwards[:count]])
    return found


class Moments(NamedTuple):
    """Sums from which the statistics follow, so that a long table is added up only once."""

    origin: np.ndarray
    sums: np.ndarray  # for each column: the count, the sum and the sum of squares

    @classmethod
    def of(cls, rows: np.ndarray, origin: np.ndarray | None = None) -> "Moments":
        origin = np.nan_to_num(np.nanmedian(rows[:99], axis=0)) if origin is None else origin
        sums = np.zeros((3, rows.shape[1]))
        for start in range(0, len(rows), MOST_ROWS):
            block = rows[start : start + MOST_ROWS] - origin
            known = np.isfinite(block)
            block[~known] = 0
            sums += [known.sum(axis=0), block.sum(axis=0), np.einsum("ij,ij->j", block, block)]
        return cls(origin, sums)

    def without(self, rows: np.ndarray) -> "Moments":
        return Moments(self.origin, self.sums - Moments.of(rows, self.origin).sums)

    def describe(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        n, total, squares = self.sums
        variance = np.maximum(squares - total**2 / n, 0) / (n - 1)
        return n, self.origin + total / n, np.sqrt(variance)


def _own_words(texts: pd.DataFrame, row: int) -> set[str]:
    """The summary words in this row that no other row has in the same column."""
    words = {(j, cell) for j, cell in enumerate(texts.iloc[row, :20]) if key(cell) in WORDS}
    return {key(cell) for j, cell in words if (texts.iloc[:, j] == cell).sum() == 1}


def _at_edge(
    values: np.ndarray, inwards: np.ndarray, words: list[set[str]], whole: Moments
) -> tuple[int, list[int]]:
    """How many of the outermost rows summarize the rest, and which rows are in doubt."""
    count, doubtful = 0, []
    for size in range(1, len(words) + 1):
        edge = values[inwards[:size]]
        n, mean, spread = whole.without(edge).describe()
        others = values[inwards[size :: 1 + len(inwards) // 200]]
        judge = partial(_chance, mean=mean, spread=spread, others=others)
        strong = [mean * n, mean, spread, spread * np.sqrt(1 - 1 / n), spread / n**0.5, spread**2]
        if len(inwards) < 200:  # then `others` is all of them
            strong.append(np.nanmedian(others, axis=0))
        chances = [judge(row, strong) for row in edge]
        named = [bool(own & STRONG_WORDS) for own in words]
        sure = [chance < SURE or (chance <= 1 and named[i]) for i, chance in enumerate(chances)]
        if any(sure):  # extremes, counts and quartiles are summaries only beside those
            weak = [n, *np.nanquantile(values[inwards[size:]], [0, 0.25, 0.5, 0.75, 1], axis=0)]
            for i, row in enumerate(edge):
                chance = min(chances[i], judge(row, weak))
                sure[i] |= chance < DOUBT or (chance <= 1 and bool(words[i] or any(sure[i:])))
        if sure[-1]:
            count, doubtful = size, [i for i in range(size) if not sure[i]]
        elif size == count + 1 and (chances[-1] < DOUBT or named[size - 1]):
            doubtful.append(size - 1)
    return count, doubtful


def _chance(
    row: np.ndarray, statistics: Any, mean: np.ndarray, spread: np.ndarray, others: np.ndarray
) -> float:
    """Roughly how often an ordinary row lies this close to one of the statistics.

    It is infinite if the row agrees with none of them, allowing for its rounding.
    """
    places = max(_decimals(row), min(1, _decimals(others[:20])))  # among 1.5 and 3.5, 2 means 2.0
    rounding = 0.5 * 10.0**-places
    error = np.abs(row - statistics)
    distance = np.abs(statistics - mean)
    given = np.isfinite(error)
    agrees = error <= rounding + 0.005 * distance + 1e-9
    windows = np.maximum(rounding, error) / np.maximum(spread, distance)
    windows = np.maximum(windows, np.mean(others == row, axis=0))
    # A value that is common, or that has only one digit to agree in, is no evidence at all.
    telling = agrees & (windows < 0.2) & (np.abs(statistics) > 20 * rounding)
    chances = np.prod(windows, axis=1, where=telling)
    chances *= 30.0 ** np.sum(given & ~agrees, axis=1)  # a column that disagrees counts against it
    chances = np.where(
        telling.sum(axis=1) > 2, chances, np.maximum(chances, SURE)
    )  # two may be luck
    enough = agrees.sum(axis=1) >= np.maximum(2, 0.65 * given.sum(axis=1))
    return float(np.minimum(chances, 1).min(where=enough, initial=np.inf))


def _decimals(values: np.ndarray) -> int:
    values = values[np.isfinite(values)]
    return next((p for p in range(6) if np.allclose(values, values.round(p), 0, 1e-8)), 6)


def _subtotals(values: np.ndarray) -> list[int]:
    """Rows that equal the sum of all the rows since the last such row."""
    found, start = list[int](), 0
    while True:
        rows = values[start:]
        above = np.cumsum(np.nan_to_num(rows), axis=0) - np.nan_to_num(rows)
        agree = (np.isclose(rows, above, rtol=5e-3, atol=0) & (above != 0)).sum(axis=1)
        for i in np.flatnonzero(agree > 1):
            _, mean, spread = Moments.of(rows[:i]).describe()
            if i > 2 and _chance(rows[i], [above[i]], mean, spread, rows[:i][-200:]) < SURE:
                found.append(start + int(i))
                start = found[-1] + 1
                break
        else:
            return found
