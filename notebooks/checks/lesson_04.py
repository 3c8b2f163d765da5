"""Checks for 04 MNIST components."""

from functools import cache

import numpy as np

from helpers.datasets import load_mnist
from helpers.exercises import Cases, Expected, exercise
from helpers.pca import PCAFit, fit_pca


@cache
def digits(split: str) -> tuple[np.ndarray, np.ndarray]:
    images, labels = load_mnist(split)
    return images.reshape(-1, 784), labels


@cache
def training_fit() -> PCAFit:
    return fit_pca(digits("train")[0])


def one_digit() -> Cases:
    return {
        "the ones of the training set": (*digits("train"), 1),
        "the sevens of the test set": (*digits("t10k"), 7),
    }


@exercise(
    "`images[labels == digit]` picks the rows. Look at `explained_variance_ratio_`.", one_digit
)
def exercise_1(images: np.ndarray, labels: np.ndarray, digit: int) -> Expected:
    fit = fit_pca(images[labels == digit])
    shares = fit.explained_variance_ratio_
    return Expected(
        shares[0],
        f"One component holds {shares[0]:.0%}. It is the slant of the stroke.",
        {
            "That is the variance. Give its share of the total.": fit.explained_variance_[0],
            "That is the share for all ten digits. Fit one digit alone.": (
                training_fit().explained_variance_ratio_[0]
            ),
            "That is PC2's share. Python counts from 0.": shares[1],
            "That is the sum of all the shares. Take the first.": 1.0,
            "You standardized. Pixels share one unit, so only centre them.": (
                fit_pca(images[labels == digit], 1, standardize=True).explained_variance_ratio_
            ),
        },
        also_right=[100 * shares[0]],
    )


def one_image() -> Cases:
    train = digits("train")[0]
    return {
        "`train[7]` with k = 40": (train[7], training_fit(), 40),
        "another image with k = 5": (train[0], training_fit(), 5),
    }


@exercise("Centre it, project it on `fit.components_[:k]`, and then go back again.", one_image)
def exercise_2(image: np.ndarray, fit: PCAFit, k: int) -> Expected:
    first = fit.components_[:k]
    projection = first.T @ first
    change = (image - fit.mean_) @ projection
    return Expected(
        fit.mean_ + change,
        "To see it, pass the rebuilt row to `pictures.digits` in a new cell.",
        {
            "That is its difference from the mean digit. Add the mean back.": change,
            "The subtraction is backwards. Take the mean from the image.": fit.mean_ - change,
            "The image was not centred before you took its scores.": fit.mean_ + image @ projection,
            "The mean is missing twice: subtract it first, and add it back last.": (
                image @ projection
            ),
            "`rebuild` uses the test images. Compute this image's own scores.": (
                fit.mean_ + (digits("t10k")[0][7] - fit.mean_) @ projection
            ),
            "These are the scores. Multiply them by the components.": (image - fit.mean_) @ first.T,
            "That is the original. Keep only the first k components.": image.astype(float),
            "That is one component. Take the first k, with `[:k]`.": (
                fit.mean_ + (image - fit.mean_) @ fit.components_[k] * fit.components_[k]
            ),
        },
        also_right=[(fit.mean_ + change).reshape(28, 28)],
    )


def many_images() -> Cases:
    test = digits("t10k")[0]
    return {
        "the test set with k = 40": (test, training_fit(), 40),
        "some of its images with k = 5": (test[:300], training_fit(), 5),
    }


@exercise(
    "Rebuild all rows with one `@`. Sum squared errors with `axis=1`, then take `max`.", many_images
)
def exercise_3(images: np.ndarray, fit: PCAFit, k: int) -> Expected:
    fit = fit.first(k)
    errors = images - fit.inverse_transform(fit.transform(images))
    squares = errors**2
    sums = squares.sum(axis=1)
    uncentred = images - fit.mean_ - images @ fit.components_.T @ fit.components_
    return Expected(
        sums.max(),
        f"It is row {sums.argmax()}. Pass that row to `pictures.digits`, and see why.",
        {
            "That image is rebuilt best. Look for the largest error.": sums.min(),
            "That is its row. Give the sum of its squared errors.": sums.argmax(),
            "That is for a pixel, not an image. Sum with `axis=1`.": squares.sum(axis=0).max(),
            "That is the sum for all the images. Sum with `axis=1`, then take `max`.": sums.sum(),
            "That is the error of a single pixel. Sum each image's first.": squares.max(),
            "That is the mean over the pixels. Take their sum.": sums.max() / 784,
            "The errors are not squared, so they cancel.": errors.sum(axis=1).max(),
            "These are absolute errors. Square them.": np.abs(errors).sum(axis=1).max(),
            "You squared after the sum. Square first.": np.max(errors.sum(axis=1) ** 2),
            "The rebuilt images lack the mean. Add the mean back.": ((errors + fit.mean_) ** 2)
            .sum(axis=1)
            .max(),
            "The images were not centred before you took their scores.": (uncentred**2)
            .sum(axis=1)
            .max(),
        },
    )
