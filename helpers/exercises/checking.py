"""Try a learner's answer, which is a result or a function, and give a verdict."""

import copy
import html
import inspect
import re
import traceback
import tracemalloc
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers.exercises.comparing import fault_in
from helpers.exercises.definitions import Exercise, Expected, exercises_of

CORRECT, WRONG, UNTRIED = "Correct.", "Not yet.", "Not tried yet."
COLOURS = {UNTRIED: "#888888", WRONG: "#e69f00", CORRECT: "#009e73"}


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


def _as_html(text: str) -> str:
    return re.sub(r"`(.+?)`", r"<code>\1</code>", html.escape(text))


def check(number: str, answer: Any = ...) -> Verdict:
    """Say whether `answer` solves the exercise and, if not, what to try.

    A function is called on fresh copies of several inputs. Anything else is judged as the result
    for the inputs that the exercise names.
    """
    task = exercises_of(str(number).split(".")[0]).get(str(number))
    if task is None:
        return Verdict(WRONG, f"There is no exercise {number!r}. Copy its heading's number.")
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        fault = _try_function(answer, task) if callable(answer) else _try_result(answer, task)
    if fault is None:
        return Verdict(UNTRIED, "Replace `...` with your code.", task.hint)
    if fault:
        return Verdict(WRONG, fault, task.hint)
    return Verdict(CORRECT, task.expected()[0].lesson)


def _try_result(result: Any, task: Exercise, case: str | None = None) -> str | None:
    """What is wrong with it: "" for nothing, and None if there is no attempt."""
    if result is ...:
        return None
    inputs = task.cases[case or next(iter(task.cases))]
    lengths = [len(each) for each in inputs if np.ndim(each) == 2]
    parts: list[Expected] = task.expected(case)
    if len(parts) == 1:
        return fault_in(result, parts[0], lengths)
    if not isinstance(result, tuple | list) or len(result) != len(parts):
        return f"Return {len(parts)} things, in this order: {', '.join(p.name for p in parts)}."
    for given, part in zip(result, parts, strict=True):
        if fault := fault_in(given, part, lengths):
            return f"Look at the {part.name}. {fault}"
    return ""


def _try_function(function: Callable[..., Any], task: Exercise) -> str | None:
    if not inspect.isfunction(function):
        return "This is a function, not its result. Call it, with `()`."
    names = list(inspect.signature(task.solve).parameters)
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        if not names:
            return "This question needs no function. Give the result itself."
        return f"The function should take these arguments: `{', '.join(names)}`."
    faults = {}
    for case in task.cases:
        fault = _try_case(function, task, case)
        is_shown = case == next(iter(task.cases))
        if fault is None or (fault and is_shown):
            return fault and f"{fault}{_outside_names(function)}"
        if fault:
            faults[case] = fault
    if not faults:
        return ""
    (case, fault), *more = faults.items()
    others = f" It also fails for {'; '.join(case for case, _ in more)}." if more else ""
    outside = _outside_names(function) or _typed_in(function, task, case)
    return f"It works for {next(iter(task.cases))}, but not for {case}. {fault}{outside}{others}"


def _try_case(function: Callable[..., Any], task: Exercise, case: str) -> str | None:
    inputs = copy.deepcopy(task.cases[case])
    if task.most_bytes:
        tracemalloc.start()
    try:
        result = function(*inputs)
    except Exception as error:  # whatever went wrong, the learner gets advice and no traceback
        return _explain(error, function)
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    if task.most_bytes and peak > task.most_bytes:
        return f"It took {peak / 1e6:.0f} MB. A wide table must never form a d × d matrix."
    fault = _try_result(result, task, case)
    if fault == "" and task.keeps_inputs and not all(map(np.array_equal, inputs, task.cases[case])):
        return "It changed the table that it was given, as `-=` and `/=` do. Make a new array."
    return fault


def _explain(error: Exception, function: Callable[..., Any]) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == function.__code__.co_filename]
    place = f" at line {own[-1].lineno}" if own else ""
    code = f", `{own[-1].line}`," if own and own[-1].line else ""
    text = " ".join(str(error).split())[:300].rstrip(".")
    advice = ""
    if "ellipsis" in text:
        advice = " A `...` is still to be replaced, here or in a function that this one calls."
    elif re.search("matmul|broadcast|aligned", text):
        advice = " The shapes do not fit. Print the `.shape` of each array in that line."
    elif "cast" in text:
        advice = " The array holds whole numbers. Convert it with `.astype(float)` first."
    return f"Your function stopped{place}{code} with `{type(error).__name__}: {text}`.{advice}"


def _outside_names(function: Callable[..., Any]) -> str:
    """A function that reads the lesson's data in place of its arguments suits only that data."""
    outside = inspect.getclosurevars(function).globals
    data = (np.ndarray, np.number, int, float, bytes, pd.DataFrame)
    names = [
        f"`{name}`"
        for name, value in outside.items()
        if isinstance(value, data) or hasattr(value, "components_")
    ]
    return f" It uses {', '.join(names)} from outside: use its own arguments." if names else ""


def _typed_in(function: Callable[..., Any], task: Exercise, case: str) -> str:
    try:
        result = function(*copy.deepcopy(task.cases[case]))
    except Exception:
        return ""
    is_same = _try_result(result, task) == ""
    return " It gives the same result whatever its arguments are." if is_same else ""
