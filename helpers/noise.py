"""What a scree plot would look like if the columns had nothing to do with each other."""

from typing import Any

import numpy as np

from helpers.pca import fit_pca
from helpers.pca.inputs import as_matrix, measure_from, origin_of


def shuffled_variances(X: Any, *, standardize: bool = False, rounds: int = 100) -> np.ndarray:
    """Each component's variance at the 95th percentile of fits to X with its columns shuffled.

    Lesson 09 builds this by hand. The shuffles are seeded, so every run gives the same answer.
    """
    table, names = as_matrix(X)
    table = measure_from(origin_of(X, table), X, table, names)
    random = np.random.default_rng(0)
    variances = np.zeros((rounds, min(table.shape)))
    for row in variances:
        fit = fit_pca(random.permuted(table, axis=0), standardize=standardize)
        row[: fit.n_components_] = fit.explained_variance_
    return np.quantile(variances, 0.95, axis=0)
