"""A few components of a large table, by Lanczos iteration, with a check that none was missed."""

from functools import partial
from typing import Any

import numpy as np
from scipy.linalg.blas import dgemv, dsymv
from scipy.sparse.linalg import ArpackError

from helpers.pca.routes import Axes, Times, by_lanczos

LARGE = 500  # below this size, all the eigenvectors together take only milliseconds
FEW = 1 / 12  # of that size. For more, the dense route is as quick.
TIED = 1e-6  # variances that differ by less than this share count as equal
MARGIN = 1000  # an estimate must stay this many tolerances below the last variance


def is_few(wanted: float | None, size: int) -> bool:
    return wanted is not None and size >= LARGE and 1 <= wanted <= FEW * size


def leading(times_C: Times, size: int, k: int, total: float) -> Axes | None:
    """The first k variances and components of C, whose variances add up to `total`.

    None means that some variances tie, or that the iteration did not settle.
    """

    def times_shares(v: np.ndarray) -> np.ndarray:  # SciPy's tolerance assumes sizes near 1
        return times_C(v) / total

    start, second_start = np.random.default_rng(0).normal(size=(2, size))
    try:
        shares, components = by_lanczos(times_shares, start, k, tolerance=1e-12)
        tied = np.any(shares[1:] > (1 - TIED) * shares[:-1])
        if tied or not _nothing_larger(times_shares, shares, components, second_start):
            return None
    except ArpackError:
        return None
    return shares * total, components


def _nothing_larger(
    times_C: Times, shares: np.ndarray, components: np.ndarray, start: np.ndarray
) -> bool:
    """Deflate, and look for the largest share that remains, until it is clearly the smaller."""
    limit = (1 - TIED) * shares[-1]
    if 1 - shares.sum() < limit:
        return True

    def times_deflated(v: np.ndarray) -> np.ndarray:
        return times_C(v) - (shares * (components @ v)) @ components

    for tolerance in (1e-4, 1e-6, 1e-8):
        (largest,), (start,) = by_lanczos(times_deflated, start, 1, tolerance)
        if largest * (1 + MARGIN * tolerance) < limit:
            return True
        if largest >= limit:
            break
    return False


# The products below use SciPy's BLAS, as its Lanczos iteration does. NumPy has a copy of its
# own, and taking turns between the two sets of threads costs half as much time again.


def times_symmetric(matrix: np.ndarray) -> Times:
    """Multiply by a symmetric matrix, reading only half of it."""
    by_column = matrix if matrix.flags.f_contiguous else np.asfortranarray(matrix.T)
    return partial(dsymv, 1.0, by_column)


def times_square(X: np.ndarray, k: int) -> Times:
    """Multiply by XᵀX: as Xᵀ(Xv) at first, and with the matrix itself once that is cheaper.

    Clear components settle before the matrix would pay. Those of noise take hundreds of steps.
    """
    steps_left = X.shape[1] // 40  # forming the matrix costs about this many steps
    if steps_left < 2 * k + 50:  # not even clear components would settle in time
        steps_left = 0
    with_matrix: Times | None = None
    # A block of rows is still in the processor's cache when its second product comes.
    blocks = np.array_split(X, 1 + X.size // 2**19) if X.flags.c_contiguous else [X]

    def times(v: np.ndarray) -> Any:
        nonlocal steps_left, with_matrix
        steps_left -= 1
        if steps_left >= 0:
            return sum(_times(block.T, _times(block, v)) for block in blocks)
        with_matrix = with_matrix or times_symmetric(X.T @ X)
        return with_matrix(v)

    return times


def _times(X: np.ndarray, v: np.ndarray) -> np.ndarray:
    if X.flags.f_contiguous:
        return dgemv(1.0, X, v)
    return dgemv(1.0, X.T, v, trans=1)
