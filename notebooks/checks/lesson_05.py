"""Checks for 05 Sign flips."""

from functools import cache

import numpy as np
from sklearn.datasets import load_wine

from helpers.datasets import load_mnist
from helpers.exercises import Cases, Expected, exercise
from helpers.pca import fit_pca


@cache
def components_of(split: str) -> np.ndarray:
    return fit_pca(load_mnist(split)[0].reshape(-1, 784), 20).components_


def two_fits() -> Cases:
    return {
        "`A`": (components_of("train"),),
        "five other components": (-components_of("t10k")[:5],),
    }


@exercise(
    "Find one sign for each row, and multiply the row by it. `keepdims=True` helps.", two_fits
)
def exercise_1(components: np.ndarray) -> Expected:
    sums = components.sum(axis=1, keepdims=True)
    signs = np.sign(sums)
    return Expected(
        components * signs,
        f"The two rules disagree about {(signs < 0).sum()} of the 20, and both are right.",
        {
            "Nothing has changed. Flip the rows whose own sum is negative.": components,
            "You flipped every row. Flip only those whose own sum is negative.": -components,
            "Now every sum is negative. Flip the other rows.": -components * signs,
            "`abs` changes the direction. A flip negates the whole row.": np.abs(components),
            "You flipped columns. A component is a row: use `axis=1`.": (
                components * np.sign(components.sum(axis=0))
            ),
            "You multiplied by the sums. Use only their signs.": components * sums,
            "These are the signs. Now multiply each row by its sign.": signs,
            "True and False count as 1 and 0. You need 1 and −1: use `np.sign`.": (
                components * (sums > 0)
            ),
        },
    )


def two_tables() -> Cases:
    first, last = load_mnist("t10k")[0].reshape(2, 5000, 784)
    wine = load_wine().data
    return {
        "the two halves with k = 6": (first, last, 6),
        "two halves of the wines with k = 3": (wine[::2, :12], wine[1::2, :12], 3),
    }


@exercise("Take the dot product of each pair of rows, and then drop its sign.", two_tables)
def exercise_2(first: np.ndarray, second: np.ndarray, k: int) -> Expected:
    A, B = (fit_pca(table, k).components_ for table in (first, second))
    cosines = (A * B).sum(axis=1)
    return Expected(
        np.abs(cosines),
        f"The weakest pair has {np.abs(cosines).min():.2f}. The next section says why.",
        {
            "These cosines still have their signs. Take the absolute value.": cosines,
            "Take the absolute value after the dot product, not before.": np.abs(A * B).sum(axis=1),
            "That compares every pair. Keep the diagonal.": np.abs(A @ B.T),
            "You summed down the columns. A component is a row: use `axis=1`.": (
                np.abs((A * B).sum(axis=0))
            ),
            "That adds up all the pairs. Sum with `axis=1`.": np.abs(cosines.sum()),
            "You compared a fit with itself. Fit the second table too.": np.ones(k),
        },
    )


def unmatched() -> Cases:
    A, B = components_of("train"), components_of("t10k")
    return {"`A[12:]` and `B`": (A[12:], B), "other components": (B[3:13], -A)}


@exercise("In each row of `ours @ theirs.T`, find the place of the largest |cosine|.", unmatched)
def exercise_3(ours: np.ndarray, theirs: np.ndarray) -> Expected:
    cosines = ours @ theirs.T
    best = np.abs(cosines).argmax(axis=1)
    moved = np.sum(best != np.arange(12, 12 + len(best)))
    return Expected(
        best + 1,
        f"{moved} of the 8 have a partner with another number.",
        {
            "These count from 0. Add 1 to get the names' numbers.": best,
            "A flipped partner has a negative cosine. Use |cosine|.": cosines.argmax(axis=1) + 1,
            "Use |cosine|, and add 1 to get the names' numbers.": cosines.argmax(axis=1),
            "These are the cosines. Give their places, with `argmax`.": np.abs(cosines).max(axis=1),
            "You searched each column. Search each row, with `axis=1`.": np.abs(cosines).argmax(
                axis=0
            )
            + 1,
            "These match worst. Use `argmax`.": np.abs(cosines).argmin(axis=1) + 1,
        },
    )
