"""Try a learner's answer, which is a result or a function, and give a verdict."""

import copy
import html
import inspect
import re
import tracemalloc
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.exercises.comparing import fault_in
from helpers.exercises.definitions import Exercise, Expected, exercises_of
from helpers.exercises.errors import about_names, explain
from helpers.exercises.patterns import Vague
from helpers.exercises.slips import find_slip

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
            return type(fault)(f"Look at the {part.name}. {fault}")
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
    shown = next(iter(task.cases))
    faults = {}
    for case in task.cases:
        fault = _try_case(function, task, case)
        if fault is None:
            return None
        if fault:
            faults[case] = fault
        if shown in faults:
            break
    if not faults:
        return ""

    def is_right(changed: Callable[..., Any]) -> bool:
        return all(_try_case(changed, task, case) == "" for case in [*faults, *task.cases])

    (case, fault), *more = faults.items()
    advice = about_names(function)
    if isinstance(fault, Vague):
        advice = find_slip(function, is_right) or advice
    if case == shown:
        return fault + advice
    others = f" It also fails for {'; '.join(case for case, _ in more)}." if more else ""
    if isinstance(fault, Vague) and not advice:
        advice = " Have you typed in a number that should come from the arguments?"
    return f"It works for {shown}, but not for {case}. {fault}{advice}{others}"


def _try_case(function: Callable[..., Any], task: Exercise, case: str) -> str | None:
    inputs = copy.deepcopy(task.cases[case])
    if task.most_bytes:
        tracemalloc.start()
    try:
        result = function(*inputs)
    except Exception as error:  # whatever went wrong, the learner gets advice and no traceback
        return Vague(explain(error, function))
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    if task.most_bytes and peak > task.most_bytes:
        return f"It took {peak / 1e6:.0f} MB. A wide table must never form a d × d matrix."
    fault = _try_result(result, task, case)
    same = (
        np.array_equal(a, b, equal_nan=True) for a, b in zip(inputs, task.cases[case], strict=True)
    )
    if fault == "" and task.keeps_inputs and not all(same):
        return "It changed the array that it was given. Work on a copy, and avoid `-=` and `/=`."
    return fault
