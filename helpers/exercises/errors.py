"""Turn what went wrong inside a learner's function into advice."""

import difflib
import dis
import inspect
import re
import traceback
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

ADVICE = {  # words in Python's or NumPy's message, and what they usually mean here
    "ellipsis": "A `...` is still to be replaced, here or in a function that this one calls.",
    "matmul|aligned": "For `a @ b`, the last size of `a` must equal the first size of `b`.",
    "broadcast": "One number for each column needs `axis=0`. One for each row needs `axis=1` "
    "with `keepdims=True`.",
    "Cannot cast": "The array holds whole numbers. Convert it with `.astype(float)` first.",
    "truth value": "`if` and `and` take one value. To choose entry by entry, use `np.where`.",
    "'PCAFit'": "A fit is not an array. Take `.components_`, or another of its parts.",
    "boolean array indexing": "To choose between two arrays entry by entry, use `np.where`.",
    "X has NaN": "Dividing a constant column by its spread gives NaN. `standardize=True` does not.",
}
DATA = (np.ndarray, np.number, int, float, bytes, pd.DataFrame, pd.Series)


def explain(error: Exception, function: Callable[..., Any]) -> str:
    """Where the function stopped, why, and the shapes of the arrays in that line."""
    text = " ".join(str(error).split())[:200].rstrip(".")
    found = f"with `{type(error).__name__}: {text}`."
    advice = [meaning for words, meaning in ADVICE.items() if re.search(words, text)]
    if isinstance(error, AttributeError) and error.name:
        advice = [_about_attribute(error.obj, error.name)]
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    places = zip(frames, traceback.extract_tb(error.__traceback__), strict=True)
    own = [(frame, place) for frame, place in places if frame.f_globals is function.__globals__]
    if not own:
        return " ".join([f"Your function stopped {found}", *advice])
    frame, place = own[-1]
    names = dict.fromkeys(re.findall(r"\w+", place.line or ""))
    arrays: dict[str, Any] = {name: frame.f_locals.get(name) for name in names}
    shapes = [
        f"`{name}` is {value.shape}"
        for name, value in arrays.items()
        if getattr(value, "shape", ())
    ]
    if shapes and isinstance(error, ValueError | IndexError):
        advice.append(f"In shape, {' and '.join(shapes)}.")
    code = f", `{place.line}`," if place.line else ""
    return " ".join([f"Your function stopped at line {place.lineno}{code} {found}", *advice])


def _about_attribute(owner: object, name: str) -> str:
    if isinstance(owner, np.ndarray) and hasattr(pd.DataFrame, name):
        return "That belongs to pandas, and this is a NumPy array. `pd.DataFrame(...)` converts it."
    alike = difflib.get_close_matches(name, dir(owner), n=1)
    return f"Did you mean `{alike[0]}`?" if alike else ""


def about_names(function: Callable[..., Any]) -> str:
    """A function that reads the lesson's data in place of its arguments suits only that data."""
    read = {
        step.argval
        for step in _steps(function.__code__)
        if re.search("FAST|DEREF|CLOSURE", step.opname)
    }
    read |= {name for pair in read if isinstance(pair, tuple) for name in pair}
    parameters = inspect.signature(function).parameters.values()
    unused = [
        f"`{p.name}`" for p in parameters if p.name not in read and p.kind != p.VAR_POSITIONAL
    ]
    advice = f" It never uses its argument {', '.join(unused)}." if unused else ""
    if outside := _data_from_outside(function):
        return f"{advice} It uses {', '.join(outside)} from outside: use its own arguments."
    for name, value in _globals_read(function).items():
        is_lessons = inspect.isfunction(value) and value.__globals__ is function.__globals__
        if is_lessons and (outside := _data_from_outside(value)):
            return (
                f"{advice} It calls `{name}`, which is tied to the lesson's {', '.join(outside)}."
            )
    return advice


def _data_from_outside(function: Callable[..., Any]) -> list[str]:
    values = _globals_read(function).items()
    return [f"`{name}`" for name, v in values if isinstance(v, DATA) or hasattr(v, "components_")]


def _globals_read(function: Callable[..., Any]) -> dict[str, Any]:
    names = (step.argval for step in _steps(function.__code__) if step.opname == "LOAD_GLOBAL")
    return {name: function.__globals__.get(name) for name in names}


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _steps(inner)
