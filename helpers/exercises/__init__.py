"""From an answer to a verdict. notebooks/checks/ says what each exercise expects."""

from helpers.exercises.checking import Verdict, check
from helpers.exercises.definitions import Cases, Expected, exercise, exercises_of, finding

__all__ = ["Cases", "Expected", "Verdict", "check", "exercise", "exercises_of", "finding"]
