"""Keep the steps of lesson 12 in order, so that no step shows the result of an earlier table."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from IPython.core.getipython import get_ipython

from helpers.progress import progress_bar
from helpers.tables.messages import Brief

STEP = re.compile(r"^\s*with steps\.run\((\d+)\)", re.MULTILINE)


class StepError(Brief):
    pass


class Steps:
    """Starting a step cancels it and all later ones. It counts again once it has finished."""

    def __init__(self) -> None:
        self.finished = 0
        self.cells_seen = len(_cells_run())

    @contextmanager
    def run(self, step: int) -> Iterator[None]:
        self.need(step - 1)
        self.finished = step - 1
        try:
            with progress_bar(f"Step {step}"):
                yield
        except (ValueError, OSError) as error:  # these are about the table, and say what to do
            raise StepError(f"Step {step} stopped. {error}") from None
        self.finished = step

    def need(self, step: int) -> None:
        """Stop, unless the steps up to this one have finished since the last change to them."""
        cells = _cells_run()
        for cell in cells[self.cells_seen : -1]:  # a cell with a syntax error never reaches `run`
            for missed in STEP.findall(cell):
                self.finished = min(self.finished, int(missed) - 1)
        self.cells_seen = len(cells)
        if self.finished < step:
            raise StepError(
                f"Step {self.finished + 1} has not finished, so there is nothing to show here. "
                "Go back to it, and run the cells from there."
            )


def _cells_run() -> list[str]:
    shell = get_ipython()
    return shell.history_manager.input_hist_raw if shell and shell.history_manager else []
