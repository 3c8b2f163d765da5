"""A progress bar appears once the work has outlasted our patience, and not before."""

import os
import subprocess
import sys

import pytest

WORK = """
import time, helpers.progress as progress
progress.PATIENCE = {patience}
with progress.progress_bar("Working", {total}) as bar:
    bar.update()
    time.sleep(1.2)
"""


@pytest.mark.parametrize(
    "patience, total, shown", [(0.1, 2, " 50%"), (0.1, None, "…"), (99, 2, "")]
)
def test_only_slow_work_shows_a_bar(patience, total, shown):
    settings = {name: value for name, value in os.environ.items() if name != "TQDM_DISABLE"}
    command = [sys.executable, "-X", "utf8", "-c", WORK.format(patience=patience, total=total)]
    output = subprocess.check_output(command, env=settings, encoding="utf-8")
    assert shown in output
    assert ("Working" in output) == bool(shown)
