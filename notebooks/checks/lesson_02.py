"""Checks for 02 Directions of variance."""

import numpy as np
from sklearn.datasets import load_iris

from helpers.exercises import Cases, Expected, exercise
from helpers.pca import PCAFit, fit_pca

IRIS = load_iris().data
SETOSA, VERSICOLOR, VIRGINICA = IRIS[:, [0, 2]].reshape(3, 50, 2)


def clouds_and_directions() -> Cases:
    return {
        "`virginica` along `direction(30)`": (VIRGINICA, np.array([3**0.5 / 2, 0.5])),
        "twenty other flowers along another line": (SETOSA[:20], np.array([-0.6, 0.8])),
    }


@exercise("Subtract `table.mean(axis=0)`, then use `@` with the direction.", clouds_and_directions)
def exercise_1(table: np.ndarray, v: np.ndarray) -> Expected:
    centred = table - table.mean(axis=0)
    return Expected(
        centred @ v,
        "A score is negative on one side of the middle, and positive on the other.",
        {
            "The subtraction is backwards. Take the mean from the flowers.": -centred @ v,
            "The flowers are not centred. Subtract each column's mean.": table @ v,
            "You subtracted one mean from both columns. Use `axis=0`.": (table - table.mean()) @ v,
            "You subtracted each row's mean. Use `axis=0`.": (table - table.mean(1, keepdims=True))
            @ v,
            "You subtracted the mean of `flowers`. Use this table's own.": (
                table - VERSICOLOR.mean(axis=0)
            )
            @ v,
            "These are the scores of the lesson's `X`. Centre this table.": (
                VERSICOLOR - VERSICOLOR.mean(axis=0)
            )
            @ v,
            "`*` multiplies entry by entry. A score is a dot product: use `@`.": centred * v,
            "These are the shadows. A score is one number: `@ v` is enough.": (
                np.outer(centred @ v, v)
            ),
            "That is the variance of the scores. Give the scores themselves.": (
                np.var(centred @ v, ddof=1)
            ),
        },
    )


def clouds() -> Cases:
    return {"`virginica`": (VIRGINICA,), "all the flowers, with four columns": (IRIS,)}


@exercise("Centre the table, form `C` as in step 1, and take its largest eigenvalue.", clouds)
def exercise_2(table: np.ndarray) -> Expected:
    fit, n = fit_pca(table), len(table)
    most, least = fit.explained_variance_[[0, -1]]
    share = fit.explained_variance_ratio_[0]

    def largest(matrix: np.ndarray) -> float:
        return np.linalg.eigvalsh(matrix)[-1]

    of_rows = "`np.cov` compares rows. To compare columns, give it `table.T`"
    return Expected(
        most,
        f"That is {share:.0%} of the total, so this cloud is even narrower than ours.",
        {
            "That is the smallest eigenvalue. `eigh` puts the largest last.": least,
            "You divided by n. Divide by n − 1.": most * (n - 1) / n,
            "That is a sum of squares. Divide it by n − 1.": most * (n - 1),
            "That is the standard deviation. The variance is its square.": most**0.5,
            "That is PC1's share. Give the variance itself.": share,
            "That is the total variance. Take the largest eigenvalue.": (
                fit.explained_variance_.sum()
            ),
            "That is the variance of one column. Take the eigenvalues of `C`.": (
                table.var(0, ddof=1).max()
            ),
            "The table is not centred. Subtract each column's mean first.": (
                largest(table.T @ table / (n - 1))
            ),
            "You subtracted one mean from all columns. Use `axis=0`.": (
                largest((table - table.mean()).T @ (table - table.mean()) / (n - 1))
            ),
            f"{of_rows}.": largest(np.cov(table)),
            f"{of_rows}, centred or not.": largest(np.cov(table - fit.mean_)),
            "That is for the lesson's `C`. Form this table's own.": largest(np.cov(VERSICOLOR.T)),
        },
    )


def fits_and_scores() -> Cases:
    return {
        "the lesson's `fit` and 0.9": (fit_pca(VERSICOLOR), 0.9),
        "a fit to four columns": (fit_pca(IRIS), -2.0),
    }


@exercise(
    "PC1 is `fit.components_[0]`. The score says how far to go from the mean.", fits_and_scores
)
def exercise_3(fit: PCAFit, score: float) -> Expected:
    step = score * fit.components_[0]
    angle = np.radians(np.degrees(np.arctan2(step[1], step[0])).round(1))  # as the search found it
    return Expected(
        fit.mean_ + step,
        "This is the flower's shadow on the line. Its distance from the line is lost.",
        {
            "That is its difference from the mean flower. Add the mean back.": step,
            "You took a column of `components_`. A component is a row.": (
                fit.mean_ + score * fit.components_[:, 0]
            ),
            "That is PC2. Python counts from 0, so PC1 is row 0.": (
                fit.mean_ + score * fit.components_[1]
            ),
            "You went the wrong way. Add the step to the mean.": fit.mean_ - step,
            "You subtracted the mean. To undo the centring, add it.": step - fit.mean_,
            "You used every component. Use only `components_[0]`.": (
                fit.mean_ + score * fit.components_
            ),
            "The score is missing a direction. Multiply it by PC1.": fit.mean_ + score,
            "The score multiplies only the component, and not the mean.": score * fit.mean_ + step,
        },
        also_right=[fit.mean_[:2] + score * np.array([np.cos(angle), np.sin(angle)])],
    )
