"""Centre a table and multiply it by itself: the step that decides PCA's speed and memory."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

BLOCK_CELLS = 2**17  # a block of this many numbers stays in the processor's cache
# float32 holds every integer up to 2**24. A byte less 128 is at most 2**7 in size, so a sum of
# 2**10 products of two of them is exact, and float32 is twice as fast as float64.
BYTE_ROWS = 2**10

Sums = tuple[np.ndarray, np.ndarray]  # over some rows: each column's sum, and rows.T @ rows


def centre(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the column means, and a float64 copy of X with the means subtracted."""
    if X.dtype.itemsize == 1:  # bytes are never far from zero
        first, centred = np.zeros(X.shape[1]), X.astype(float)
    else:
        first = X[0].astype(float)
        centred = np.subtract(X, first, dtype=float)
    rest = centred.mean(axis=0)  # small now, even for timestamps, so it is accurate
    centred -= rest
    return first + rest, centred


def centred_blocks(X: np.ndarray, origin: np.ndarray) -> Iterator[np.ndarray]:
    """Yield X less the origin, a few rows at a time, each time in the same buffer."""
    rows = max(BYTE_ROWS, BLOCK_CELLS // X.shape[1])
    buffer = np.empty_like(X[:rows], dtype=float)
    for start in range(0, len(X), rows):
        block = buffer[: len(X) - start]
        block[:] = X[start : start + rows]
        block -= origin
        yield block


def mean_and_covariance(X: np.ndarray, threads: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the column means and the covariance matrix, without copying X."""
    n, d = X.shape
    sample = X[:: max(1, n // 256)]
    with np.errstate(all="ignore"):  # fit_pca reports NaN and overflow, with their place
        if X.dtype.itemsize == 1:
            sums, products = _byte_sums(X, np.count_nonzero(sample, axis=0) > 0, threads)
            origin = np.round(sums / n)
            _move_origin(sums, products, n, origin)
        else:
            origin = centre(sample)[0]
            sums, products = _share(lambda rows: _sums(centred_blocks(rows, origin), d), X, threads)
        # The origin lies near the mean, so this correction is small and cancels no digits.
        products -= np.outer(sums, sums / n)
        products /= n - 1
        return origin + sums / n, products


def _sums(blocks: Iterable[np.ndarray], d: int) -> Sums:
    sums, products, product = np.zeros(d), np.zeros((d, d)), None
    with np.errstate(all="ignore"):  # each thread has its own setting
        for block in blocks:
            sums += np.ones(len(block), block.dtype) @ block
            product = np.matmul(block.T, block, out=product)
            products += product
    return sums, products


def _byte_sums(X: np.ndarray, busy: np.ndarray, threads: int) -> Sums:
    """Most rows are zero outside the busy columns, as at an image's margin: skip those zeros."""
    blocks = (X[start : start + BYTE_ROWS] for start in range(0, len(X), BYTE_ROWS))
    strays = np.concatenate([block[:, ~busy].any(axis=1) for block in blocks])
    sums, products = _exact_sums(X, strays, np.ones_like(busy), threads)
    busy_sums, busy_products = _exact_sums(X, ~strays, busy, threads)
    sums[busy] += busy_sums
    products[np.ix_(busy, busy)] += busy_products
    return sums, products


def _exact_sums(X: np.ndarray, rows: np.ndarray, columns: np.ndarray, threads: int) -> Sums:
    """The sums over some rows and columns of a table of bytes, with no rounding at all."""
    middle = 128 if X.dtype == np.uint8 else 0
    d = int(columns.sum())

    def blocks(chosen: np.ndarray) -> Iterator[np.ndarray]:
        for start in range(0, len(chosen), BYTE_ROWS):
            block = X[chosen[start : start + BYTE_ROWS]]
            if not columns.all():
                block = block.compress(columns, axis=1)
            yield np.subtract(block, middle, dtype=np.float32)

    sums, products = _share(lambda part: _sums(blocks(part), d), np.flatnonzero(rows), threads)
    _move_origin(sums, products, int(rows.sum()), np.full(d, -middle))
    return sums, products


def _move_origin(sums: np.ndarray, products: np.ndarray, n: int, step: np.ndarray) -> None:
    """Change the sums, in place, to those of the rows less `step`. In whole numbers it is exact."""
    products -= np.outer(step, sums)
    sums -= n * step
    products -= np.outer(sums, step)


def _share(sums_of: Callable[[np.ndarray], Sums], rows: np.ndarray, threads: int) -> Sums:
    if threads == 1:
        return sums_of(rows)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(sums_of, np.array_split(rows, 2))
    return first[0] + second[0], first[1] + second[1]


@contextmanager
def own_threads(X: np.ndarray) -> Iterator[int]:
    """Say how many threads of our own to use, and meanwhile hold back the BLAS library's.

    On two cores, a tall table goes faster with half of its rows on each, since neither core then
    idles while a block is copied. With more cores, the library does the sharing.
    """
    tall = X.size >= 2**21 and len(X) >= 20 * X.shape[1]
    if tall and all(library["num_threads"] == 2 for library in _blas().info()):
        with _blas().limit(limits=1):
            yield 2
    else:
        yield 1


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")
