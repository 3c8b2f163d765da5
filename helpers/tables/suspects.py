"""Ask about cells that may be no measurements: typing errors, limits, words and codes for gaps."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np
import pandas as pd

from helpers.tables.cells import FLAGGED, LIMIT_SIGNS, is_gap, is_number, number
from helpers.tables.messages import Notes, TableError, place, some

FEW = 5  # more lines or words than this are not offered as a setting
NINES = re.compile(r"-?9+(\.9+)?")


def ask_about_text(cells: pd.DataFrame, numbers: pd.DataFrame) -> None:
    """Raise an error if any of these filled cells gave no finite number."""
    bad = cells.notna().to_numpy(bool) & ~np.isfinite(numbers.to_numpy(float))
    if not bad.any():
        return
    j = int(bad.any(axis=0).argmax())
    name, column = cells.columns[j], cells.iloc[bad[:, j], j].astype(str)
    found = f"Column {name!r} holds numbers, but on {place(column.index)} it has"
    found += f" {some(column.unique())}."
    texts = pd.unique(cells.to_numpy(object)[bad].astype(str)).tolist()
    limits = [text for text in texts if text[0] in LIMIT_SIGNS and is_number(text)]
    if limits and column.iloc[0] in limits:
        raise TableError(
            f"{found} Emptying such cells would drop the most extreme samples, so say what to put "
            "for each. Half of a lower limit is a common choice: pass "
            f"replace={ ({text: _stand_in(text) for text in limits[:10]}) } to read_table."
        )
    if FLAGGED.fullmatch(column.iloc[0]):
        flags = sorted({match[2] for match in map(FLAGGED.fullmatch, texts) if match})
        raise TableError(
            f"{found} If those marks can be ignored, pass flags=[{some(flags[:30], 30)}] to "
            "read_table. If they are different units, convert the values in the file."
        )
    ways = [f"To do without the column, pass leave_out=[{name!r}] to select_measurements."]
    if len(column) <= FEW:
        ways.insert(0, f"If that is no sample, pass leave_out_rows={column.index.tolist()}.")
    if column.nunique() <= FEW:
        gaps = column.unique().tolist()
        ways.insert(0, f"If it means a missing value, pass gaps={gaps} to read_table.")
    raise TableError(f"{found} If that is a typing error, correct the file. {' '.join(ways)}")


def _stand_in(limit: str) -> float:
    value = number(limit.lstrip(LIMIT_SIGNS).replace(",", "."), ".") or 0
    return value / 2 if limit[0] in "<≤" else value


def advice_on_words(texts: pd.DataFrame) -> Notes:
    """If several columns share a few words, they are probably the answers to a survey."""
    seen = Counter[str]()
    for _, column in texts.iloc[:1000, :50].items():
        words = [word for word in column.unique() if isinstance(word, str) and not is_gap(word)]
        seen.update(words if len(words) <= 10 else [])
    shared = [word for word, columns in seen.items() if columns > 1]
    if len(shared) < 2:
        return []
    example = ", ".join(f"{word[:30]!r}: ..." for word in shared[:10])
    advice = f"code them as numbers in their natural order: pass replace={{{example}}}"
    return [("", f"To use answers in words, {advice} to read_table, with a number for each.")]


def ask_about_codes(numbers: pd.DataFrame, real: Collection[float]) -> None:
    """One value that recurs far from the rest, beyond an empty stretch, may stand for a gap."""
    values = numbers.to_numpy()
    lows, highs = np.fmin.reduce(values), np.fmax.reduce(values)
    sample = values[:: 1 + len(values) // 2000]
    for ends in (lows, highs):
        stretch = _empty_stretch(sample, ends)
        alone_below_zero = (ends <= -9) & (stretch >= -ends)
        apart = (2 * stretch >= highs - lows) | alone_below_zero
        for value in np.setdiff1d(ends[apart], list(real)).tolist():
            columns = np.flatnonzero(apart & (ends == value))
            is_nines = bool(NINES.fullmatch(f"{value:.10g}"))
            recurs = np.sum(values[:, columns] == value) > 1 or (is_nines and abs(value) >= 999)
            if not recurs or 2 * len(columns) < (sample == value).any(axis=0).sum():
                continue  # it stands once, or is an ordinary value in most columns that have it
            for j in columns[:5]:
                if _is_code(value, values[:, j], is_nines):
                    lines = numbers.index[values[:, j] == value]
                    raise TableError(
                        f"In column {numbers.columns[j]!r}, {value:g} lies far from all the other "
                        f"values ({place(lines)}). If it stands for a missing value, pass "
                        f"gaps=[{value:.15g}] to read_table. If it was really measured, pass "
                        f"keep_values=[{value:.15g}] to select_measurements."
                    )


def _empty_stretch(values: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """How far it is from each column's end to the nearest other value."""
    distances = np.abs(values - ends)
    return np.fmin.reduce(distances, where=distances > 0, initial=np.nan)


def _is_code(value: float, column: np.ndarray, is_nines: bool) -> bool:
    """A usual code, such as −200 or 999, needs less room around it than any other value does."""
    rest = np.unique(column[np.isfinite(column) & (column != value)])
    if len(rest) < 3 or (value == 9 and np.mean(column == 0) > 0.5):  # a rare count, and no code
        return False
    stretch, span = np.abs(rest - value).min(), np.ptp(rest)
    if is_nines or (value < 0 and value == round(value)):
        return bool(stretch >= span or value < 0 <= rest[0])
    return bool(len(rest) > 7 and np.sum(column == value) > 1 and stretch > 5 * span)
