"""Is a row of numbers a sample, or an axis that names the columns, such as years or wavelengths?"""

import re
from collections.abc import Callable
from enum import Enum

import numpy as np

from helpers.tables.cells import is_gap, is_number, number, tidy
from helpers.tables.layout import Row

Evidence = Enum("Evidence", ["NONE", "DIVIDED", "CLEAR"])


def evidence_of_names(top: Row, below: list[Row], under_names: bool) -> Evidence:
    """Count the ways in which the top row is an orderly run, unlike the rows below it."""
    below = [row for row in below[:60] if any(map(is_number, row))]
    at = [j for j, cell in enumerate(top[:30]) if is_number(cell)]
    if len(at) < 2 or not below:
        return Evidence.NONE
    run = np.array([_value(top[j]) for j in at])
    rest = np.array([[_value(row[j]) for j in at] for row in below])
    if not _is_ordered(run):
        return Evidence.NONE
    others = [row[np.isfinite(row)] for row in rest if np.isfinite(row).sum() > 1]

    def stands_out(test: Callable[[np.ndarray], bool]) -> bool:
        return test(run) and 2 * sum(map(test, others)) < max(len(others), 1)

    unseen = np.mean([value not in column for value, column in zip(run, rest.T, strict=True)])
    could_be_chance = len(run) < 6 and (unseen <= 0.5 or _is_coarse(np.append(run, rest)))
    even = stands_out(_is_even) and not could_be_chance
    if under_names:  # then only an unmistakable axis raises a doubt
        outside = np.all((run < np.fmin.reduce(rest)) | (run > np.fmax.reduce(rest)))
        return Evidence.DIVIDED if even and outside and len(run) > 3 else Evidence.NONE
    clear = [even and (len(run) > 3 or run[0] == 0), stands_out(_are_years)]
    hints = [
        even,
        stands_out(_is_ordered) and len(run) >= 7,
        _is_whole(run) and not any(map(_is_whole, others)),
        _text_differs(top, below),
    ]
    if any(clear) or sum(hints) > 1:
        return Evidence.CLEAR
    return Evidence.DIVIDED if any(hints) else Evidence.NONE


def _value(cell: str) -> float:
    readings = [number(cell, "."), number(cell, ","), np.nan]
    return next(value for value in readings if value is not None)


def _is_ordered(values: np.ndarray) -> bool:
    return bool(np.isfinite(values).all() and abs(np.sign(np.diff(values)).mean()) == 1)


def _is_even(values: np.ndarray) -> bool:
    steps = np.diff(values)
    allowance = 0.1 if len(values) >= 8 else 1e-6  # for rounding, on a run too long to be chance
    return len(values) > 2 and bool(steps.std() < allowance * abs(steps.mean()))


def _is_whole(values: np.ndarray) -> bool:
    return bool((values == values.round()).all())


def _are_years(values: np.ndarray) -> bool:
    return _is_whole(values) and bool((abs(values - 2000) < 150).all())


def _is_coarse(values: np.ndarray) -> bool:
    """Answers from 1 to 5, say, which often make a short run by chance."""
    values = values[np.isfinite(values)]
    return _is_whole(values) and values.min() >= 1 and values.max() <= 10


def _text_differs(top: Row, below: list[Row]) -> bool:
    """Is a cell of text unlike all those under it, as "sample" is above "s1" and "s2"?"""
    for j, (cell, *column) in enumerate(zip(top, *below, strict=True)):
        if j and any(map(is_number, column)):  # a word among numbers is more likely a typing error
            continue
        forms = {re.sub(r"[\d.,]+", "9", tidy(each)) for each in column if not is_gap(each)}
        is_unlike = re.sub(r"[\d.,]+", "9", tidy(cell)) not in forms
        if not is_number(cell) and len(column) > 2 and len(forms) == 1 and is_unlike:
            return True
    return False
