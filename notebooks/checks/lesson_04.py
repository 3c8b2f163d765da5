"""Checks for 04 MNIST components."""

from functools import cache

import numpy as np

from helpers.datasets import load_mnist
from helpers.exercises import Expected, exercise
from helpers.pca import PCAFit, fit_pca


@cache
def training_set() -> tuple[np.ndarray, np.ndarray, PCAFit]:
    images, labels = load_mnist()
    train = images.reshape(-1, 784)
    return train, labels, fit_pca(train, 40)


@exercise(hint="`train[labels == 1]` picks the rows. Look at `explained_variance_ratio_`.")
def exercise_1() -> Expected:
    train, labels, everything = training_set()
    fit = fit_pca(train[labels == 1], 1)
    share = fit.explained_variance_ratio_[0]
    return Expected(
        share,
        f"One component holds {share:.0%}. It is the slant of the stroke.",
        {
            "That is the variance. Give its share of the total.": fit.explained_variance_[0],
            "That is the share for all ten digits. Fit the ones alone.": (
                everything.explained_variance_ratio_[0]
            ),
        },
        also_right=[100 * share],
    )


@exercise(hint="Centre it, project it on `fit.components_[:40]`, and then go back again.")
def exercise_2() -> Expected:
    train, _, fit = training_set()
    projection = fit.components_.T @ fit.components_
    change = (train[7] - fit.mean_) @ projection
    return Expected(
        fit.mean_ + change,
        "Draw it with `pictures.digits(rebuilt_image)`.",
        {
            "That is its difference from the mean digit. Add the mean back.": change,
            "The image was not centred before you took its scores.": (
                fit.mean_ + train[7] @ projection
            ),
            "The mean is missing twice: subtract it first, and add it back last.": (
                train[7] @ projection
            ),
            "`rebuild` uses the test images. Compute the scores of `train[7]`.": (
                fit.mean_ + (load_mnist("t10k")[0][7].ravel() - fit.mean_) @ projection
            ),
            "These are the scores. Multiply them by the components.": fit.transform(train[7:8]),
            "That is the original. Keep only the first 40 components.": train[7].astype(float),
        },
        also_right=[(fit.mean_ + change).reshape(28, 28)],
    )


@exercise(hint="Rebuild all rows with one `@`. Sum squared errors with `axis=1`, then take `max`.")
def exercise_3() -> Expected:
    fit, (images, labels) = training_set()[2], load_mnist("t10k")
    test = images.reshape(-1, 784)
    errors = test - fit.inverse_transform(fit.transform(test))
    sums = (errors**2).sum(axis=1)
    return Expected(
        sums.max(),
        f"It is row {sums.argmax()}, labelled {labels[sums.argmax()]}. Draw it, and see why.",
        {
            "That image is rebuilt best. Look for the largest error.": sums.min(),
            "That is its row. Give the sum of its squared errors.": sums.argmax(),
            "That is for a pixel, not an image. Sum with `axis=1`.": (errors**2).sum(axis=0).max(),
            "The rebuilt images lack the mean. Add the mean back.": (
                ((errors + fit.mean_) ** 2).sum(axis=1).max()
            ),
        },
    )
