"""What PCA must know about each column: does it vary, and how much of that is only rounding?"""

from typing import NamedTuple

import numpy as np

EPSILON = float(np.finfo(float).eps)
# Rounding is allowed at most this share of a column's spread. Without the cap, coarse data, such
# as float32 far from zero, would lose variance that counts.
MOST_ROUNDING = 1e-4


class Columns(NamedTuple):
    mean: np.ndarray
    scale: np.ndarray  # what each column is divided by
    varies: np.ndarray  # False for a constant column. The fields below leave those out.
    spread: np.ndarray  # standard deviations, after dividing by the scale
    rounding: np.ndarray  # the error of storing a value, as a share of its column's spread

    @property
    def total(self) -> float:
        return float(self.spread @ self.spread)

    def narrow(self, table: np.ndarray) -> np.ndarray:
        """Scale a table's columns, in place, and leave out the constant ones."""
        if (self.scale != 1).any():
            table /= self.scale
        return table if self.varies.all() else table.compress(self.varies, axis=1)

    def widen(self, components: np.ndarray) -> np.ndarray:
        """Give each constant column its place back, with weight 0."""
        if self.varies.all():
            return np.ascontiguousarray(components)
        wide = np.zeros((len(components), len(self.varies)))
        wide[:, self.varies] = components
        return wide

    def least_spread(self, directions: np.ndarray) -> np.ndarray:
        """The spread that rounding can put along each direction of the standardized table."""
        from_storing = np.sqrt(directions**2 @ self.rounding**2)
        from_computing = 1e-13 * np.sqrt(len(self.spread))
        return from_storing + from_computing

    def above_rounding(self, variances: np.ndarray, components: np.ndarray) -> bool:
        """Is each variance more than rounding alone would put along its component?"""
        noise = (self.rounding * self.spread) ** 2
        if variances[-1] > noise.max():
            return True
        return bool(np.all(variances > components**2 @ noise))


def can_square(mean: np.ndarray, variances: np.ndarray) -> bool:
    """False if the table has NaN, or if its squares overflowed or vanished."""
    if not variances.max() < 1e303:
        return False
    size = np.abs(mean) + np.sqrt(np.abs(variances))
    return not ((size > 0) & (size < 1e-140)).any()


def describe_columns(
    mean: np.ndarray, variances: np.ndarray, precision: np.ndarray, standardize: bool
) -> Columns:
    spread = np.sqrt(np.maximum(variances, 0))
    size = np.abs(mean) + spread
    varies = spread > size * np.minimum(precision, EPSILON)  # 0.3 and 0.1 + 0.2 are one value
    if not varies.any():
        raise ValueError("Nothing varies: every row of X is the same, so there are no components.")
    error = 2 * size * np.maximum(precision, EPSILON)
    rounding = np.minimum(error[varies] / spread[varies], MOST_ROUNDING)
    scale = np.where(varies, spread, 1.0) if standardize else np.ones(len(spread))
    return Columns(mean, scale, varies, (spread / scale)[varies], rounding)
