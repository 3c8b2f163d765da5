"""Turn what a learner passes to PCA into a table of numbers, or say why that cannot be done."""

from collections.abc import Hashable, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

Names = Sequence[Hashable] | None
Origin = dict[int, int]  # a column's position → the whole number that it is measured from

MAX_SMALLER_SIDE = 10_000
HUGE = 2.0**52  # at twice this size, float64 starts to skip whole numbers
GAPS = "PCA needs a finite number in every cell: drop the rows with gaps, or fill the gaps in."


def as_matrix(X: Any) -> tuple[np.ndarray, Names]:
    """Return X as a 2-D array of numbers, copied only if need be, and its column names."""
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix. Pass X.toarray(), or use scikit-learn's PCA.")
    names = None
    if isinstance(X, pd.DataFrame):
        names = X.columns.tolist()
        dtypes = set(X.dtypes)
        if len(dtypes) > 1 and all(dtype.kind in "biuf" for dtype in dtypes):
            X = X.to_numpy(dtype=float, na_value=np.nan)
    try:
        if isinstance(X, list) and any(map(np.ma.is_masked, X)):
            X = np.ma.array(X)
        array = np.asarray(X)
    except ValueError:
        raise ValueError("The rows of X differ in length. Give each the same columns.") from None
    if array.ndim != 2:
        advice = "For one row use X.reshape(1, -1), and for one column X.reshape(-1, 1)."
        if array.ndim > 2:
            advice = "To make each image a row, use X.reshape(len(X), -1)."
        raise ValueError(f"X must be 2-D, rows by columns, but has shape {array.shape}. {advice}")
    if np.ma.is_masked(X):
        gaps = np.ma.getmaskarray(X)
        raise ValueError(f"X has masked entries, the first in {_first(gaps, names)}. {GAPS}")
    if array.dtype.kind not in "biuf":
        cells = array if array.dtype.kind in "mM" else np.asarray(X, dtype=object)
        array = _as_floats(cells, names)
    return array, names


def check_request(shape: tuple[int, ...], wanted: Any) -> None:
    if shape[0] < 2 or shape[1] < 1:
        raise ValueError(
            f"PCA needs at least 2 rows and 1 column, but X has shape {shape}. Put each thing "
            "that you measured in a row of its own; if they are in columns now, pass X.T."
        )
    if min(shape) > MAX_SMALLER_SIDE:
        raise ValueError(
            f"X has shape {shape}, and fit_pca stops at {MAX_SMALLER_SIDE:,} for the smaller "
            "side. Use scikit-learn's PCA(k, svd_solver='randomized'), or its IncrementalPCA."
        )
    if wanted is None:
        return
    is_count = isinstance(wanted, Integral) and not isinstance(wanted, bool) and int(wanted) >= 1
    is_share = isinstance(wanted, Real) and 0 < float(wanted) < 1
    if not (is_count or is_share):
        raise ValueError(
            "n_components must be a whole number from 1 up, a share of the variance between 0 "
            f"and 1 such as 0.9, or None for all components. It is {wanted!r}."
        )


def origin_of(X: Any, table: np.ndarray) -> Origin:
    """The first value of each column whose whole numbers are too large for float64."""
    huge = np.flatnonzero(np.abs(table[0], dtype=float) > HUGE)
    if len(huge) == 0:
        return {}
    first_row = pd.DataFrame(X).head(1).astype(object).iloc[0].tolist()
    return {int(j): int(first_row[j]) for j in huge if isinstance(first_row[j], Integral)}


def measure_from(origin: Origin, X: Any, table: np.ndarray, names: Names) -> np.ndarray:
    """Subtract the origin from the cells of X as Python's integers, which lose no digit."""
    if not origin:
        return table
    require_finite(table, names)
    cells = pd.DataFrame(X)
    table = table.astype(float)
    for j, start in origin.items():
        table[:, j] = [cell - start for cell in cells.iloc[:, j].tolist()]
    return table


def precision_of(X: Any) -> np.ndarray:
    """How finely each column's type stores a number: 1e-7 for float32, and 0 for integers."""

    def precision(dtype: Any) -> float:
        if dtype.kind in "biu":
            return 0
        size = min(dtype.itemsize, 8) if dtype.kind == "f" else 8
        return float(np.finfo(f"f{size}").eps)

    dtypes = X.dtypes if isinstance(X, pd.DataFrame) else [getattr(X, "dtype", np.dtype(float))]
    known = {dtype: precision(dtype) for dtype in set(dtypes)}
    return np.array([known[dtype] for dtype in dtypes])


def require_finite(X: np.ndarray, names: Names) -> None:
    """Raise an error that names the first NaN or infinity in X, if there is one."""
    if (bad := ~np.isfinite(X)).any():
        value = "NaN" if np.isnan(X.flat[bad.argmax()]) else "infinity"
        raise ValueError(f"X has {value} in {_first(bad, names)}. {GAPS}")


def _as_floats(cells: np.ndarray, names: Names) -> np.ndarray:
    cells = cells.astype(str) if cells.dtype.kind in "mM" else cells
    gaps = pd.isna(cells)
    is_number = np.vectorize(lambda cell: isinstance(cell, Real | Decimal | np.bool_), "?")
    if (bad := ~gaps & ~is_number(cells)).any():
        raise ValueError(
            f"X has {str(cells.flat[bad.argmax()])!r} in {_first(bad, names)}, which is text or "
            "otherwise not a real number. Leave that column out, or convert it to numbers."
        )
    try:
        return np.where(gaps, np.nan, cells).astype(float)
    except OverflowError:
        raise ValueError("X has an integer too large for float64. Change its unit.") from None


def _first(bad: np.ndarray, names: Names) -> str:
    row, column = divmod(int(bad.argmax()), bad.shape[1])
    return f"column {column if names is None else names[column]!r}, row {row} (counting from 0)"
