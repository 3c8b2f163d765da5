"""Checks for 12 Your own data."""

import pandas as pd

from helpers import DATA
from helpers.exercises import Cases, Expected, exercise
from helpers.pca import fit_pca
from helpers.tables import read_table

PENGUINS = pd.read_csv(DATA / "penguins.csv").dropna(subset="body_mass_g")
BIRDS = PENGUINS.iloc[:, 2:6]


def penguin_tables() -> Cases:
    table = read_table(DATA / "penguins.csv")
    return {
        "the penguins": (table,),
        "the penguins of one island": (table[table["island"] == "Dream"],),
    }


@exercise(
    'Pass `leave_out=["year"]` to `select_measurements`, and fit its `.data`.', penguin_tables
)
def exercise_1(table: pd.DataFrame) -> Expected:
    def shares(table: pd.DataFrame, standardize: bool = True) -> list[float]:
        return fit_pca(table, 2, standardize=standardize).explained_variance_ratio_.tolist()

    table = table.dropna(subset="body_mass_g")
    birds = table[BIRDS.columns]
    kept = sum(shares(birds))
    return Expected(
        kept,
        f"They keep {kept:.0%}, and PC2 is now about the bill.",
        {
            "`year` is still in the table.": sum(shares(birds.join(table["year"]))),
            "The table is not standardized.": sum(shares(birds, standardize=False)),
            "`dropna()` also dropped birds with a gap in `sex`. Use `select_measurements`.": (
                sum(shares(birds[table["sex"].notna()]))
            ),
            "These are the two shares. Add them up.": shares(birds),
            "That is PC1 alone. Add PC2's share.": shares(birds)[0],
            "That is PC2 alone. Add PC1's share.": shares(birds)[1],
            "That adds the variances. Add their shares.": 4 * kept,
        },
        also_right=[100 * kept],
    )


def species() -> Cases:
    return {
        f"the {name} penguins": (BIRDS[PENGUINS["species"] == name],)
        for name in ["Gentoo", "Adelie"]
    }


@exercise("A loading is a weight times the component's standard deviation.", species)
def exercise_2(birds: pd.DataFrame) -> Expected:
    fit, raw, n = fit_pca(birds, standardize=True), fit_pca(birds), len(birds)
    weights, variance = fit.components_[0], fit.explained_variance_[0]
    return Expected(
        weights * variance**0.5,
        "All four have the same sign. The opposite pattern came from mixing the species.",
        {
            "These are weights. Multiply them by PC1's standard deviation.": weights,
            "That is one column on every component. Take PC1 for every column.": (
                fit.components_[:, 0] * fit.explained_variance_**0.5
            ),
            "You multiplied by the variance. Use the standard deviation.": weights * variance,
            "You used PC1's share. Use the square root of its variance.": (
                weights * (variance / 4) ** 0.5
            ),
            "Each weight got another component's spread. Use PC1's for all.": (
                weights * fit.explained_variance_**0.5
            ),
            "`StandardScaler` divides by n, and not by n − 1. Use `standardize=True`.": (
                weights * (variance * n / (n - 1)) ** 0.5
            ),
            "The table is not standardized.": (
                raw.components_[0] * raw.explained_variance_[0] ** 0.5
            ),
            "You took a column of `components_`. A component is a row.": (
                fit.components_[:, 0] * variance**0.5
            ),
        },
        either_sign="rows",
    )


def seasons() -> Cases:
    year = PENGUINS["year"]
    return {
        "the birds of 2009": (BIRDS[year < 2009], BIRDS[year == 2009]),
        "those of 2008": (BIRDS[year < 2008], BIRDS[year == 2008]),
    }


@exercise("Call `fit_pca` on `earlier` only, and that fit's `transform` on `latest`.", seasons)
def exercise_3(earlier: pd.DataFrame, latest: pd.DataFrame) -> Expected:
    fit = fit_pca(earlier, 2, standardize=True)
    scores = fit.transform(latest)
    return Expected(
        scores,
        "These can be drawn in the same plot as the earlier birds.",
        {
            "You gave the new birds a PCA of their own. Use the fit of `earlier`.": (
                fit_pca(latest, 2, standardize=True).transform(latest)
            ),
            "You used the test set's own mean. Use that of `earlier`.": (
                scores - scores.mean(axis=0)
            ),
            "The new birds took part in this fit. Fit `earlier` alone.": (
                fit_pca(pd.concat([earlier, latest]), 2, standardize=True).transform(latest)
            ),
            "The table is not standardized.": fit_pca(earlier, 2).transform(latest),
            "`transform` standardizes for you. Pass it the birds as they were measured.": (
                fit.transform((latest - earlier.mean()) / earlier.std())
            ),
            "These are the scores of `earlier`. Transform `latest`.": fit.transform(earlier),
        },
        either_sign="columns",
        also_right=[scores * (1 - 1 / len(earlier)) ** -0.5],  # from StandardScaler
    )
