"""A progress bar that appears only when the work is slow."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

PATIENCE = 2  # seconds before anything appears
_bars: list[Any] = []  # of the tasks under way. Only the innermost one is shown.


@contextmanager
def progress_bar(task: str, total: int | None = None) -> Iterator[Any]:
    """Call the bar's `update` method as the work goes on. With no total, it is a running clock."""
    look = "{desc} {percentage:3.0f}% |{bar:30}| {remaining} left" if total else "{desc}… {elapsed}"
    bar = tqdm(
        desc=task,
        total=total,
        bar_format=look,
        delay=PATIENCE,
        miniters=0,
        position=0,
        leave=False,
        file=sys.stdout,
    )
    finished = threading.Event()

    def tick() -> None:
        while not finished.wait(0.5):
            if _bars[-1] is bar:
                bar.update(0)

    clock = threading.Thread(target=tick, daemon=True)
    _bars.append(bar)
    clock.start()
    try:
        yield bar
    finally:
        finished.set()
        clock.join()
        _bars.remove(bar)
        bar.close()
