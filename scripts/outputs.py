"""Run the lessons, or those whose names hold an argument, and store their outputs."""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from helpers import NOTEBOOKS
from helpers.explorers import WIDGET
from helpers.files import write_whole

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def store_outputs(path: Path) -> None:
    """Keep nothing that differs from run to run: no times, no versions, no widget ids."""
    lesson = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        NotebookClient(lesson, record_timing=False, coalesce_streams=True).execute(cwd=scratch)
    lesson.metadata = nbformat.from_dict(METADATA)
    for cell in lesson.cells:
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if WIDGET not in out.get("data", {})]
            for output in cell.outputs:
                if "image/png" in output.get("data", {}):
                    output.data.pop("text/html", None)  # the same picture a second time
    write_whole(path, f"{nbformat.writes(lesson)}\n".encode(), replace=True)


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"  # no progress bars
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        if any(word in path.name for word in sys.argv[1:] or [""]):
            print(path.name)
            store_outputs(path)
