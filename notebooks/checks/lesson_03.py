"""Checks for 03 Iris by hand."""

from typing import Any

import numpy as np
from sklearn.datasets import load_iris, load_wine

from helpers.exercises import Cases, Expected, exercise
from helpers.pca import fit_pca

IRIS, WINE = load_iris().data, load_wine().data


def iris_first() -> Cases:
    return {"the iris table": (IRIS,), "some columns of the wine table": (WINE[:, :3],)}


@exercise("Repeat lines one to four, but do not divide by the standard deviations.", iris_first)
def exercise_1(table: np.ndarray) -> Expected:
    fit, n = fit_pca(table), len(table)
    variances, shares = fit.explained_variance_, fit.explained_variance_ratio_
    roughly = table - table.mean()
    return Expected(
        variances,
        f"PC1 now holds {shares[0]:.0%}, and is mostly petal length.",
        {
            "The eigenvalues are not sorted. Put the largest first.": variances[::-1],
            "You divided by n. Divide by n − 1.": variances * (n - 1) / n,
            "These are sums of squares. Divide the matrix by n − 1.": variances * (n - 1),
            "These are standard deviations. Variances are their squares.": variances**0.5,
            "These are the shares. Give the variances themselves.": shares,
            "These belong to the standardized table. Only centre it this time.": (
                fit_pca(table, standardize=True).explained_variance_
            ),
            "The table is not centred. Subtract each column's mean first.": (
                np.linalg.eigvalsh(table.T @ table / (n - 1))[::-1]
            ),
            "You subtracted one mean from all columns. Use `axis=0`.": (
                np.linalg.eigvalsh(roughly.T @ roughly / (n - 1))[::-1]
            ),
            "These are the variances of the columns, not of the components.": (
                table.var(axis=0, ddof=1)
            ),
            "These are the columns' variances, sorted. Take the eigenvalues.": (
                np.sort(table.var(axis=0, ddof=1))[::-1]
            ),
            "`np.cov` compares rows. To compare columns, give it `table.T`.": (
                np.linalg.eigvalsh(np.cov(table))[::-1]
            ),
        },
    )


def wine_first() -> Cases:
    return {"the wine table": (WINE,), "the iris table": (IRIS,)}


@exercise("The answer has shape (2, 13). `eigh` gives columns, with the largest last.", wine_first)
def exercise_2(table: np.ndarray) -> Expected:
    fit = fit_pca(table, standardize=True)
    components, vectors = fit.components_, np.linalg.eigh(np.corrcoef(table.T))[1]
    scaled = table / fit.scale_
    return Expected(
        components[:2],
        f"They keep {fit.explained_variance_ratio_[:2].sum():.0%} of the variance.",
        {
            "These have the least variance: the eigenvalues were not sorted.": components[::-1][:2],
            "The right two, in the wrong order. Put PC1 first.": components[1::-1],
            "These are all the components. Keep the first two.": components,
            "These are PC2 and PC3. Python counts from 0: take `[:2]`.": components[1:3],
            "You took rows of `eigh`'s matrix. Its eigenvectors are columns: use `.T` first.": (
                vectors[::-1][:2]
            ),
            "You sorted the columns, but then took rows. Use `.T` first.": vectors[:2, ::-1],
            "`eigh` gives columns, smallest first. Use `.T`, and reverse the order.": vectors[:2],
            "Standardize each column by its own spread, with `axis=0`.": fit_pca(
                table, 2
            ).components_,
            "The table is scaled, but not centred.": (
                np.linalg.svd(scaled, full_matrices=False).Vh[:2]
            ),
            "These are the scores. Give the components themselves.": fit.transform(table)[:, :2],
        },
        either_sign="rows",
    )


def new_rows() -> Cases:
    def case(row: Any, table: np.ndarray) -> tuple[np.ndarray, ...]:
        return np.array(row), table, fit_pca(table, standardize=True).components_

    return {
        "the new flower": case([6.9, 3.2, 5.9, 2.2], IRIS),
        "a new wine": case(WINE[0], WINE[1:]),
    }


@exercise("Standardize the row with the means and standard deviations of the table.", new_rows)
def exercise_3(row: np.ndarray, table: np.ndarray, components: np.ndarray) -> Expected:
    weights, spread = components[:2].T, table.std(axis=0, ddof=1)
    centred = row - table.mean(axis=0)
    return Expected(
        centred / spread @ weights,
        "It lands on the right of the biplot, among the virginica flowers.",
        {
            "The subtraction is backwards. Take the mean from the row.": -centred
            / spread
            @ weights,
            "The row is in its own units. Standardize it first.": row @ weights,
            "You centred it. Now divide by the standard deviations too.": centred @ weights,
            "You scaled it, but it is not centred.": row / spread @ weights,
            "Put brackets round the subtraction, or the division comes first.": (
                row - table.mean(axis=0) / spread
            )
            @ weights,
            "The standard deviations divide by n. Use `ddof=1` for n − 1.": centred
            / table.std(axis=0)
            @ weights,
            "You divided by the variances. Use the standard deviations.": centred
            / spread**2
            @ weights,
            "You used the row's own mean and spread. Use the table's.": (row - row.mean())
            / row.std(ddof=1)
            @ weights,
            "You used one mean and one spread for all columns. Use `axis=0`.": (row - table.mean())
            / table.std(ddof=1)
            @ weights,
            "You used the columns of `components`. A component is a row: try `.T`.": centred
            / spread
            @ components[:, :2],
        },
    )
