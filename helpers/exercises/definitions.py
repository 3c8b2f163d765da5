"""What an exercise is, and where the lessons' exercises are kept."""

import runpy
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Literal

from helpers import NOTEBOOKS

Cases = dict[str, tuple[Any, ...]]  # a description of some inputs → the inputs. The first is shown.


@dataclass
class Expected:
    right: Any  # whole numbers must match exactly; others may be rounded
    lesson: str  # what the right answer shows
    mistakes: dict[str, Any]  # what to say → the wrong answer that earns it
    either_sign: Literal["rows", "columns"] | None = None  # what may be negated
    also_right: list[Any] = field(default_factory=list)
    name: str = ""  # of this part, if the answer has several


@dataclass
class Exercise:
    hint: str
    solve: Callable[..., Expected | list[Expected]]
    make_cases: Callable[[], Cases]
    keeps_inputs: bool = False  # is it a fault to change them?
    most_bytes: float | None = None  # of memory, where the exercise is about that
    _solved: dict[str, list[Expected]] = field(default_factory=dict)

    @cached_property
    def cases(self) -> Cases:
        return self.make_cases()

    def expected(self, case: str | None = None) -> list[Expected]:
        """The parts of the right answer, by default for the inputs that the lesson shows."""
        case = case or next(iter(self.cases))
        if case not in self._solved:
            parts = self.solve(*self.cases[case])
            self._solved[case] = parts if isinstance(parts, list) else [parts]
        return self._solved[case]


def exercise(
    hint: str, cases: Callable[[], Cases] = lambda: {"the lesson": ()}, **demands: Any
) -> Callable[[Callable[..., Any]], Exercise]:
    """Mark a function `exercise_N`, which takes the same arguments as the learner's function."""
    return lambda solve: Exercise(hint, solve, cases, **demands)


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


def finding(name: str) -> str:
    """The alt text of a figure that answers a prediction. In the cell, it would give that away."""
    findings = (NOTEBOOKS / "checks" / "findings.toml").read_text(encoding="utf-8")
    return tomllib.loads(findings)[name]
