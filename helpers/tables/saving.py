"""Save scores as a CSV file without overwriting anything."""

from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.files import write_whole
from helpers.tables.cells import tidy
from helpers.tables.selecting import Selection


def save_scores(scores: np.ndarray, selection: Selection, path: str | Path) -> Path:
    """Write each row's line number, its other columns and its scores. Return the file's path.

    If `path` holds something else, the name gets -2, -3 and so on. A file that already holds
    exactly this result is reused.
    """
    others = selection.others.rename_axis(str(selection.others.index.name or "row"))
    others = others.reset_index(allow_duplicates=True)
    header = [*map(_as_text, others.columns), *(f"PC{i + 1}" for i in range(scores.shape[1]))]
    others = others.astype(object).map(_as_text)
    row_format = ",".join(["%.6g"] * scores.shape[1])
    digits = [row_format % tuple(row) for row in scores.tolist()]  # far quicker than to_csv
    starts = others.to_csv(header=False, index=False, lineterminator="\n").split("\n")[:-1]
    lines = [f"{start},{end}\n" for start, end in zip(starts, digits, strict=True)]
    first_line = pd.DataFrame(columns=header).to_csv(index=False, lineterminator="\n")
    content = "".join([first_line, *lines]).encode("utf-8-sig")  # the mark tells Excel it is UTF-8
    path = Path(path).expanduser()
    for attempt in count(1):
        target = path if attempt == 1 else path.with_stem(f"{path.stem}-{attempt}")
        try:
            write_whole(target, content)
            break
        except FileExistsError:
            if target.is_file() and target.read_bytes() == content:
                break
    return target


def _as_text(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe stops that."""
    if not isinstance(cell, str):
        return cell
    return f"'{tidy(cell)}" if tidy(cell).startswith(("=", "+", "-", "@")) else tidy(cell)
