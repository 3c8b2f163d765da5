"""Checks for 09 How many components."""

import numpy as np
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from helpers.exercises import Cases, Expected, exercise
from helpers.noise import shuffled_variances
from helpers.pca import fit_pca

TUMOURS, DIAGNOSIS = load_breast_cancer(return_X_y=True)


def tables() -> Cases:
    return {"the tumours": (TUMOURS,), "the wines": (load_wine().data,)}


@exercise("Repeat the cell above, with `table` in the place of `wine`.", tables)
def exercise_1(table: np.ndarray) -> Expected:
    def counts(standardize: bool) -> list[int]:
        variances = fit_pca(table, standardize=standardize).explained_variance_
        enough = fit_pca(table, 0.8, standardize=standardize).n_components_
        return [enough, int(np.sum(variances > 1))]

    enough, above = counts(standardize=True)
    return Expected(
        [enough, above],
        "For wine, the first rule kept more. Here it keeps fewer.",
        {
            "The table is not standardized.": counts(standardize=False),
            "Standardize for the first count too.": [counts(standardize=False)[0], above],
            "The right counts, in the wrong order.": [above, enough],
            "Count the variances above 1 in a fit with all the components.": [enough, enough],
            "The first is one too few: a position counts from 0.": [enough - 1, above],
            "No share is above 1. Compare `explained_variance_` with 1.": [enough, 0],
            "The second is the length of the list. Add up its `True` values.": [
                enough,
                table.shape[1],
            ],
        },
    )


@exercise("Standardize in both calls, and count until the first variance that falls below.", tables)
def exercise_2(table: np.ndarray) -> Expected:
    variances = fit_pca(table, standardize=True).explained_variance_
    limits = shuffled_variances(table, standardize=True)
    above = variances > limits
    count = above.argmin()
    raw = fit_pca(table).explained_variance_
    return Expected(
        count,
        f"PC{count + 1} has a variance of {variances[count]:.2f}, but chance gives more.",
        {
            "That is one too many. Count those above the shuffled variances, and not above 1.": (
                count + 1
            ),
            "That compares each component. Now count them.": above,
            "That counts those below the line. Count those above it.": np.sum(~above),
            "Standardize in `shuffled_variances` too.": (
                np.sum(variances > shuffled_variances(table))
            ),
            "Standardize in `fit_pca` too.": np.sum(raw > limits),
        },
    )


@exercise("Call `accuracy(k, tumours, diagnosis)` for each `k` in `range(1, 7)`.")
def exercise_3() -> Expected:
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=4, random_state=0)
    results = []
    for train, test in folds.split(TUMOURS, DIAGNOSIS):  # one fit a fold serves every k
        scaled = StandardScaler().fit(TUMOURS[train]).transform(TUMOURS)
        scores = fit_pca(scaled[train], 6).transform(scaled)
        for k in range(1, 7):
            voter = KNeighborsClassifier(5).fit(scores[train, :k], DIAGNOSIS[train])
            results.append(np.mean(voter.predict(scores[test, :k]) == DIAGNOSIS[test]))
    means = np.reshape(results, (-1, 6)).mean(axis=0)
    return Expected(
        means,
        f"It climbs from {means[0]:.0%} to {means[4]:.0%} at k = 5. Here later components help.",
        {
            "`range(1, 6)` stops at 5. Go up to 6.": means[:5],
            "That is for one k. Make a list of all six.": means[5],
        },
        also_right=[100 * means],
    )
