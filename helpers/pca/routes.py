"""Four routes to the components, as lesson 10 writes them.

X is a centred table, and C its covariance matrix. Each route returns the variances, largest
first, and the components, one in each row.
"""

from collections.abc import Callable

import numpy as np
import scipy.linalg
from scipy.sparse.linalg import LinearOperator, eigsh

Axes = tuple[np.ndarray, np.ndarray]  # variances and components
Times = Callable[[np.ndarray], np.ndarray]  # takes v, and returns C @ v


def by_covariance(C: np.ndarray) -> Axes:
    """For a tall table: the eigenvectors of its d × d covariance matrix."""
    eigenvalues, eigenvectors = np.linalg.eigh(C)
    return eigenvalues[::-1], eigenvectors.T[::-1]


def by_row_products(X: np.ndarray, k: int) -> Axes:
    """For a wide table: the eigenvectors of an n × n matrix are recipes for mixing its rows."""
    variances, recipes = by_covariance(X @ X.T / (len(X) - 1))
    return variances[:k], mix_rows(X, recipes[:k])


def mix_rows(X: np.ndarray, recipes: np.ndarray) -> np.ndarray:
    """Mix the rows of X by each recipe, and give each mixture length 1."""
    mixtures = np.ascontiguousarray(recipes) @ X
    lengths = np.sqrt(np.vecdot(mixtures, mixtures))
    mixtures /= lengths[:, None]
    return mixtures


def by_svd(X: np.ndarray) -> Axes:
    """The slowest route and the most accurate, because it never squares the data."""
    singular_values, components = svd(X)
    return singular_values**2 / (len(X) - 1), components


def svd(X: np.ndarray) -> Axes:
    """The s and the Vᵀ of X = U S Vᵀ."""
    if len(X) > X.shape[1]:
        X = np.asarray(np.linalg.qr(X, mode="r"))  # square, with the same s and V
    try:
        V, s, _ = np.linalg.svd(X.T, full_matrices=False)
    except np.linalg.LinAlgError:  # the quick method can give up when many of s are zero
        V, s, _ = scipy.linalg.svd(X.T, full_matrices=False, lapack_driver="gesvd")
    return s, V.T


def by_lanczos(times_C: Times, start: np.ndarray, k: int, tolerance: float) -> Axes:
    """For a few components: power iteration that remembers its steps, and takes their best mix.

    From one start it may find only one of several tied variances. few.py checks for that.
    """
    d = len(start)
    C = LinearOperator((d, d), matvec=times_C, dtype=float)
    remembered = 2 * k + 10
    restarts = 100
    eigenvalues, eigenvectors = eigsh(
        C, k, which="LA", v0=start, tol=tolerance, ncv=remembered, maxiter=restarts
    )
    return eigenvalues[::-1], eigenvectors.T[::-1]
