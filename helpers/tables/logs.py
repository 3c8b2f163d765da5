"""Replace measurements by their logarithms or log-ratios, and say when that may be wanted."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables.messages import TableError, place, some
from helpers.tables.selecting import find_columns
from helpers.tables.selection import Selection, with_gaps_filled

SKEWED = 2  # a normal column has a skewness of 0, and exponential waiting times have 2
CONSTANT = 0.01  # rows' sums that vary by less than this share are one sum, with rounding


def advice_on_logs(selection: Selection) -> list[str]:
    """Point out skewed columns, and rows that all have the same sum."""
    data = selection.data.iloc[:: 1 + len(selection.data) // 20_000]
    amounts = data.loc[:, (data.min() >= 0) & ~data.columns.isin(selection.logged)]
    advice = []
    has_levels = ((amounts > amounts.min()) & (amounts < amounts.max())).any()  # not just 0 and 1
    if len(skewed := amounts.columns[(amounts.skew() > SKEWED) & has_levels]):
        advice.append(f"Strongly skewed, so a few rows will count most: {some(skewed)}. Try logs.")
    sums = data.sum(axis=1)
    is_steady = sums.std() < min(CONSTANT * sums.mean(), 0.2 * data.std().max())
    if amounts.shape == data.shape and is_steady:
        advice.append(f"Every row adds up to about {sums.mean():.4g}. Try log-ratios.")
    return advice


def take_logs(selection: Selection, logs: Any = (), ratios: Any = (), add: float = 0) -> Selection:
    """Take natural logs of some columns, and centred log-ratios of others, after adding `add`.

    `logs` and `ratios` each list columns, or are "all". Filled gaps are filled again afterwards.
    """
    data = selection.data
    plain, parts = (
        list(data.columns)
        if isinstance(names, str) and names == "all"
        else find_columns(names, data)
        for names in (logs, ratios)
    )
    if not plain and not parts:
        return selection
    if set(plain) & set(parts) or len(parts) == 1:
        raise TableError("Name each column for logs or for ratios, and at least two for ratios.")
    data = data.copy() if selection.filled is None else data.mask(selection.filled)
    chosen = data.columns.isin([*plain, *parts])
    values = data.to_numpy(copy=True)
    _require_positive(data.loc[:, chosen], add)
    values[:, chosen] = np.log(values[:, chosen] + add)

    notes = list(selection._notes)
    after = f", after adding {add:g}" if add else ""
    for kind, names in [("Natural logarithms", plain), ("Centred log-ratios", parts)]:
        if names:
            which = "all columns" if len(names) == data.shape[1] else some(names, 20)
            notes.append((f"{kind} were taken of {which}{after}.", ""))
    prefixes = dict.fromkeys(plain, "log ") | dict.fromkeys(parts, "log-ratio ")
    renamed = [f"{prefixes[name]}{name}" if name in prefixes else name for name in data]
    if len(prefixes) == data.shape[1] > 20:  # wavelengths and genes read better as they are
        renamed = list(data.columns)
    logged = pd.DataFrame(values, data.index, renamed)
    result = with_gaps_filled(replace(selection, data=logged, _notes=notes))
    result.logged = frozenset(logged.columns[chosen])
    result.ratios = len(parts)
    if parts:
        values, is_part = result.data.to_numpy(copy=True), data.columns.isin(parts)
        values[:, is_part] -= values[:, is_part].mean(axis=1, keepdims=True)
        result.data = pd.DataFrame(values, data.index, renamed)
    return result


def _require_positive(data: pd.DataFrame, add: float) -> None:
    too_low = data + add <= 0
    if too_low.any(axis=None):
        name = data.columns[int(too_low.any().to_numpy().argmax())]
        found = f"Column {name!r} has {data[name].min():g} on {place(data.index[too_low[name]])}"
        if data[name].min() < 0:
            raise TableError(
                f"{found}. Logs suit amounts, which are not negative: leave it as it is."
            )
        smallest = np.nanmin(data.where(data > 0))
        raise TableError(
            f"{found}, and 0 has no logarithm. For counts, pass add=1. For other amounts, add "
            f"about half of the smallest one that is not 0: add={smallest / 2:.2g}."
        )
