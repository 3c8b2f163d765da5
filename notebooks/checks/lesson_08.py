"""Checks for 08 Eigenfaces."""

from typing import Any

import numpy as np

from helpers.datasets import load_faces
from helpers.exercises import Cases, Expected, exercise
from helpers.pca import PCAFit, fit_pca

X = load_faces()[0].reshape(400, -1)


def pairs() -> Cases:
    return {
        "`X[[0, 70]]`": (X[[0, 70]], fit_pca(X, 150)),
        "two others, with a smaller fit": (X[[130, 310]], fit_pca(X[::4], 20)),
    }


@exercise("`fit.transform(pair)` gives two rows of scores. Average with `axis=0`.", pairs)
def exercise_1(pair: np.ndarray, fit: PCAFit) -> Expected:
    scores = fit.transform(pair).mean(axis=0)
    change = scores @ fit.components_
    wrapped = fit.transform([(pair[0] + pair[1]) / 2])
    return Expected(
        fit.mean_ + change,
        "PCA is linear, so this is also the average of the two rebuilt photographs.",
        {
            "That is its difference from the mean face. Add the mean back.": change,
            "These are the scores. Multiply them by the components.": scores,
            "You added the scores. Halve the sum.": fit.mean_ + 2 * change,
            "That averages the pixels. Go through the scores.": pair.mean(axis=0),
            "These are both faces, rebuilt. Average their scores first.": (
                fit.inverse_transform(fit.transform(pair))
            ),
            "The photographs were not centred. Use `fit.transform` for the scores.": (
                fit.mean_ + pair.mean(axis=0) @ fit.components_.T @ fit.components_
            ),
            "Adding the two photographs adds bytes, which wrapped around. Average the scores.": (
                fit.inverse_transform(wrapped)
            ),
        },
        also_right=[(fit.mean_ + change).reshape(112, 92)],
    )


def known_and_new() -> Cases:
    is_early = np.arange(400) % 10 < 8
    return {
        "`earlier` and `later` with k = 150": (X[is_early], X[~is_early], 150),
        "a few people with k = 10": (X[:40], X[40:60], 10),
    }


@exercise("Copy `rebuild` and `share_kept`, with a new fit in the place of `club`.", known_and_new)
def exercise_2(known: np.ndarray, new: np.ndarray, k: int) -> Expected:
    def kept(fit: PCAFit, mean: Any) -> float:
        errors = new - fit.inverse_transform(fit.transform(new))
        return 1 - (errors**2).sum() / ((new - mean) ** 2).sum()

    fit, club, everyone = (fit_pca(rows, k) for rows in (known, X[:300], X))
    share = kept(fit, fit.mean_)
    return Expected(
        share,
        f"It keeps {share:.0%}. Even for known people, new photographs are much harder.",
        {
            "That is the share lost. Subtract it from 1.": 1 - share,
            "That is the share for the fitted photographs. Rebuild the new ones.": (
                fit.explained_variance_ratio_.sum()
            ),
            "You compared with the test set's own mean. Use the fit's.": (
                kept(fit, new.mean(axis=0))
            ),
            "You compared with black. Subtract the fit's mean in the divisor.": kept(fit, 0.0),
            "The divisor still has `club.mean_`. Use your own fit's mean.": kept(fit, club.mean_),
            "`share_kept` and `rebuild` use `club`. Use a fit of your own.": kept(club, club.mean_),
            "`rebuild` uses `club`. Rebuild with your own fit.": kept(club, fit.mean_),
            "`fit` has seen these photographs. Fit the known ones alone.": (
                kept(everyone, everyone.mean_)
            ),
        },
        also_right=[100 * share],
    )


def sizes() -> Cases:
    return {
        "k = 150 and our photographs": (150, X.shape[1]),
        "k = 30 and MNIST's 784 pixels": (30, 784),
    }


@exercise(
    "Each photograph saves `d - 4 * k` bytes. Together they must cover the fixed cost.", sizes
)
def exercise_3(k: int, d: int) -> Expected:
    count = 4 * (k * d + d) // (d - 4 * k) + 1
    return Expected(
        count,
        "That is more photographs than the collection has.",
        {
            "At that count the pixels are still smaller. Round up.": count - 1,
            "Round up to a whole photograph.": 4 * (k * d + d) / (d - 4 * k),
            "That counts numbers. A `float32` takes 4 bytes, and a pixel 1.": (k * d + d) // (d - k)
            + 1,
            "The mean face must be stored too.": 4 * k * d // (d - 4 * k) + 1,
            "Each photograph's scores take space too.": 4 * (k + 1) + 1,
            "A score takes 4 bytes too.": 4 * (k * d + d) // (d - k) + 1,
            "The eigenfaces and the mean take 4 bytes a number too.": (k * d + d) // (d - 4 * k)
            + 1,
        },
    )
