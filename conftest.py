"""Tell nbval how to compare outputs, from whichever folder pytest is started."""

import os
from pathlib import Path


def pytest_configure(config):
    os.environ["TQDM_DISABLE"] = "1"  # whether a progress bar appears depends on the machine
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "sanitize.cfg")


def pytest_runtest_setup(item):
    """A live figure also comes as HTML, which is not stored. Its fingerprint is compared."""
    if not hasattr(item, "cell"):
        return
    skipped = [form for form in item.parent.skip_compare if form != "text/html"]
    if any("image/png" in output.get("data", {}) for output in item.cell.outputs):
        skipped.append("text/html")
    item.parent.skip_compare = tuple(skipped)
