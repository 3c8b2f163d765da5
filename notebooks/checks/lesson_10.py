"""Checks for 10 Computing PCA."""

import numpy as np
from sklearn.datasets import load_iris, load_wine

from helpers.datasets import load_faces
from helpers.exercises import Cases, Expected, exercise
from helpers.pca import fit_pca


def standardized_tables() -> Cases:
    def case(table: np.ndarray) -> tuple[np.ndarray]:
        return ((table - table.mean(axis=0)) / table.std(axis=0, ddof=1),)

    return {
        "the standardized wines": case(load_wine().data),
        "the standardized irises": case(load_iris().data),
    }


@exercise(
    "The path's last row is PC1. Subtract `np.outer(Z @ pc1, pc1)`, and repeat.",
    standardized_tables,
)
def exercise_1(Z: np.ndarray) -> Expected:
    fit = fit_pca(Z)
    first, second, third = fit.explained_variance_[:3]
    start = np.random.default_rng(0).normal(size=Z.shape[1])
    return Expected(
        fit.components_[1],
        f"The errors shrank by factors of {second / first:.2f} and {third / second:.2f} a step.",
        {
            "That is PC1. Subtract each row's shadow on it, and iterate on what is left.": (
                fit.components_[0]
            ),
            "That is the random start. Take the path's last row, `[-1]`.": (
                start / np.linalg.norm(start)
            ),
            "These are the scores. Give the direction itself.": Z @ fit.components_[1],
        },
        either_sign="rows",
    )


def flowers() -> Cases:
    return {"`iris[:50]`": (load_iris().data[:50],), "the wines": (load_wine().data[:, :5],)}


@exercise("Centre the table, take its singular values, square them, and divide.", flowers)
def exercise_2(table: np.ndarray) -> Expected:
    variances, n = fit_pca(table).explained_variance_, len(table)
    singular_values = np.sqrt(variances * (n - 1))
    return Expected(
        variances,
        "The SVD sorts them for you, and needs no covariance matrix.",
        {
            "These are the singular values. Square them, and divide by n − 1.": singular_values,
            "These are their squares. Divide by n − 1.": singular_values**2,
            "Square the singular values before you divide.": singular_values / (n - 1),
            "You divided by n. Divide by n − 1.": variances * (n - 1) / n,
            "You used the n of another table. This one has its own.": singular_values**2 / 149,
            "These are standard deviations. Variances are their squares.": np.sqrt(variances),
            "The SVD already puts the largest first. Do not reverse them.": variances[::-1],
            "You subtracted one mean from all columns. Use `axis=0`.": np.linalg.svdvals(
                table - table.mean()
            )
            ** 2
            / (n - 1),
            "The table is not centred, and the SVD does not do that for you.": np.linalg.svdvals(
                table
            )
            ** 2
            / (n - 1),
        },
    )


def albums() -> Cases:
    faces = load_faces()[0].reshape(400, -1)
    return {"`faces[70:80]`": (faces[70:80],), "six other photographs": (faces[200:206],)}


@exercise("Centre the album. The last column that `eigh` returns is the recipe for PC1.", albums)
def exercise_3(album: np.ndarray) -> Expected:
    fit = fit_pca(album, 1)
    centred = album - fit.mean_
    values, recipes = np.linalg.eigh(centred @ centred.T)

    def unit(v: np.ndarray) -> np.ndarray:
        return v / np.linalg.norm(v)

    return Expected(
        fit.components_[0],
        f"It holds {fit.explained_variance_ratio_[0]:.0%} of the album's variance.",
        {
            "That is the recipe. Use it to mix the centred photographs.": recipes[:, -1],
            "The direction is right. Now divide by its length.": (
                values[-1] ** 0.5 * fit.components_[0]
            ),
            "You took a row of `eigh`'s matrix. A recipe is a column: `[:, -1]`.": (
                unit(recipes[-1] @ centred)
            ),
            "The small matrix is not centred. Subtract the mean before you multiply.": (
                unit(np.linalg.eigh(1.0 * album @ album.T).eigenvectors[:, -1] @ centred)
            ),
            "The album is not centred, so this is close to its mean face.": (
                np.linalg.svd(album, full_matrices=False).Vh[0]
            ),
        },
        either_sign="rows",
    )
