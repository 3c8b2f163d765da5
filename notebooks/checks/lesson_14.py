"""Checks for 14 Noise and gaps."""

from typing import Any

import numpy as np
from sklearn.datasets import load_iris, load_wine

from helpers.datasets import load_faces, load_mnist
from helpers.exercises import Cases, Expected, exercise
from helpers.pca import PCAFit, fit_pca

WINE = load_wine().data
Z = (WINE - WINE.mean(axis=0)) / WINE.std(axis=0, ddof=1)


def noisy_tables() -> Cases:
    digits = load_mnist("t10k")[0].reshape(-1, 784)[:1000]
    noisy = digits + np.random.default_rng(0).normal(scale=80, size=digits.shape)
    return {
        "`noisy[:1000]` with k = 30": (noisy, 30),
        "the irises with k = 2": (load_iris().data, 2),
    }


@exercise("Make a fit of your own, then use its `transform` and `inverse_transform`.", noisy_tables)
def exercise_1(table: np.ndarray, k: int) -> Expected:
    fit = fit_pca(table, k)
    scores = fit.transform(table)
    rebuilt = fit.inverse_transform(scores)
    return Expected(
        rebuilt,
        "To see it, pass some rows of the result to `pictures.digits` in a new cell.",
        {
            "These are the scores. Rebuild the rows from them.": scores,
            "The mean is missing. Add it back.": rebuilt - fit.mean_,
            "That is the noisy table again. Keep only k components.": table,
            "That is the noise that was removed. Return what is left.": table - rebuilt,
            "The rows were not centred before you took their scores.": (
                fit.mean_ + table @ fit.components_.T @ fit.components_
            ),
        },
    )


def partial_rows() -> Cases:
    faces = load_faces()[0].reshape(400, -1)
    visible = ~np.isin(np.arange(112), range(35, 60)).repeat(92)
    return {
        "the first hidden face": (faces[8], visible, fit_pca(faces[np.arange(400) % 10 < 8], 50)),
        "a wine with three gaps": (Z[0] + 1, np.arange(13) > 2, fit_pca(Z + 1, 3)),
    }


@exercise("Centre the row, and keep the `known` cells of it and of each component.", partial_rows)
def exercise_2(row: np.ndarray, known: np.ndarray, fit: PCAFit) -> Expected:
    weights, centred = fit.components_.T, row - fit.mean_

    def solved(cells: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.linalg.lstsq(weights[cells], values[cells])[0]

    return Expected(
        solved(known, centred),
        "With no cell hidden, least squares gives the usual dot products.",
        {
            "The row is not centred. Subtract the fit's mean first.": solved(known, row),
            "That uses the hidden cells too. Keep only the known ones.": centred @ weights,
            "That uses only the hidden cells. `known` marks those to keep.": (
                solved(~known, centred)
            ),
            "A dot product treats the gaps as average. Use `np.linalg.lstsq`.": (
                centred[known] @ weights[known]
            ),
            "That is the rebuilt row. Return its scores.": (
                fit.mean_ + weights @ solved(known, centred)
            ),
        },
    )


def gappy_tables() -> Cases:
    def case(table: np.ndarray) -> tuple[np.ndarray]:
        return (np.where(np.random.default_rng(0).random(table.shape) < 0.1, np.nan, table),)

    return {"`gappy`": case(Z), "the irises, with gaps": case(load_iris().data)}


@exercise(
    "`np.nanmean` skips the gaps, `np.isnan` finds them, and `np.where` chooses.",
    gappy_tables,
    keeps_inputs=True,
)
def exercise_3(table: np.ndarray) -> Expected:
    def filled(guess: Any) -> np.ndarray:
        return np.where(np.isnan(table), guess, table)

    return Expected(
        filled(np.nanmean(table, axis=0)),
        "A mean ignores the rest of the row, and that is where PCA gains.",
        {
            "The gaps are still there. Find them with `np.isnan`, and use `np.nanmean`.": table,
            "That is one mean for the whole table. Use `axis=0`.": filled(np.nanmean(table)),
            "These are the means of the rows. Use `axis=0`.": (
                filled(np.nanmean(table, axis=1, keepdims=True))
            ),
            "These are zeros. Use the mean of the known values.": filled(0),
            "These are the means. Now put them into the gaps.": np.nanmean(table, axis=0),
        },
    )
