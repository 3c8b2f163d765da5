"""Is a row of numbers a sample, or an axis that names the columns, such as years or wavelengths?"""

import re
from collections.abc import Callable

import numpy as np

from helpers.tables.cells import is_gap, is_number, rough_value, tidy
from helpers.tables.layout import Row

LONG = 7  # so many numbers are seldom in order by chance
FAR = 2  # times the range of the other rows


def signs_of_names(top: Row, below: list[Row], under_names: bool) -> int:
    """Count the ways in which the top row is unlike the rest. One is a doubt; two settle it."""
    below = [row for row in below[:60] if any(map(is_number, row))]
    at = [j for j, cell in enumerate(top[:30]) if is_number(cell)]
    if len(at) < 2 or not below:
        return 0
    run = np.array([rough_value(top[j]) for j in at])
    rest = np.array([[rough_value(row[j]) for j in at] for row in below])
    others = [row[np.isfinite(row)] for row in rest if np.isfinite(row).sum() > 1]

    def stands_out(test: Callable[[np.ndarray], bool]) -> bool:
        return test(run) and 2 * sum(map(test, others)) < max(len(others), 1)

    even, years = stands_out(_is_even), stands_out(_are_years)
    low, high = np.fmin.reduce(rest), np.fmax.reduce(rest)
    beyond = np.maximum(low - run, run - high)  # how far outside the range of its column
    if under_names:  # then only an unmistakable axis raises a doubt
        return int(len(run) > 3 and even and (years or (beyond > 0).all()))
    unseen = (run != rest).all(axis=0).mean() > 0.5  # among answers from 1 to 5, no value is
    signs = [
        even,
        even and unseen and len(run) > 3,
        np.array_equal(run, range(len(run))),  # as pandas names columns
        stands_out(_is_ordered) and len(run) >= LONG,
        _is_whole(run) and not any(map(_is_whole, others)),
        _text_differs(top, below),
        len(below) > 3 and np.mean(beyond > FAR * (high - low)) > 0.5,
    ]
    return sum(signs) + 2 * years


def _is_ordered(values: np.ndarray) -> bool:
    return bool((values[1:] > values[:-1]).all() or (values[1:] < values[:-1]).all())


def _is_even(values: np.ndarray) -> bool:
    if len(values) < 3 or not np.isfinite(values).all():
        return False
    steps = np.diff(values)
    allowance = 0.1 if len(values) > LONG else 1e-6  # for rounding
    return bool(steps.std() < allowance * abs(steps.mean()))


def _is_whole(values: np.ndarray) -> bool:
    return bool((values == values.round()).all())


def _are_years(values: np.ndarray) -> bool:
    return _is_whole(values) and _is_ordered(values) and bool((abs(values - 2000) < 150).all())


def _text_differs(top: Row, below: list[Row]) -> bool:
    """Is the first cell unlike all those under it, as "sample" is above "s1" and "s2"?"""
    form, *forms = (re.sub(r"[\d.,]+", "9", tidy(row[0])) for row in [top, *below])
    forms = [each for each in forms if not is_gap(each)]
    return not is_number(top[0]) and len(forms) > 2 and len(set(forms)) == 1 and form != forms[0]
