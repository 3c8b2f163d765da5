"""Checks for 08 Eigenfaces."""

import numpy as np

from helpers.datasets import load_faces
from helpers.exercises import Expected, exercise
from helpers.pca import PCAFit, fit_pca

X = load_faces()[0].reshape(400, -1)


@exercise(hint="`fit.transform(X[[0, 70]])` gives two rows of scores. Average with `axis=0`.")
def exercise_1() -> Expected:
    fit = fit_pca(X, 150)
    scores = fit.transform(X[[0, 70]]).mean(axis=0)
    change = scores @ fit.components_
    wrapped = fit.transform([(X[0] + X[70]) / 2])
    return Expected(
        fit.mean_ + change,
        "PCA is linear, so this is also the average of the two rebuilt photographs.",
        {
            "That is its difference from the mean face. Add the mean back.": change,
            "These are the scores. Multiply them by the components.": scores,
            "You added the scores. Halve the sum.": fit.mean_ + 2 * change,
            "`X[0] + X[70]` adds bytes, which wrapped around. Average the scores.": (
                fit.inverse_transform(wrapped)
            ),
        },
        also_right=[(fit.mean_ + change).reshape(112, 92)],
    )


@exercise(hint="Copy `rebuild` and `share_kept`, with your new fit in the place of `club`.")
def exercise_2() -> Expected:
    earlier, later = X[np.arange(400) % 10 < 8], X[np.arange(400) % 10 >= 8]

    def kept(fit: PCAFit, mean: np.ndarray) -> float:
        errors = later - fit.inverse_transform(fit.transform(later))
        return 1 - (errors**2).sum() / ((later - mean) ** 2).sum()

    fit, club, everyone = (fit_pca(rows, 150) for rows in (earlier, X[:300], X))
    share = kept(fit, fit.mean_)
    return Expected(
        share,
        f"It keeps {share:.0%}. Even for known people, new photographs are much harder.",
        {
            "That is the share lost. Subtract it from 1.": 1 - share,
            "That is the share for the fitted photographs. Rebuild `later`.": (
                fit.explained_variance_ratio_.sum()
            ),
            "You compared with the test set's own mean. Use the fit's.": (
                kept(fit, later.mean(axis=0))
            ),
            "`share_kept` uses `club`. Use a fit of `earlier`.": kept(club, club.mean_),
            "`fit` has seen these photographs. Fit `earlier`.": kept(everyone, everyone.mean_),
        },
        also_right=[100 * share],
    )


@exercise(hint="Each photograph saves `d - 4 * k` bytes. Together they must cover the fixed cost.")
def exercise_3() -> Expected:
    d, k = X.shape[1], 150
    count = 4 * (k * d + d) // (d - 4 * k) + 1
    return Expected(
        count,
        "That is more photographs than the collection has.",
        {
            "At that count the pixels are still smaller. Round up.": count - 1,
            "Round up to a whole photograph.": 4 * (k * d + d) / (d - 4 * k),
            "That counts numbers. A `float32` takes 4 bytes.": (k * d + d) // (d - k) + 1,
            "The mean face must be stored too.": 4 * k * d // (d - 4 * k) + 1,
            "Each photograph's scores take space too.": 4 * (k + 1) + 1,
        },
    )
