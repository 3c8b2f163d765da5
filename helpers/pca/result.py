"""The result of a PCA, under the names that scikit-learn uses."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from helpers.pca.inputs import Names, Origin, as_matrix, measure_from, require_finite
from helpers.pca.product import centred_blocks


@dataclass(eq=False, repr=False)
class PCAFit:
    """k components of a table with d columns."""

    components_: np.ndarray  # k × d, one component in each row
    explained_variance_: np.ndarray  # k variances, largest first, divided by n − 1
    explained_variance_ratio_: np.ndarray  # each one's share of the whole table's variance
    _centre: np.ndarray  # d column means, measured from the origin
    scale_: np.ndarray  # what each column was divided by: 1 unless standardized
    feature_names_in_: Names = None
    _origin: Origin = field(default_factory=dict)

    @property
    def mean_(self) -> np.ndarray:
        mean = self._centre.copy()
        for j, start in self._origin.items():
            mean[j] += start
        return mean

    @property
    def n_components_(self) -> int:
        return len(self.components_)

    def __repr__(self) -> str:
        k, d = self.components_.shape
        share = self.explained_variance_ratio_.sum()
        return f"PCAFit({k} components of {d} columns, {share:.1%} of the variance)"

    def transform(self, X: Any) -> np.ndarray:
        """Return the scores (n × k) of rows given in the original units."""
        X = self._in_fitted_order(X)
        table, names = as_matrix(X)
        if table.shape[1] != len(self.scale_):
            raise ValueError(f"X has {table.shape[1]} columns, but the fit had {len(self.scale_)}.")
        table = measure_from(self._origin, X, table, names)
        weights = (self.components_ / self.scale_).T
        scores = np.empty((len(table), self.n_components_))
        done = 0
        with np.errstate(invalid="ignore"):
            for block in centred_blocks(table, self._centre):
                if table.dtype.kind == "f" and not np.isfinite(block).all():
                    require_finite(table, names)
                np.matmul(block, weights, out=scores[done : done + len(block)])
                done += len(block)
        return scores

    def inverse_transform(self, scores: Any) -> np.ndarray:
        """Rebuild rows in the original units from their scores (n × k)."""
        scores, names = as_matrix(scores)
        require_finite(scores, names)
        if scores.shape[1] != self.n_components_:
            raise ValueError(
                f"The scores have {scores.shape[1]} columns, but the fit has "
                f"{self.n_components_} components. Pass what `transform` returns, with 0 for "
                "any score that you want to leave out."
            )
        rebuilt = scores @ (self.components_ * self.scale_)
        rebuilt += self.mean_
        return rebuilt

    def first(self, k: int) -> "PCAFit":
        """The same fit with only its first k components, or with all if it has fewer."""
        if not isinstance(k, int | np.integer) or k < 1:
            raise ValueError(f"k must be a whole number from 1 up. It is {k!r}.")
        return replace(
            self,
            components_=self.components_[:k],
            explained_variance_=self.explained_variance_[:k],
            explained_variance_ratio_=self.explained_variance_ratio_[:k],
        )

    def summary(self) -> pd.DataFrame:
        """The table that R prints for summary(prcomp(X))."""
        shares = self.explained_variance_ratio_
        return pd.DataFrame(
            np.array([np.sqrt(self.explained_variance_), shares, shares.cumsum()]),
            index=["Standard deviation", "Proportion of Variance", "Cumulative Proportion"],
            columns=[f"PC{i + 1}" for i in range(self.n_components_)],
        )

    def _in_fitted_order(self, X: Any) -> Any:
        names = self.feature_names_in_
        if names is None or not isinstance(X, pd.DataFrame) or X.columns.tolist() == names:
            return X
        if missing := [name for name in names if name not in X.columns]:
            raise ValueError(f"X lacks these columns, which the fit had: {missing}.")
        if len(set(names)) < len(names) or X.columns.has_duplicates:
            raise ValueError("Columns cannot be matched when names repeat. Give each its own name.")
        return X[list(names)]
