"""Choose the rows and columns of a table that are measurements, and say what was set aside."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables import roles, suspects
from helpers.tables.cells import are_codes, is_gap, is_number, key, mostly_numbers, sample_of
from helpers.tables.labels import as_labels, choose_label
from helpers.tables.layout import Layout
from helpers.tables.messages import TableError, some
from helpers.tables.parsing import to_numbers
from helpers.tables.remedies import apply_remedy
from helpers.tables.selection import Log, Names, Selection, with_gaps_filled
from helpers.tables.summaries import summary_rows
from helpers.tables.written import as_written

AS_IDENTIFIERS, KEEP = "as row numbers or identifiers", "To use them, pass keep=."
REAL: Any = ["integer", "floating"]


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
    attrs, table = table.attrs, pd.DataFrame(table)
    log = Log([*attrs.get("notes", [])])
    label = None if label is None else _find_column(label, table)
    unwanted = find_columns(leave_out, table)
    kept = set(find_columns(keep, table))
    log.columns([name for name in unwanted if name != label], "by choice")
    candidates = table.drop(columns=[label, *unwanted], errors="ignore")
    cells = _columns_of_numbers(candidates, kept, log)
    texts = table.select_dtypes(exclude="number")
    numbers = _as_floats(cells)

    rows = ~_find_rows(leave_out_rows, table, attrs)
    log.rows(texts[~rows], "by choice")
    kept_rows = _find_rows(keep_rows, table, attrs)
    summaries = summary_rows(numbers[rows], texts[rows], kept_rows[rows])
    log.rows(texts[rows][summaries], "as summaries", "To use them, pass keep_rows=.")
    rows[rows] = ~summaries

    numbers = _measured_columns(numbers[rows], cells[rows], kept, log)
    if min(numbers.shape) >= 2:
        if attrs.get("layout", {}).get("header") is False:
            roles.ask_about_unnamed(numbers, kept)
        suspects.ask_about_codes(numbers, real := _listed(keep_values))
        if real:
            log.notes.append((f"Kept as real values, though far from the rest: {some(real)}.", ""))
        numbers, complete = _without_gaps(numbers, remedy, log)
        rows[rows] = complete
    log.notes += suspects.advice_on_words(candidates.select_dtypes(exclude="number"))

    others = table.drop(columns=numbers.columns)[rows]
    others = others.astype(dict.fromkeys(others.select_dtypes("category"), object))
    if label is None:
        label = choose_label(others.drop(columns=unwanted), attrs, log.notes)
    labels = None if label is None else as_labels(others[label], attrs, log.notes)
    selection = Selection(numbers, labels, log.left_out, log.notes, others, attrs)
    if min(numbers.shape) < 2:
        raise TableError(
            "PCA needs at least 2 complete rows and 2 columns of measurements, but this table "
            f"leaves {len(numbers)} and {numbers.shape[1]}. " + " ".join(selection.notes)
        )
    return with_gaps_filled(selection)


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


def _find_rows(wanted: Names, table: pd.DataFrame, attrs: dict[Any, Any]) -> np.ndarray:
    """A number is a line. A text is a row's name, or a name such as "line 35" or "id 172"."""
    found = np.zeros(len(table), dtype=bool)
    for row in _listed(wanted):
        matches = table.index.isin([row])
        if isinstance(row, str):
            column, _, number = row.rpartition(" ")
            if column == (table.index.name or "row") and number.isdigit():
                matches |= table.index == int(number)
            elif column in table.columns and number.isdigit():
                matches |= table[column].isin([int(number)]).to_numpy()
            texts = table.select_dtypes(exclude="number")
            texts = as_written(texts, attrs) if is_gap(row) else texts
            matches |= texts.isin([row]).to_numpy(bool).any(axis=1)
        if not matches.any():
            raise TableError(
                f"There is no row {row!r}. Give its name as the file has it, or the number of its "
                f"{table.index.name or 'row'}, without quotes."
            )
        found |= matches
    return found


def _columns_of_numbers(table: pd.DataFrame, kept: set[Any], log: Log) -> pd.DataFrame:
    """The columns that are mostly numbers. A DataFrame from elsewhere may hold them as text."""
    texts, codes = [], []
    for name, column in table.select_dtypes(exclude=REAL).items():
        sample = sample_of(column)
        are_numbers = mostly_numbers(sample) and any(map(is_number, sample))
        if not are_numbers or (column.dtype == "category" and name not in kept):
            texts.append(name)
        elif are_codes(sample) and name not in kept:
            codes.append(name)
        elif pd.api.types.infer_dtype(column) in ("string", "decimal", "categorical"):
            table[name], _ = to_numbers(column.map(str, na_action="ignore"), Layout())
    log.columns(texts, "as they are not numbers")
    log.columns(codes, AS_IDENTIFIERS, KEEP)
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
        "as classes": [name for name in whole if roles.is_class(name, numbers)],
        AS_IDENTIFIERS: [name for name in whole if roles.is_identifier(name, numbers)],
        "as they are more than half gaps": sparse,
    }
    aside = set(empty := present.index[present == 0])
    log.columns(empty, "as they are empty")
    for reason, names in reasons.items():
        log.columns([name for name in names if name not in aside], reason, KEEP)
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
    log.rows(numbers.loc[~rows, []], f"for gaps in {where} ({(~rows).sum():,} of {len(rows):,})")
    numbers = numbers if rows.all() else numbers[rows]
    if len(numbers) > 1:
        constant = columns & ~(np.fmin.reduce(numbers.values) < np.fmax.reduce(numbers.values))
        log.columns(numbers.columns[constant], "as they are constant")
        columns &= ~constant
    return numbers.loc[:, columns], rows
