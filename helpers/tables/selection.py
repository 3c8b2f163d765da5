"""The measurements chosen from a table, and the record of what was set aside."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers.gaps import choose_k, fill_gaps
from helpers.tables.messages import place, some
from helpers.tables.reading import as_written
from helpers.tables.roles import ID_NAME

Names = Iterable[Hashable]
ADVICE = re.compile(r" \(\w+= overrules this\)|(?:^|(?<=\.) )(?:Pass|If|To use) [^=]*\w=.*")
FILLED = "Gaps were filled in "


@dataclass
class Selection:
    data: pd.DataFrame  # the measurements, as floats with no gaps
    labels: pd.Series | None  # a class, or a number, for each row
    notes: list[str]  # all that was set aside or decided, with the reason
    _others: pd.DataFrame
    _source: dict[Any, Any]  # what read_table recorded about the file
    left_out: list[tuple[str, Any, str]] = field(default_factory=list)  # what, which one, and why
    filled: np.ndarray | None = None  # True for each cell of `data` that was a gap
    filled_with: int = 0  # components
    logged: frozenset[Any] = frozenset()  # the columns of `data` that are logs or log-ratios
    has_ratios: bool = False

    @cached_property
    def others(self) -> pd.DataFrame:
        """The same rows' other columns, such as names and labels, just as the file has them."""
        return as_written(self._others, self._source)

    @property
    def history(self) -> list[str]:
        """For a report: the file, the settings that it was read with, and the notes less advice."""
        facts = [_plain(note) for note in self.notes]
        if "path" in self._source:
            stated = ", ".join(
                f"{name}={value!r}" for name, value in self._source["stated"].items()
            )
            settings = f", with {stated}" if stated else ""
            facts.insert(0, f"The table was read from {Path(self._source['path']).name}{settings}.")
        return [fact for fact in facts if fact]

    @property
    def row_names(self) -> pd.Series:
        return self.names_at(slice(None))

    def names_at(self, positions: Any) -> pd.Series:
        """From the first other column that tells the rows apart, or else their line numbers."""
        texts = self._others.select_dtypes(exclude="number")
        identifiers = [name for name in self._others if ID_NAME.fullmatch(str(name))]
        for name in [*texts, *identifiers]:
            sample = self._others[name].iloc[:: 1 + len(texts) // 2000]
            if sample.nunique() > 0.8 * len(sample):
                names = self.others[name].iloc[positions].fillna("")
                return names if name in texts else f"{name} " + names.astype(str)
        places = self.data.index[positions]
        return f"{places.name or 'row'} " + places.to_series().astype(str)

    def ranges(self, most: int = 30) -> pd.DataFrame:
        """The range of each of the first columns, as text, and the row with its largest value."""
        columns = dict(self.data.iloc[:, :most].items())
        table = pd.DataFrame({n: c.agg(["min", "mean", "max", "std"]) for n, c in columns.items()})
        largest = self.names_at([column.argmax() for column in columns.values()])
        return table.T.map("{:.4g}".format).assign(**{"largest in": largest.to_numpy()})


def with_gaps_filled(selection: Selection) -> Selection:
    data = selection.data
    gaps = data.isna().to_numpy()
    if not gaps.any():
        return selection
    k = choose_k(data)
    method = f"iterated, shrunk PCA with k = {k}" if k else "their columns' means"
    cells = "1 cell" if gaps.sum() == 1 else f"{gaps.sum():,} cells"
    note = f"{FILLED}{cells} ({gaps.mean():.1%}), by {method}."
    notes = [*(old for old in selection.notes if not old.startswith(FILLED)), note]
    data = pd.DataFrame(fill_gaps(data, k), data.index, data.columns)
    return replace(selection, data=data, notes=notes, filled=gaps, filled_with=k)


@dataclass
class Log:
    """A short note for each reason, and the full list behind it."""

    notes: list[str]
    left_out: list[tuple[str, Any, str]] = field(default_factory=list)

    def columns(self, names: Names, reason: str) -> None:
        if names := list(names):
            self.notes.append(f"Columns set aside {reason}: {some(names)}.")
            self.left_out += [("column", name, _plain(reason)) for name in names]

    def rows(self, texts: pd.DataFrame, reason: str) -> None:
        """`texts` has the rows' text columns, the first of which probably names them."""
        if len(rows := texts.index):
            names = texts.iloc[:5, :1].dropna().to_numpy().ravel()
            named = f" ({some(names)})" if len(names) == min(len(rows), 5) else ""
            self.notes.append(f"Rows left out {reason}: {place(rows)}{named}.")
            self.left_out += [("row", row, _plain(reason)) for row in rows]


def _plain(note: str) -> str:
    """A note for other readers, without its advice to the learner."""
    return ADVICE.sub("", note).replace("as you asked", "by choice")
