"""Checks for 07 Wine."""

from typing import Any

import numpy as np
from sklearn.datasets import load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.exercises import Cases, Expected, exercise
from helpers.pca import fit_pca

WINE, CULTIVAR = load_wine(return_X_y=True)
TRAIN, TEST, _, TEST_LABELS = train_test_split(WINE, CULTIVAR, random_state=0)
ORDER = [10, 3, 12, 0, 7, 11, 5, 1, 9, 2, 8, 4, 6]  # how exercise 2 shuffles the eigenvalues


def crates() -> Cases:
    iris = load_iris().data
    return {
        "the crate": (TEST[TEST_LABELS == 0], TRAIN, fit_pca(TRAIN, 2).components_),
        "some new flowers": (iris[140:], iris[:140], fit_pca(iris[:140], 3).components_),
    }


@exercise("Centre the new rows as the training rows were centred, then project them.", crates)
def exercise_1(new: np.ndarray, train: np.ndarray, components: np.ndarray) -> Expected:
    weights, centred = components.T, new - train.mean(axis=0)
    scores = centred @ weights
    mistakes = {
        "The subtraction is backwards. Take the mean from the new rows.": -scores,
        "You used the new rows' own mean. Use the training set's.": scores - scores.mean(axis=0),
        "The rows are not centred. Subtract the training set's mean.": new @ weights,
        "You subtracted one mean from all columns. Use `axis=0`.": (new - train.mean()) @ weights,
        "You standardized, but this PCA was fitted on raw numbers.": centred
        / train.std(axis=0, ddof=1)
        @ weights,
        "You standardized. This PCA was only centred.": centred / train.std(axis=0) @ weights,
        "You fitted a second PCA. Use the training set's.": fit_pca(new, 2).transform(new),
    }
    if train.shape == TRAIN.shape:
        mistakes["You used the test set's own mean. Use the training set's."] = (
            new - TEST.mean(axis=0)
        ) @ weights
        mistakes["The mean of all wines includes the test set. Use the training set's."] = (
            new - WINE.mean(axis=0)
        ) @ weights
    return Expected(
        scores,
        f"They lie {abs(scores[:, 0].mean()):.0f} from 0 along PC1. Their own mean hides that.",
        mistakes,
    )


def mixed_up() -> Cases:
    def case(table: np.ndarray, order: list[int]) -> tuple[np.ndarray, np.ndarray]:
        values, vectors = np.linalg.eigh(np.corrcoef(table.T))
        return values[order], vectors[:, order]

    return {
        "the wine's eigenvectors": case(WINE, ORDER),
        "those of iris": case(load_iris().data, [2, 0, 3, 1]),
    }


@exercise(
    "`np.argsort(values)` gives positions, smallest first. Use them to pick columns.", mixed_up
)
def exercise_2(values: np.ndarray, vectors: np.ndarray) -> Expected:
    order = np.argsort(-values)
    components = vectors.T[order]
    return Expected(
        components[:3],
        "An eigenvector must always move together with its eigenvalue.",
        {
            "These are the first three as they came: the eigenvalues are not sorted.": (
                vectors.T[:3]
            ),
            "Reversing is not enough here. Sort by the eigenvalues, with `argsort`.": (
                vectors.T[::-1][:3]
            ),
            "These have the least variance. `argsort` puts the smallest first.": components[::-1][
                :3
            ],
            "You picked rows of `vectors`. Its eigenvectors are the columns.": vectors[order[:3]],
            "You sorted the columns, but then took rows. Use `.T` first.": vectors[:3, order],
            "The right three, in the wrong order. Put the largest first.": components[2::-1],
            "These are all the components. Keep the first three.": components,
            "These are the eigenvalues. Give their eigenvectors.": values[order[:3]],
        },
        either_sign="rows",
    )


@exercise("Use `PCA(1)` in `make_pipeline`, and take the mean of `cross_val_score`.")
def exercise_3() -> Expected:
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0)

    def model(*steps: object) -> Any:
        return make_pipeline(*steps, KNeighborsClassifier(5))

    one = model(StandardScaler(), PCA(1))
    each = cross_val_score(one, WINE, CULTIVAR, cv=folds)
    return Expected(
        each.mean(),
        f"PC1 alone gives {each.mean():.0%}, so the second component earns its place.",
        {
            "That is one accuracy for each fold. Take their mean.": each,
            "That is for raw wine. Put `StandardScaler()` first.": (
                cross_val_score(model(PCA(1)), WINE, CULTIVAR, cv=folds).mean()
            ),
            "That is for two components. Use `PCA(1)`.": (
                cross_val_score(model(StandardScaler(), PCA(2)), WINE, CULTIVAR, cv=folds).mean()
            ),
            "These are other folds. Pass `cv=folds`.": cross_val_score(one, WINE, CULTIVAR).mean(),
            "That is for one split. Use `cross_val_score`.": (
                one.fit(TRAIN, train_test_split(CULTIVAR, random_state=0)[0]).score(
                    TEST, TEST_LABELS
                )
            ),
        },
        also_right=[100 * each.mean()],
    )
