"""Fill the gaps of a table by iterating PCA, as lesson 14 does."""

from typing import Any

import numpy as np

from helpers.progress import progress_bar

CHOICES = (0, 1, 2, 3, 5, 8)  # for k. With 0, a gap gets its column's mean.
MOST_ROUNDS = 200
SETTLED = 1e-4  # standard deviations that a typical guess may still move in a round


def fill_gaps(X: Any, k: int) -> np.ndarray:
    """Return a copy of X in which each NaN is rebuilt from k shrunk, standardized components."""
    X = np.array(X, dtype=float)
    gaps = np.isnan(X)
    if gaps.all(axis=0).any():
        raise ValueError("A column has no values at all, so it cannot be filled. Leave it out.")
    if not 0 <= k < min(len(X) - 1, X.shape[1]):
        raise ValueError(f"k must be from 0 to {min(len(X) - 1, X.shape[1]) - 1}, not {k}.")
    mean, spread = np.nanmean(X, axis=0), np.nanstd(X, axis=0)
    spread[spread == 0] = 1
    Z = np.where(gaps, 0, (X - mean) / spread)
    if k and gaps.any():
        _iterate(Z, gaps, k)
    return np.where(gaps, Z * spread + mean, X)


def _iterate(Z: np.ndarray, gaps: np.ndarray, k: int) -> None:
    """Rebuild the gaps in place. Each round takes one step of power iteration, and no full fit."""
    rows, columns = np.nonzero(gaps)
    dropped = min(len(Z) - 1, Z.shape[1]) - k
    directions = np.random.default_rng(0).normal(size=(k + min(dropped, 10), Z.shape[1]))
    with progress_bar("Filling gaps", MOST_ROUNDS) as bar:
        for done in range(MOST_ROUNDS):
            mean = Z.mean(axis=0)
            basis = np.linalg.qr(Z @ directions.T - directions @ mean).Q
            V, s, Ut = np.linalg.svd(Z.T @ basis - np.outer(mean, basis.sum(axis=0)), False)
            directions, s = V.T, s[:k]
            noise = (np.vdot(Z, Z) - len(Z) * mean @ mean - s @ s) / dropped
            shrunk = np.maximum(s - noise / np.maximum(s, 1e-12), 0)
            scores = basis @ Ut[:k].T * shrunk
            guesses = np.vecdot(scores[rows], V[columns, :k]) + mean[columns]
            change = np.sqrt(np.mean((guesses - Z[rows, columns]) ** 2))
            Z[rows, columns] = guesses
            bar.update()
            if done > 3 and change < SETTLED:
                bar.update(MOST_ROUNDS - done - 1)
                break


def choose_k(X: Any) -> int:
    """Hide a tenth of the known cells, and return the smallest k that guesses them nearly best."""
    random = np.random.default_rng(0)
    X = np.array(X, dtype=float)
    X = random.permutation(X[:: 1 + len(X) // 2000, :: 1 + X.shape[1] // 300])
    X = X[:, np.fmax.reduce(X) > np.fmin.reduce(X)]
    Z = (X - np.nanmean(X, axis=0)) / np.nanstd(X, axis=0)
    errors = {k: 0.0 for k in CHOICES if k < min(len(Z) - 1, Z.shape[1])}
    for _ in range(5 if Z.size < 20_000 else 1):  # a small table needs several tries
        hidden = ~np.isnan(Z) & (random.random(Z.shape) < 0.1)
        hidden[:, (hidden | np.isnan(Z)).all(axis=0)] = False
        for k in errors:
            guesses = fill_gaps(np.where(hidden, np.nan, Z), k)
            errors[k] += np.sum((guesses - Z)[hidden] ** 2)
    return next((k for k in errors if errors[k] <= 1.02 * min(errors.values())), 0)
