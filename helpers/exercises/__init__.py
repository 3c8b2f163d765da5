"""Check a learner's answer, and name the mistake in it. notebooks/checks/ holds the answers."""

import html
import re
import runpy
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

import numpy as np

from helpers import NOTEBOOKS
from helpers.exercises.namespace import protect_lesson_names

protect_lesson_names()

SIGN_AXES: dict[str, tuple[int, ...]] = {"rows": (-1,), "columns": (0,), "entries": ()}
COLOURS = {"Not tried yet.": "#888888", "Not yet.": "#e69f00", "Correct.": "#009e73"}


@dataclass
class Expected:
    right: Any  # whole numbers must match exactly; others may be rounded
    lesson: str  # what the right answer shows
    mistakes: dict[str, Any]  # what to say → the wrong answer that earns it
    either_sign: Literal["rows", "columns", "entries"] | None = None  # what may be negated
    also_right: list[Any] = field(default_factory=list)


@dataclass
class Exercise:
    hint: str
    expected: Callable[[], Expected]


@dataclass(repr=False)
class Verdict:
    status: str
    message: str
    hint: str = ""

    def __repr__(self) -> str:
        return f"{self.status} {self.message}"

    def _repr_html_(self) -> str:
        hint = self.hint and f"<details><summary>Hint</summary>{_as_html(self.hint)}</details>"
        return (
            f'<div style="border-left:5px solid {COLOURS[self.status]};padding:0.3em 0.8em">'
            f"<b>{self.status}</b> {_as_html(self.message)}{hint}</div>"
        )


def exercise(hint: str) -> Callable[[Callable[[], Expected]], Exercise]:
    """Mark a function `exercise_N` of a lesson's checks. It runs once, at the first answer."""
    return lambda expected: Exercise(hint, cache(expected))


@cache
def exercises_of(lesson: str) -> dict[str, Exercise]:
    """A lesson's exercises by number: those of lesson "3" are "3.1", "3.2" and so on."""
    path = NOTEBOOKS / "checks" / f"lesson_{lesson:0>2}.py"
    found = runpy.run_path(str(path)) if lesson.isdigit() and path.exists() else {}
    return {
        name.replace("exercise_", f"{lesson}."): value
        for name, value in found.items()
        if isinstance(value, Exercise)
    }


def check(number: str, answer: Any = ...) -> Verdict:
    """Say whether `answer` solves the exercise and, if not, what to try."""
    task = exercises_of(str(number).split(".")[0]).get(str(number))
    if task is None:
        return Verdict("Not yet.", f"There is no exercise {number!r}. Copy its heading's number.")
    if answer is ...:
        return Verdict("Not tried yet.", "Replace `...` with your code.", task.hint)
    expected = task.expected()
    with np.errstate(all="ignore"):
        fault = _fault(answer, expected)
    return Verdict("Not yet.", fault, task.hint) if fault else Verdict("Correct.", expected.lesson)


def _fault(answer: Any, expected: Expected) -> str:
    if answer is None:
        return "The answer is `None`. Perhaps it comes from `print`, or from a missing `return`."
    if callable(answer):
        return "This is a function, not its result. Call it, with `()`."
    try:
        given = np.squeeze(np.array([*answer] if isinstance(answer, bytes) else answer, complex))
    except Exception:  # whatever the learner passed, they get advice and no traceback
        return f"The answer should be numbers, and this `{type(answer).__name__}` is not."

    def equals(values: np.ndarray, target: Any) -> bool:
        return _matches(values, np.squeeze(target), expected.either_sign)

    if any(equals(given, right) for right in [expected.right, *expected.also_right]):
        return ""
    for message, wrong in expected.mistakes.items():
        if equals(given, wrong):
            return message
    if equals(given.T, expected.right):
        return "These are the right numbers, but rows and columns have changed places: try `.T`."
    for message, wrong in expected.mistakes.items():
        if equals(given.T, wrong):
            return f"{message} Rows and columns have also changed places."
    if not np.isfinite(given).all():
        return "The answer holds NaN or infinity. Look for a division by zero, or a gap."
    shape = np.squeeze(expected.right).shape
    if given.shape != shape:
        return f"The answer should be {_describe(shape)}, but it is {_describe(given.shape)}."
    return "This is not a mistake that the check knows. Print each step, and look at its shape."


def _matches(given: np.ndarray, target: np.ndarray, either_sign: str | None) -> bool:
    if given.shape != target.shape or (np.abs(given.imag) > 1e-9).any():
        return False
    if either_sign:
        along = SIGN_AXES[either_sign]
        given = given * np.where((given.real * target).sum(along, keepdims=True) < 0, -1, 1)
    if target.dtype.kind in "biu":
        return bool((given == target).all())
    size = np.abs(np.nan_to_num(target)).max()
    rounded = [target.round(places) for places in range(7) if 10.0**-places <= 0.1 * size]
    if np.allclose(given, target, rtol=1e-4, atol=1e-6 * size, equal_nan=True):
        return True
    return any(np.allclose(given, form, rtol=1e-7, atol=1e-12) for form in rounded)


def _describe(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"a table of shape {shape}"
    return f"{shape[0]:,} numbers" if shape else "one number"


def _as_html(text: str) -> str:
    return re.sub(r"`(.+?)`", r"<code>\1</code>", html.escape(text))
