"""Choose the rows and columns of a table that are measurements, and say what was set aside."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers.gaps import choose_k, fill_gaps
from helpers.tables import roles, suspects
from helpers.tables.cells import are_codes, is_number, key, mostly_numbers, sample_of, to_numbers
from helpers.tables.messages import TableError, place, some
from helpers.tables.reading import as_written
from helpers.tables.remedies import REMEDIES, apply_remedy
from helpers.tables.summaries import summary_rows

Names = Iterable[Hashable]
AS_IDENTIFIERS = "as row numbers or identifiers (keep= overrules this)"
ADVICE = re.compile(r" \(keep= overrules this\)|(?:^|(?<=\.) )(?:Pass|If|To use) [^=]*\w=.*")
REAL: Any = ["integer", "floating"]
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

    @cached_property
    def others(self) -> pd.DataFrame:
        """The same rows' other columns, such as names and labels, just as the file has them."""
        return as_written(self._others, self._source)

    @property
    def history(self) -> list[str]:
        """For a report: the file, the settings that it was read with, and the notes less advice."""
        facts = [ADVICE.sub("", note).replace("as you asked", "by choice") for note in self.notes]
        if "path" in self._source:
            stated = ", ".join(
                f"{name}={value!r}" for name, value in self._source["stated"].items()
            )
            settings = f", with {stated}" if stated else ""
            facts.insert(0, f"The table was read from {Path(self._source['path']).name}{settings}.")
        return [fact for fact in facts if fact]

    @cached_property
    def row_names(self) -> pd.Series:
        """The first other column that tells the rows apart, or else their place in the file."""
        texts = self._others.select_dtypes(exclude="number")
        is_numbering = {name for _, name, why in self.left_out if why == AS_IDENTIFIERS}
        for name in [*texts, *(name for name in self._others if name in is_numbering)]:
            sample = self._others[name].iloc[:: 1 + len(texts) // 2000]
            if sample.nunique() > 0.8 * len(sample):
                return self.others[name].fillna("")
        return f"{self.data.index.name or 'row'} " + self.data.index.to_series().astype(str)


def select_measurements(
    table: pd.DataFrame,
    *,
    label: Hashable | None = None,
    leave_out: Names = (),
    keep: Names = (),
    leave_out_rows: Names = (),
    keep_rows: Names = (),
    keep_values: Iterable[float] = (),
    remedy: str | None = None,
) -> Selection:
    """Keep the columns that are measurements, and the rows that are complete samples.

    `label` names the column that colours the plots. `leave_out` and `keep` name columns, and
    `leave_out_rows` and `keep_rows` give rows by line number or by name. `keep_values` lists values
    that only look like codes for a gap. `remedy` is "drop rows", "drop columns", "drop both" or
    "fill", for a table with many gaps.
    """
    if table.columns.has_duplicates:
        raise TableError("Some column names repeat. Give each column its own name.")
    if remedy not in (None, *REMEDIES):
        raise TableError(f"remedy must be None or one of {some(REMEDIES)}.")
    attrs, table = table.attrs, pd.DataFrame(table)
    log = Log([*attrs.get("notes", [])])
    label = None if label is None else _find_column(label, table)
    unwanted = find_columns(leave_out, table)
    kept = set(find_columns(keep, table))
    log.columns([name for name in unwanted if name != label], "as you asked")
    cells = _as_cells(table.drop(columns=[label, *unwanted], errors="ignore"), kept, log)
    texts = table.select_dtypes(exclude="number")
    numbers = _as_floats(cells)

    rows = ~_find_rows(leave_out_rows, texts)
    log.rows(table.index[~rows], "as you asked")
    summaries = summary_rows(numbers[rows], texts[rows], _find_rows(keep_rows, texts)[rows])
    log.rows(table.index[rows][summaries], "as totals or other summaries")
    rows[rows] = ~summaries

    numbers = _measured_columns(numbers[rows], cells[rows], kept, log)
    if min(numbers.shape) >= 2:
        if attrs.get("layout", {}).get("header") is False:
            roles.ask_about_unnamed(numbers, kept)
        suspects.ask_about_codes(numbers, real := _listed(keep_values))
        if real:
            log.notes.append(f"Kept as real values, though far from the rest: {some(real)}.")
        numbers, complete = _without_gaps(numbers, remedy, log)
        rows[rows] = complete
    if advice := suspects.advice_on_words(texts.drop(columns=[label, *unwanted], errors="ignore")):
        log.notes.append(advice)
    if min(numbers.shape) < 2:
        raise TableError(
            "PCA needs at least 2 complete rows and 2 columns of measurements, but this table "
            f"leaves {len(numbers)} and {numbers.shape[1]}. " + " ".join(log.notes)
        )

    others = table.drop(columns=numbers.columns)[rows]
    if label is None:
        label = _choose_label(others.drop(columns=unwanted), texts.columns, attrs, log)
    labels = None if label is None else _labels(others[label], attrs, log.notes)
    selection = Selection(numbers, labels, log.notes, others, attrs, log.left_out)
    return with_gaps_filled(selection)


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
            self.left_out += [("column", name, reason) for name in names]

    def rows(self, rows: pd.Index, reason: str) -> None:
        if len(rows):
            self.notes.append(f"Rows left out {reason}: {place(rows)}.")
            self.left_out += [("row", row, reason) for row in rows]


def _listed(items: Any) -> list[Any]:
    return [items] if np.isscalar(items) else list(items)


def find_columns(names: Names, table: pd.DataFrame) -> list[Any]:
    return list(dict.fromkeys(_find_column(name, table) for name in _listed(names)))


def _find_column(name: Hashable, table: pd.DataFrame) -> Any:
    if name in table.columns:
        return name
    alike = [column for column in table if key(column) == key(name)]
    if len(alike) != 1:
        raise TableError(f"There is no column {name!r}. The columns are {some(table.columns, 20)}.")
    return alike[0]


def _find_rows(wanted: Names, texts: pd.DataFrame) -> np.ndarray:
    found = np.zeros(len(texts), dtype=bool)
    for row in _listed(wanted):
        matches = texts.index.isin([row])
        if isinstance(row, str):
            matches |= texts.isin([row]).to_numpy(bool).any(axis=1)
        if not matches.any():
            raise TableError(f"There is no row {row!r}. Give its line number, or its exact name.")
        found |= matches
    return found


def _as_cells(table: pd.DataFrame, kept: set[Any], log: Log) -> pd.DataFrame:
    """The columns that are mostly numbers. A DataFrame from elsewhere may hold them as text."""
    texts, codes = [], []
    for name, column in table.select_dtypes(exclude=REAL).items():
        sample = sample_of(column)
        if not mostly_numbers(sample, {}) or not any(map(is_number, sample)):
            texts.append(name)
        elif are_codes(sample) and name not in kept:
            codes.append(name)
        elif pd.api.types.infer_dtype(column) in ("string", "decimal"):
            table[name] = to_numbers(column.map(str, na_action="ignore"), None, {}, [])
    log.columns(texts, "as they are not numbers")
    log.columns(codes, AS_IDENTIFIERS)
    return table.drop(columns=[*texts, *codes])


def _as_floats(cells: pd.DataFrame) -> pd.DataFrame:
    numbers = cells.copy(deep=False)
    for name, column in cells.select_dtypes(exclude=REAL).items():
        is_text = np.array([isinstance(cell, str) for cell in column])
        numbers[name] = pd.to_numeric(column.astype(object).mask(is_text), errors="coerce")
    values = numbers.to_numpy(float, na_value=np.nan)
    return pd.DataFrame(values, cells.index, cells.columns, copy=False)


def _measured_columns(
    numbers: pd.DataFrame, cells: pd.DataFrame, kept: set[Any], log: Log
) -> pd.DataFrame:
    present = cells.notna().sum()
    whole = roles.whole_columns(numbers).difference(list(kept), sort=False)
    sparse = present.index[2 * present < len(cells)].difference(list(kept), sort=False)
    reasons: dict[str, Any] = {
        "as they are empty": present.index[present == 0],
        "as classes": [name for name in whole if roles.is_class(name, numbers)],
        AS_IDENTIFIERS: [name for name in whole if roles.is_identifier(name, numbers)],
        "as they are more than half gaps (keep= overrules this)": sparse,
    }
    aside: set[Any] = set()
    for reason, names in reasons.items():
        log.columns([name for name in names if name not in aside], reason)
        aside.update(names)
    numbers = numbers.drop(columns=list(aside))
    faulty = np.isfinite(numbers.to_numpy()).sum(axis=0) < present[numbers.columns]
    suspects.ask_about_text(cells[numbers.columns[faulty]], numbers.loc[:, faulty])
    return numbers


def _without_gaps(
    numbers: pd.DataFrame, remedy: str | None, log: Log
) -> tuple[pd.DataFrame, np.ndarray]:
    """Apply the remedy, and then drop what has become constant. Also return the rows that stay."""
    gaps = numbers.isna().to_numpy()
    rows, columns = apply_remedy(gaps, remedy)
    where = some(numbers.columns[gaps.any(axis=0) & columns], 4)
    log.columns(numbers.columns[~columns], "for their gaps")
    log.rows(numbers.index[~rows], f"for gaps in {where} ({(~rows).sum():,} of {len(rows):,})")
    numbers = numbers if rows.all() else numbers[rows]
    if len(numbers) > 1:
        constant = columns & ~(np.fmin.reduce(numbers.values) < np.fmax.reduce(numbers.values))
        log.columns(numbers.columns[constant], "as they are constant")
        columns &= ~constant
    return numbers.loc[:, columns], rows


def _choose_label(others: pd.DataFrame, texts: pd.Index, attrs: dict[Any, Any], log: Log) -> Any:
    """A column named as a class, or else the first text column that repeats."""

    def repeats(column: pd.Series) -> bool:
        sample = column.iloc[:: 1 + len(column) // 20_000]
        if sample.nunique() == 1 and sample.hasnans:  # the other class may be called NA
            sample = as_written(sample.to_frame(), attrs).iloc[:, 0]
        return 2 <= sample.nunique() <= len(sample) / 2

    named = (name for name in others if roles.is_class(name, others))
    repeating = (name for name in others if name in texts and repeats(others[name]))
    label = next(chain(named, repeating), None)
    if label is not None:
        log.notes.append(f"Column {label!r} gives the labels. Pass label= to choose another.")
    return label


def _as_class(text: object) -> str:
    """Differences that nobody can see do not make another class."""
    return unicodedata.normalize("NFC", str(text)).strip(" \t\xa0\0")


def _labels(column: pd.Series, attrs: dict[Any, Any], notes: list[str]) -> pd.Series:
    classes = pd.Series(column.unique())
    if column.dtype.kind == "f" or classes.hasnans:
        column = as_written(column.to_frame(), attrs).iloc[:, 0]
    if any(isinstance(text, str) and text != _as_class(text) for text in classes[:1000]):
        column = column.map(_as_class, na_action="ignore")
    if classes.hasnans and (missing := column.isna().sum()):
        notes.append(f"Rows with a gap in {column.name!r}, kept as '(no label)': {missing:,}.")
        column = column.convert_dtypes().astype(str).where(column.notna(), "(no label)")
    spellings: dict[str, list[str]] = {}
    for text in dict.fromkeys(map(_as_class, classes[:1000])):
        plain = unicodedata.normalize("NFKC", text).casefold().rstrip(".")
        spellings.setdefault(plain, []).append(text)
    if alike := [text for texts in spellings.values() if len(texts) > 1 for text in texts]:
        notes.append(f"These labels look alike, but count as different classes: {some(alike, 6)}.")
    return column
