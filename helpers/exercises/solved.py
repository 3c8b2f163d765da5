"""Read a learner's progress from the verdicts in their saved notebooks. Nothing is run."""

import re
from pathlib import Path
from typing import Any

import nbformat

from helpers import NOTEBOOKS
from helpers.exercises.checking import CORRECT

CALL = re.compile(r"""^[^#\n]*\bcheck\(\s*["']?(\d+\.\d+)""", re.MULTILINE)


def progress_report(folder: Path) -> str:
    solved, unreadable = set(), []
    for path in sorted(folder.glob("*.ipynb")):
        try:
            cells = nbformat.read(path, as_version=4).cells
            solved |= {CALL.findall(cell.source)[-1] for cell in cells if _is_solved(cell)}
        except (OSError, ValueError, AttributeError, nbformat.ValidationError):
            unreadable.append(f"{path.name} could not be read.")
    lines, total = [], 0
    waiting: list[tuple[str, str, bool]] = []  # an exercise, its lesson, and: was it passed by?
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        cells = nbformat.read(lesson, as_version=4).cells
        stubs = [cell for cell in cells if "exercise" in cell.metadata.get("tags", [])]
        numbers = [CALL.findall(stub.source)[-1] for stub in stubs]
        left = [number for number in numbers if number not in solved]
        state = f"to do: {', '.join(left)}" if left else "done"
        lines.append(f"{lesson.stem:28}{len(numbers) - len(left)} of {len(numbers)}   {state}")
        total += len(numbers)
        if len(left) < len(numbers):  # go on from the furthest lesson that has been begun
            waiting = [(number, name, True) for number, name, _ in waiting]
        waiting += [(number, lesson.name, False) for number in left]
    lines.append(f"\nSolved: {total - len(waiting)} of {total}, as last saved.")
    if waiting:
        number, name, _ = min(waiting, key=lambda exercise: exercise[2])
        lines.append(f"Next: exercise {number}, in {name}.")
    return "\n".join(lines + unreadable)


def _is_solved(cell: Any) -> bool:
    texts = [out.get("data", {}).get("text/plain", "") for out in cell.get("outputs", [])]
    return bool(texts and texts[-1].startswith(CORRECT) and CALL.search(cell.source))
