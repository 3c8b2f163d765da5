"""Prepare a table for each route, and judge whether the route's answer can be trusted."""

from typing import NamedTuple

import numpy as np

from helpers.pca import few
from helpers.pca.inputs import Names, require_finite
from helpers.pca.product import centre, centred_blocks, mean_and_covariance, own_threads
from helpers.pca.rounding import Columns, can_square, describe_columns
from helpers.pca.routes import by_covariance, by_row_products, by_svd, mix_rows, svd

BLUR = 1e-11  # after squaring, a variance above this share of the first has five right digits
BENT = 1e-6  # below this share, mixtures of rows are no longer quite perpendicular
SURE = 1e-8  # a standardized variance above this is real, and has eight right digits


class Request(NamedTuple):
    table: np.ndarray
    names: Names
    wanted: float | None  # a count, a share of the variance, or None for all
    standardize: bool
    precision: np.ndarray  # of the type that each column came in

    def how_many(self, variances: np.ndarray, total: float) -> int | None:
        """How many components are wanted. None means all that there are."""
        if self.wanted is None:
            return None
        if self.wanted >= 1:
            return int(self.wanted)
        enough = variances.cumsum() >= self.wanted * total * (1 - 1e-14)
        return int(enough.argmax()) + 1 if enough[-1] else None


class Found(NamedTuple):
    columns: Columns
    variances: np.ndarray
    components: np.ndarray  # with an entry for each column that varies


def few_route(request: Request) -> Found | None:
    n, d = request.table.shape
    if not few.is_few(request.wanted, min(n, d)):
        return None
    k = int(request.wanted or 0)
    if n > 4 * d:  # a centred copy would be much larger than the covariance matrix
        with own_threads(request.table) as threads:
            columns, covariance = _covariance(request, threads)
        times, size, divisor = few.times_symmetric(covariance), len(covariance), 1
    else:
        columns, centred = _centred(request)
        tall = centred if n >= d else centred.T
        times, size, divisor = few.times_square(tall, k), tall.shape[1], n - 1
    axes = few.leading(times, size, k, divisor * columns.total) if few.is_few(k, size) else None
    if axes is None:
        return None
    eigenvalues, eigenvectors = axes
    if eigenvalues[-1] < BENT * eigenvalues[0]:
        return None
    components = eigenvectors if n >= d else mix_rows(centred, eigenvectors)
    found = Found(columns, eigenvalues / divisor, components)
    return found if _is_complete(found, request) else None


def tall_route(request: Request) -> Found | None:
    with own_threads(request.table) as threads:
        columns, covariance = _covariance(request, threads)
        found = _clear_of_blur(columns, *by_covariance(covariance))
        if _is_complete(found, request):
            return found
        correlation = covariance / np.outer(columns.spread, columns.spread)
        return _without_units(request.table, correlation, found)


def wide_route(request: Request) -> Found | None:
    columns, centred = _centred(request)
    is_count = request.wanted is not None and request.wanted >= 1
    k = int(request.wanted or 0) if is_count else len(centred) - 1
    with np.errstate(invalid="ignore", divide="ignore"):  # a mixture with no variance has length 0
        found = _clear_of_blur(columns, *by_row_products(centred, k))
    if found.variances[-1] < BENT * found.variances[0]:
        found = found._replace(components=np.linalg.qr(found.components.T).Q.T)
    return found if _is_complete(found, request) else None


def svd_route(request: Request) -> Found:
    columns, centred = _centred(request)
    centred /= columns.spread  # without units, a tiny variance can only mean "none"
    variances, directions = by_svd(centred)
    real = np.sqrt(variances) > columns.least_spread(directions)
    return _with_units(columns, variances[real], directions[real])


def _covariance(request: Request, threads: int) -> tuple[Columns, np.ndarray]:
    mean, covariance = mean_and_covariance(request.table, threads)
    columns = _describe(request, mean, covariance.diagonal())
    covariance = columns.narrow(covariance)
    return columns, columns.narrow(covariance.T)


def _centred(request: Request) -> tuple[Columns, np.ndarray]:
    with np.errstate(over="ignore", invalid="ignore"):  # _describe reports these
        mean, centred = centre(request.table)
        variances = np.einsum("ij,ij->j", centred, centred) / (len(centred) - 1)
    columns = _describe(request, mean, variances)
    return columns, columns.narrow(centred)


def _describe(request: Request, mean: np.ndarray, variances: np.ndarray) -> Columns:
    if not can_square(mean, variances):
        require_finite(request.table, request.names)
        raise ValueError(
            "X has values too large or too small to square (beyond about 1e150 or 1e-140). "
            "Change the unit of their columns."
        )
    return describe_columns(mean, variances, request.precision, request.standardize)


def _clear_of_blur(columns: Columns, variances: np.ndarray, components: np.ndarray) -> Found:
    k = np.count_nonzero(variances > BLUR * variances[0])
    return Found(columns, variances[:k], components[:k])


def _is_complete(found: Found, request: Request) -> bool:
    """Are all the wanted components here, and is none of them mere rounding?"""
    columns, variances, components = found
    possible = min(len(request.table) - 1, len(columns.spread))
    wanted = request.how_many(variances, columns.total) or possible
    return len(variances) >= min(wanted, possible) and columns.above_rounding(variances, components)


def _without_units(X: np.ndarray, correlation: np.ndarray, clear: Found) -> Found | None:
    """A blurred variance is zero, or in small units. The correlation matrix tells which."""
    columns = clear.columns
    rounding = columns.rounding.max() ** 2
    can_afford_svd = len(correlation) <= 100 or X.size <= 2**21
    floor = max(rounding, SURE if can_afford_svd else BLUR / 10)
    if not can_afford_svd:
        rank = np.linalg.matrix_rank(correlation, floor, hermitian=True)
        if rank == len(clear.variances):
            return clear
    variances, directions = by_covariance(correlation)
    real = variances > floor
    if can_afford_svd and _has_spread(X, columns, directions[~real]):
        return None
    return _with_units(columns, variances[real], directions[real])


def _has_spread(X: np.ndarray, columns: Columns, directions: np.ndarray) -> bool:
    """Do the standardized rows vary along any of these directions? This squares nothing first."""
    if len(directions) == 0:
        return False
    weights = columns.widen(directions / columns.spread) / columns.scale
    squares = np.zeros(len(directions))
    for block in centred_blocks(X, columns.mean):
        squares += np.sum((weights @ block.T) ** 2, axis=1)
    spreads = np.sqrt(squares / (len(X) - 1))
    return bool(np.any(spreads > columns.least_spread(directions)))


def _with_units(columns: Columns, variances: np.ndarray, directions: np.ndarray) -> Found:
    """Turn the PCA of the standardized table into that of the table in its own units."""
    loadings = np.sqrt(variances)[:, None] * directions * columns.spread
    order = np.argsort(-columns.spread)  # large units first, or they would swamp the small
    spreads, components = svd(loadings[:, order])
    return Found(columns, spreads**2, components[:, np.argsort(order)])
