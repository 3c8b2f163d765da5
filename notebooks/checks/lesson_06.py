"""Checks for 06 Standardization."""

import numpy as np
import pandas as pd
from sklearn.datasets import load_digits, load_iris, load_wine

from helpers.exercises import Cases, Expected, exercise
from helpers.pca import fit_pca

WINE = load_wine(as_frame=True).data


def two_units() -> Cases:
    return {"the wines": (WINE,), "the first fifty wines": (WINE[:50],)}


@exercise("`table.assign(alcohol=...)` makes a changed copy. Do not standardize.", two_units)
def exercise_1(table: pd.DataFrame) -> Expected:
    changed = table.assign(alcohol=table["alcohol"] * 10_000)
    fit = fit_pca(changed)
    variance = fit.explained_variance_[0]
    before = fit_pca(table).explained_variance_[0] ** 0.5
    return Expected(
        variance**0.5,
        f"The alcohol column alone has {changed['alcohol'].std():,.0f}, so PC1 is now alcohol.",
        {
            "That is the variance. The standard deviation is its square root.": variance,
            "You divided by n. Use `ddof=1` for n − 1.": (variance * (1 - 1 / len(table))) ** 0.5,
            "Alcohol has not grown. Multiply it, and fit the copy that `assign` returns.": before,
            "You multiplied every column. Change only alcohol.": before * 10_000,
            "That is the alcohol column's own. Give that of PC1.": changed["alcohol"].std(),
            "That is the spread of the weights. Use `explained_variance_`.": (
                fit.components_[0].std()
            ),
            "That is a share. Use `explained_variance_`.": fit.explained_variance_ratio_[0] ** 0.5,
            "You standardized, which removes the unit. Use the raw numbers.": fit_pca(
                changed, standardize=True
            ).explained_variance_[0]
            ** 0.5,
        },
    )


def small_tables() -> Cases:
    return {"the first ten wines": (WINE.to_numpy()[:10],), "the iris table": (load_iris().data,)}


@exercise("Use `axis=0` for both the mean and the standard deviation, and `ddof=1`.", small_tables)
def exercise_2(table: np.ndarray) -> Expected:
    centred, deviation = table - table.mean(axis=0), table.std(axis=0, ddof=1)
    across = table - table.mean(axis=1, keepdims=True)
    return Expected(
        centred / deviation,
        f"With so few rows, dividing by n would add {(10 / 9) ** 0.5 - 1:.0%} to each.",
        {
            "The standard deviations divide by n. Use `ddof=1`.": centred / table.std(axis=0),
            "You divided by the variances. Use the standard deviations.": centred / deviation**2,
            "The columns are not centred. Subtract their means first.": table / deviation,
            "The columns are centred. Now divide by their standard deviations.": centred,
            "Put brackets round the subtraction, or the division comes first.": (
                table - table.mean(axis=0) / deviation
            ),
            "You used one mean and one spread for all columns. Use `axis=0`.": (
                table - table.mean()
            )
            / table.std(ddof=1),
            "You standardized the rows. Use `axis=0`.": (
                across / table.std(1, ddof=1, keepdims=True)
            ),
        },
    )


def tables_and_shares() -> Cases:
    return {
        "the small digits and 0.9": (load_digits().data, 0.9),
        "the wines and 0.8": (WINE.to_numpy(), 0.8),
    }


@exercise("Call `fit_pca(table, share)`, and again with `standardize=True`.", tables_and_shares)
def exercise_3(table: np.ndarray, share: float) -> Expected:
    raw = fit_pca(table, share).n_components_
    scaled = fit_pca(table, share, standardize=True).n_components_
    return Expected(
        [raw, scaled],
        "Here too, standardizing spreads the variance over more components.",
        {
            "The right counts, in the wrong order. Put the raw one first.": [scaled, raw],
            "Each is one too few: a position counts from 0.": [raw - 1, scaled - 1],
            "Both are raw. Pass `standardize=True` for the second.": [raw, raw],
            "Both are standardized. Leave `standardize` out of the first.": [scaled, scaled],
            "These count all the components. Pass the share to `fit_pca`.": [
                fit_pca(table).n_components_
            ]
            * 2,
            "That is the raw count. Give the standardized one after it.": raw,
        },
    )
