"""Ask about cells that may be no measurements: typing errors, limits, words and codes for gaps."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np
import pandas as pd

from helpers.tables.cells import LIMIT_SIGNS, is_gap, is_number, number, split_flag
from helpers.tables.messages import TableError, place, some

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
    if split_flag(column.iloc[0])[1]:
        flags = sorted({split_flag(text)[1] for text in texts[:5000]} - {""})
        raise TableError(
            f"{found} If those marks can be ignored, pass flags=[{some(flags[:30], 30)}] to "
            "read_table. If they are different units, convert the values in the file."
        )
    raise TableError(
        f"{found} Correct the file. Or, if that means a missing value, pass "
        f"gaps=[{some(column.unique()[:5])}] to read_table. Or pass leave_out=[{name!r}] to "
        "select_measurements."
    )


def _stand_in(limit: str) -> float:
    value = number(limit.lstrip(LIMIT_SIGNS).replace(",", "."), ".") or 0
    return value / 2 if limit[0] in "<≤" else value


def advice_on_words(texts: pd.DataFrame) -> str:
    """If several columns share a few words, they are probably the answers to a survey."""
    seen = Counter[str]()
    for _, column in texts.iloc[:1000, :50].items():
        words = [word for word in column.unique() if isinstance(word, str) and not is_gap(word)]
        seen.update(words if len(words) <= 10 else [])
    shared = [word for word, columns in seen.items() if columns > 1]
    if len(shared) < 2:
        return ""
    example = ", ".join(f"{word[:30]!r}: ..." for word in shared[:10])
    return (
        "To use answers in words, code them as numbers in their natural order: pass "
        f"replace={{{example}}} to read_table, with a number for each."
    )


def ask_about_codes(numbers: pd.DataFrame, real: Collection[float]) -> None:
    """One value that recurs far from the rest, beyond an empty stretch, may stand for a gap."""
    values = numbers.iloc[:, :: 1 + numbers.shape[1] // 2000].to_numpy(float)
    names = numbers.columns[:: 1 + numbers.shape[1] // 2000]
    lows, highs = np.fmin.reduce(values), np.fmax.reduce(values)
    for sign, ends, far_ends in [(-1, lows, highs), (1, highs, lows)]:
        at_end = values == ends
        counts = at_end.sum(axis=0)
        nearest = (np.fmax if sign > 0 else np.fmin).reduce(values, where=~at_end, initial=np.nan)
        stretch, rest = np.abs(ends - nearest), np.abs(nearest - far_ends)
        alone_below_zero = (ends <= -9) & (ends == ends.round()) & (nearest >= 0) & (sign < 0)
        apart = (rest > 0) & ((stretch >= rest) | alone_below_zero)
        for value in np.unique(ends[apart]):
            here, is_nines = ends == value, bool(NINES.fullmatch(f"{value:.10g}"))
            recurs = counts[here & apart].sum() > 1 or (is_nines and abs(value) >= 999)
            if value in real or not recurs:
                continue
            if 2 * apart[here].sum() < (values == value).any(axis=0).sum():
                continue  # in most columns that have it, it is an ordinary value
            is_usual_code = is_nines or (value < 0 and value == round(value))
            for j in np.flatnonzero(here & apart)[:5]:
                different = len(np.unique(values[:5000, j]))
                is_isolated = different > 8 and counts[j] > 1 and stretch[j] > 5 * rest[j]
                is_rare_count = value == 9 and np.mean(values[:5000, j] == 0) > 0.5
                if is_isolated or (is_usual_code and different > 3 and not is_rare_count):
                    raise TableError(
                        f"In column {names[j]!r}, {value:g} lies far from all the other values "
                        f"({place(numbers.index[at_end[:, j]])}). If it stands for a missing "
                        f"value, pass gaps=[{value:.15g}] to read_table. If it was really "
                        f"measured, pass keep_values=[{value:.15g}] to select_measurements."
                    )
