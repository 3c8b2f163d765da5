"""Find a slip of the hand, such as a missing `.T`, by trying the function with small changes."""

import ast
import inspect
import textwrap
import time
from collections.abc import Callable, Iterator
from typing import Any

from IPython.utils.capture import capture_output

PATIENCE = 2  # seconds
ALONG_AN_AXIS = {"mean", "nanmean", "sum", "std", "var", "max", "min", "argmax", "norm"}
CONFUSED = {"max": "argmax", "argmax": "max", "len": "sum", "sort": "argsort"}
CONFUSED |= {"explained_variance_": "explained_variance_ratio_"}
CONFUSED |= {"explained_variance_ratio_": "explained_variance_"}
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@"}


def find_slip(function: Callable[..., Any], is_right: Callable[[Callable[..., Any]], bool]) -> str:
    """Advice on the one change that makes the function right, or "" if none is found in time."""
    try:
        source = ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(function))))
    except (OSError, SyntaxError):
        return ""
    nodes: list[Any] = list(ast.walk(ast.parse(source)))
    is_plain = source.startswith("def ") and source.isascii()
    if not is_plain or any(isinstance(node, ast.While) for node in nodes):  # it might never end
        return ""
    deadline = time.monotonic() + PATIENCE
    for node in reversed(nodes):  # the smallest parts first
        for variant in _variants(node):
            new = ast.unparse(ast.parse(variant))  # without needless brackets
            if time.monotonic() > deadline:
                return ""
            lines = source.splitlines()
            line = lines[node.lineno - 1]
            lines[node.lineno - 1] = (
                f"{line[: node.col_offset]}({new}){line[node.end_col_offset :]}"
            )
            names = dict(function.__globals__)
            exec("\n".join(lines), names)
            with capture_output():
                if is_right(names[function.__name__]):
                    return f" Look at `{ast.unparse(node)}`: did you mean `{new}`?"
    return ""


def _variants(node: ast.AST) -> Iterator[str]:
    text = ast.unparse(node)
    match node:
        case ast.BinOp(left, op, right) if type(op) in SIGNS:
            a, sign, b = f"({ast.unparse(left)})", SIGNS[type(op)], f"({ast.unparse(right)})"
            yield from (f"{a} {other} {b}" for other in SIGNS.values() if other != sign)
            yield from [f"{a} {sign} {b}.T", f"{a}.T {sign} {b}", f"{a} {sign} {b}[:, None]"]
            if isinstance(right, ast.BinOp) and type(right.op) in SIGNS:  # missing brackets
                first, second = ast.unparse(right.left), ast.unparse(right.right)
                yield f"({a} {sign} ({first})) {SIGNS[type(right.op)]} ({second})"
            if isinstance(left, ast.BinOp) and type(left.op) in SIGNS:
                first, second = ast.unparse(left.left), ast.unparse(left.right)
                yield f"({first}) {SIGNS[type(left.op)]} (({second}) {sign} {b})"
        case ast.Attribute(value, name, ast.Load()):
            if name == "T":
                yield ast.unparse(value)
            if name in CONFUSED:
                yield f"({ast.unparse(value)}).{CONFUSED[name]}"
        case ast.Name(name, ast.Load()) if name in CONFUSED:
            yield CONFUSED[name]
        case ast.Subscript(value, ast.Constant(int(index)), ast.Load()):
            yield from (f"({ast.unparse(value)})[{other}]" for other in {0, 1, -1} - {index})
        case ast.Call(func, arguments, keywords):
            yield from (f"{text}{part}" for part in ["[0]", "[-1]", ".data", ".components_"])
            if getattr(func, "attr", "") in ALONG_AN_AXIS:
                given = [*map(ast.unparse, arguments)]
                given += [
                    ast.unparse(word) for word in keywords if word.arg not in ("axis", "keepdims")
                ]
                for axis in ["axis=0", "axis=1", "axis=1, keepdims=True"]:
                    yield f"{ast.unparse(func)}({', '.join([*given, axis])})"
