"""Say how a wrong answer is related to the right one, with no knowledge of the exercise."""

from typing import Any

import numpy as np


class Vague(str):
    """A message that does not name the cause, so that a search for one is worth the time."""


def describe_difference(given: np.ndarray, right: np.ndarray, lengths: list[int]) -> str:
    right = right.astype(float)
    if given.shape != right.shape:
        return _about_shape(given, right)
    tests = {
        "The sign is the opposite of the right one. Is a subtraction backwards?": (-given, right),
        "The order is reversed.": (np.flip(given, 0 if given.ndim else None), right),
        "The columns are in reverse order.": (np.flip(given, -1 if given.ndim else None), right),
        "The sizes are right, but some signs are not.": (np.abs(given), np.abs(right)),
        "These are the right numbers, in another order.": (
            np.sort(given, axis=None),
            np.sort(right, axis=None),
        ),
        "This is the square of the right answer. Take the square root.": (given, right**2),
        "This is the square root of the right answer. Square it.": (given**2, right),
        "This is 1 minus the right answer.": (1 - given, right),
        "This is 1 divided by the right answer. Is a division upside down?": (1 / given, right),
        "This is 1 too small. Remember that positions count from 0.": (given + 1, right),
        "This is 1 too large. Remember that positions count from 0.": (given - 1, right),
    }
    for message, (changed, target) in tests.items():
        if _same(changed, target):
            return message
    return (
        _about_factor(given, right, lengths)
        or _about_offset(given, right)
        or _about_size(given, right)
    )


def _same(a: Any, b: Any) -> bool:
    return np.allclose(a, b, rtol=6e-4, atol=1e-6 * np.abs(b).max())


def _about_shape(given: np.ndarray, right: np.ndarray) -> str:
    message = f"The answer should be {_in_words(right.shape)}, but it is {_in_words(given.shape)}."
    if given.size == 0:
        return message
    if given.ndim == right.ndim:
        shared = tuple(slice(min(a, b)) for a, b in zip(given.shape, right.shape, strict=True))
        if _same(np.abs(given[shared]), np.abs(right[shared])):
            return f"{message} The first ones are right, so check how many you keep."
    if right.ndim == 0 and any(_same(each, right) for each in given.flat[:1000]):
        return f"{message} The right one is among them."
    if given.ndim > right.ndim:
        for name in ["sum", "mean", "max"]:
            for axis in [None, *range(given.ndim)]:
                reduced = getattr(given, name)(axis=axis)
                if reduced.shape == right.shape and _same(reduced, right):
                    return f"{message} One step is missing: take the {name}."
    return Vague(f"{message} Check each `axis` and each slice.")


def _in_words(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"a table of shape {shape}"
    return f"{shape[0]:,} numbers" if shape else "one number"


def _about_factor(given: np.ndarray, right: np.ndarray, lengths: list[int]) -> str:
    """Is it off by one factor, or by one for each row or column?"""
    factor = np.sum(given * right) / np.sum(right**2)
    if factor and _same(given, factor * right):
        known: dict[float, str] = {
            100: "percentages and shares differ by that",
            2: "look for a missing or an extra half",
        }
        for n in lengths:
            known[n / (n - 1)] = known[(n / (n - 1)) ** 0.5] = "that is n against n − 1"
            known[n] = known[n**0.5] = f"it comes from n = {n}, so look at a sum or a division"
            known[n - 1] = known[(n - 1) ** 0.5] = "look at the division by n − 1"
        size = max(abs(factor), 1 / abs(factor))
        way = "large" if abs(factor) > 1 else "small"
        sign = ", and has the opposite sign" if factor < 0 else ""
        found = f"It is too {way} by a factor of {size:.4g}{sign}"
        for value, meaning in known.items():
            if abs(size - value) < min(3e-4 * value, 0.05 * (value - 1)):
                return f"{found}: {meaning}."
        if right.ndim:
            return f"{found}, the same for every entry. Look for a missing or an extra division."
    for axis, part in [(0, "column"), (1, "row")] if right.ndim == 2 else []:
        factors = np.sum(given * right, axis, keepdims=True) / np.sum(right**2, axis, keepdims=True)
        if factors.all() and _same(given, factors * right):
            return f"Each {part} is right except for a factor of its own. Check how you scale them."
    return ""


def _about_offset(given: np.ndarray, right: np.ndarray) -> str:
    difference = given - right
    if right.ndim and _same(given - difference.mean(), right):
        return f"Every entry is off by {difference.mean():+.4g}. Check what you add or subtract."
    if right.ndim == 2 and _same(given - difference.mean(axis=0), right):
        return "Each column is off by an amount of its own. Check the mean that you use."
    return ""


def _about_size(given: np.ndarray, right: np.ndarray) -> str:
    if np.abs(given - right).max() <= 0.02 * np.abs(right).max():
        return Vague("This is close, but not equal. Check that you use the right rows.")
    if right.ndim == 0:
        way = "large" if given > right else "small"
        times = abs(max(given / right, right / given, key=abs))
        factor = f", by a factor of about {times:,.3g}" if np.isfinite(times) else ""
        return Vague(f"This is too {way}{factor}.")
    wrong = ~np.isclose(given, right, rtol=6e-4, atol=1e-6 * np.abs(right).max())
    count = f"{wrong.sum():,} of its {wrong.size:,} numbers are not"
    return Vague(f"The shape is right, but {count}.")
