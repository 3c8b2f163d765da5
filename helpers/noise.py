"""What a scree plot would look like if the columns had nothing to do with each other."""

from typing import Any

import numpy as np

from helpers.gaps import fill_gaps
from helpers.pca import fit_pca
from helpers.pca.inputs import as_matrix, measure_from, origin_of
from helpers.progress import progress_bar


def shuffled_variances(
    X: Any,
    *,
    standardize: bool = False,
    rounds: int = 100,
    k: int | None = None,
    fill_with: int | None = None,
) -> np.ndarray:
    """Each component's variance at the 95th percentile of fits to X with its columns shuffled.

    Lesson 09 builds this by hand. With under 20 rounds, it is the largest of them. `k` keeps to the
    first components. If X has gaps, `fill_with` components fill them anew in each round.
    """
    table, names = as_matrix(X)
    table = measure_from(origin_of(X, table), X, table, names)
    random = np.random.default_rng(0)
    variances = np.zeros((rounds, k or min(table.shape)))
    with progress_bar("Shuffling", rounds) as bar:
        for row in variances:
            shuffled = random.permuted(table, axis=0)
            if fill_with is not None:
                shuffled = fill_gaps(shuffled, fill_with)
            fit = fit_pca(shuffled, k, standardize=standardize)
            row[: fit.n_components_] = fit.explained_variance_
            bar.update()
    return np.quantile(variances, 0.95 if rounds >= 20 else 1, axis=0)
