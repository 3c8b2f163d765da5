"""The measurements chosen from a table, and the record of what was set aside."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers.gaps import choose_k, fill_gaps
from helpers.tables.messages import Notes, place, some
from helpers.tables.roles import ID_NAME
from helpers.tables.written import as_written

Names = Iterable[Hashable]


@dataclass
class Log:
    """A short note for each decision, and the full list of what was left out."""

    notes: Notes
    left_out: list[tuple[str, Any, str]] = field(default_factory=list)  # what, which one, and why

    def columns(self, names: Names, reason: str, advice: str = "") -> None:
        if names := list(names):
            self.notes.append((f"Columns set aside {reason}: {some(names)}.", advice))
            self.left_out += [("column", name, reason) for name in names]

    def rows(self, texts: pd.DataFrame, reason: str, advice: str = "") -> None:
        """`texts` has the rows' text columns, the first of which probably names them."""
        if len(rows := texts.index):
            names = texts.iloc[:5, :1].dropna().to_numpy().ravel()
            named = f" ({some(names)})" if len(names) == min(len(rows), 5) else ""
            self.notes.append((f"Rows left out {reason}: {place(rows)}{named}.", advice))
            self.left_out += [("row", row, reason) for row in rows]


@dataclass
class Selection:
    data: pd.DataFrame  # the measurements, as floats with no gaps
    labels: pd.Series | None  # a class, or a number, for each row
    left_out: list[tuple[str, Any, str]]
    _notes: Notes
    _others: pd.DataFrame
    _source: dict[Any, Any]  # what read_table recorded about the file
    filled: np.ndarray | None = None  # True for each cell of `data` that was a gap
    filled_with: int = 0  # components
    logged: frozenset[Any] = frozenset()  # the columns of `data` that are logs or log-ratios
    ratios: int = 0  # how many of those are log-ratios

    @cached_property
    def others(self) -> pd.DataFrame:
        """The same rows' other columns, such as names and labels, just as the file has them."""
        return as_written(self._others, self._source)

    @property
    def notes(self) -> list[str]:
        """All that was set aside or decided, with the reason."""
        return [f"{fact} {advice}".strip() for fact, advice in self._notes] + self._filling()

    @property
    def history(self) -> list[str]:
        """For a report: the file, the settings that it was read with, and the notes less advice."""
        facts = [fact for fact, _ in self._notes if fact] + self._filling()
        if "path" not in self._source:
            return facts
        stated = ", ".join(f"{name}={value!r}" for name, value in self._source["stated"].items())
        settings = f", with {stated}" if stated else ""
        return [f"The table was read from {Path(self._source['path']).name}{settings}.", *facts]

    def _filling(self) -> list[str]:
        if self.filled is None:
            return []
        k, count = self.filled_with, self.filled.sum()
        method = f"iterated, shrunk PCA with k = {k}" if k else "their columns' means"
        cells = "1 cell" if count == 1 else f"{count:,} cells"
        return [f"Gaps were filled in {cells} ({self.filled.mean():.1%}), by {method}."]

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
    gaps = np.isnan(data.to_numpy())
    if not gaps.any():
        return selection
    k = choose_k(data)
    data = pd.DataFrame(fill_gaps(data, k), data.index, data.columns)
    return replace(selection, data=data, filled=gaps, filled_with=k)
