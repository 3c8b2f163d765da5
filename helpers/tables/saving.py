"""Save results as CSV files, without overwriting anything."""

import codecs
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers.files import free_names, write_whole
from helpers.progress import progress_bar
from helpers.tables.cells import number
from helpers.tables.selection import Selection
from helpers.tables.source import as_csv

BLOCK = 20_000  # rows


def save_scores(scores: np.ndarray, selection: Selection, path: str | Path) -> Path:
    """Write each row's line number, its other columns and its scores. Return the file's path.

    If `path` holds something else, the name gets -2, -3 and so on. A file that already holds
    exactly this result is reused.
    """
    for target in free_names(Path(path).expanduser(), Path(path).suffix):
        if not os.path.lexists(target):
            write_whole(target, scores_csv(scores, selection))
            break
        if target.is_file() and _holds(target, scores_csv(scores, selection)):
            break
    return target


def _holds(path: Path, content: Iterator[bytes]) -> bool:
    with path.open("rb") as file:
        return all(file.read(len(part)) == part for part in content) and not file.read(1)


def scores_csv(scores: np.ndarray, selection: Selection) -> Iterator[bytes]:
    if len(scores) != len(selection.others):
        raise ValueError(f"There are {len(scores)} rows of scores, for {len(selection.others)}.")
    others = selection.others.rename_axis(str(selection.others.index.name or "row"))
    names = [f"PC{i + 1}" for i in range(scores.shape[1])]
    numbers = pd.DataFrame(scores, columns=names, copy=False)
    return table_csv(others.reset_index(allow_duplicates=True), numbers)


def table_csv(texts: pd.DataFrame, numbers: pd.DataFrame) -> Iterator[bytes]:
    """The two tables side by side, a block of rows at a time, with six digits for each number."""
    yield codecs.BOM_UTF8  # tells Excel the encoding
    yield as_csv([map(_as_text, [*texts.columns, *numbers.columns])])
    with progress_bar("Saving", len(texts)) as bar:
        for start in range(0, len(texts), BLOCK):
            rows = slice(start, start + BLOCK)
            words = [_texts_of(column) for _, column in texts.iloc[rows].items()]
            values = numbers.iloc[rows].to_numpy().T.tolist()
            digits = [map("{:.6g}".format, column) for column in values]
            yield as_csv(zip(*words, *digits, strict=True))
            bar.update(len(words[0]))


def _texts_of(column: pd.Series) -> list[Any]:
    codes, distinct = pd.factorize(column)
    texts = distinct.tolist() if column.dtype.kind in "iu" else map(_as_text, distinct.tolist())
    return np.array([*texts, ""], dtype=object)[codes].tolist()  # a gap has the code -1


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula. An apostrophe stops that."""
    if not isinstance(cell, str) or not cell.lstrip().startswith(("=", "+", "-", "@")):
        return cell
    is_harmless = not cell.strip("+-;/ ") or number(cell, ".") or number(cell, ",")
    return cell if is_harmless else f"'{cell}"
