"""Compare a result with the right one, allowing for rounding, and describe how it differs."""

from collections.abc import Iterator, ValuesView
from typing import Any

import numpy as np

from helpers.exercises.definitions import Expected
from helpers.exercises.patterns import Vague, describe_difference

SIGN_AXES: dict[str, tuple[int, ...]] = {"rows": (-1,), "columns": (0,)}
MORE_DIGITS = "This is rounded too much to tell it from a common mistake. Give more digits."


def fault_in(answer: Any, expected: Expected, lengths: list[int]) -> str:
    """What is wrong with the answer, or "". `lengths` are the row counts of the inputs."""
    if answer is None:
        return "The answer is `None`. Perhaps it comes from `print`, or from a missing `return`."
    if callable(answer):
        return "This is a function, not its result. Call it, with `()`."
    try:
        given = _as_array(answer)
    except Exception:  # whatever the learner passed, they get advice and no traceback
        return Vague(_not_numbers(answer))
    right = np.squeeze(expected.right)

    def equals(values: np.ndarray, target: Any, rounded: bool = True) -> bool:
        target = np.squeeze(target)
        if values.shape != target.shape:
            return False
        values = _turned_towards(target, values, expected.either_sign)
        return bool(np.all(_is_close(values, target) | (rounded and _is_rounding(values, target))))

    forms = [right, *expected.also_right]
    if any(equals(given, form, rounded=False) for form in forms):
        return ""
    mistaken = [
        message
        for message, wrong in expected.mistakes.items()
        if equals(given, wrong) and not equals(np.squeeze(wrong), right, rounded=False)
    ]
    if any(equals(given, form) for form in forms):
        return MORE_DIGITS if mistaken else ""
    if mistaken:
        return mistaken[0]
    if equals(given.T, right):
        return "These are the right numbers, but rows and columns have changed places: try `.T`."
    for message, wrong in expected.mistakes.items():
        if equals(given.T, wrong):
            return f"{message} Rows and columns have also changed places."
    if not np.isfinite(given).all():
        return Vague(
            "The answer holds NaN or infinity, perhaps from a division by zero, "
            "a gap, or two pandas indexes that differ."
        )
    if given.shape == right.shape:
        given = _turned_towards(right, given, expected.either_sign)
    return describe_difference(given, right, lengths)


def _as_array(answer: Any) -> np.ndarray:
    if isinstance(answer, bytes | Iterator | ValuesView):
        answer = list(answer)
    numbers = np.squeeze(np.array(answer, complex))
    if isinstance(answer, str) or (np.abs(numbers.imag) > 1e-9).any():
        raise TypeError("not real numbers")
    return numbers.real


def _not_numbers(answer: Any) -> str:
    if hasattr(answer, "components_"):
        return "This is a whole fit. Take from it the numbers that the exercise asks for."
    if isinstance(answer, str):
        return "This is text, made for people to read. Give the number itself."
    if isinstance(answer, tuple | list):
        return "The answer has parts of different kinds or shapes. Give only what is asked for."
    return f"The answer should be real numbers, and this `{type(answer).__name__}` is not."


def _turned_towards(target: np.ndarray, given: np.ndarray, either_sign: str | None) -> np.ndarray:
    if not either_sign or given.ndim == 0:
        return given
    agreement = (given * target).sum(SIGN_AXES[either_sign], keepdims=True)
    return np.where(agreement < 0, -given, given)


def _is_close(given: np.ndarray, target: np.ndarray) -> Any:
    if target.dtype.kind in "biu":
        return given == target
    size = np.abs(np.nan_to_num(target)).max() or 1e-6  # an exact zero allows for rounding too
    return np.isclose(given, target, rtol=1e-4, atol=1e-6 * size, equal_nan=True)


def _is_rounding(given: np.ndarray, target: np.ndarray) -> Any:
    """Is each entry the target's, rounded at some place that leaves the largest two digits?"""
    size = np.abs(np.nan_to_num(target)).max()
    if target.dtype.kind in "biu" or size == 0:
        return False
    unit = 10.0 ** (np.floor(np.log10(size)) - 1)
    found = np.zeros(given.shape, dtype=bool)
    for _ in range(8):
        is_round = np.abs(given / unit - np.round(given / unit)) < 1e-3
        found |= is_round & (np.abs(given - target) <= 0.501 * unit)
        unit /= 10
    return found
