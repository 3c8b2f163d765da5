"""Checks for 16 Write your own."""

import numpy as np
from sklearn.datasets import load_iris, load_wine

from helpers.datasets import load_faces, load_mnist
from helpers.exercises import Cases, Expected, exercise
from helpers.pca import fit_pca

IRIS, WINE = load_iris().data, load_wine().data
BYTES = load_mnist("t10k")[0].reshape(-1, 784)[:300, 400:410]
WITH_CONSTANT = np.column_stack([IRIS, np.full(150, 0.1)])
WIDE = load_faces()[0].reshape(400, -1)[:120:10, 4000:6000]
SMALL = 16e6  # bytes: half of the covariance matrix of WIDE


def centred(X: np.ndarray) -> np.ndarray:
    return X - X.mean(axis=0, dtype=float)


def any_numbers() -> Cases:
    far = (IRIS + 1000).astype(np.float32)
    return {"iris": (IRIS,), "a table of bytes": (BYTES,), "float32 far from zero": (far,)}


@exercise(
    "Convert to float, and subtract `X.mean(axis=0)` without `-=`.", any_numbers, keeps_inputs=True
)
def exercise_1(X: np.ndarray) -> Expected:
    return Expected(
        centred(X),
        "It copes with bytes and with float32, and leaves the table as it was.",
        {
            "That is one mean for the whole table. Use `axis=0`.": X - X.mean(),
            "These are the means of the rows. Use `axis=0`.": X - X.mean(axis=1, keepdims=True),
            "Nothing has been subtracted.": X,
            "These are the means. Subtract them from the table.": X.mean(axis=0),
            "The mean has lost digits in this type. Convert to `float` first.": X - X.mean(axis=0),
        },
    )


def axes(X: np.ndarray, k: int | None, lesson: str) -> list[Expected]:
    fit, n = fit_pca(X, k), len(X)
    variances, components = fit.explained_variance_, fit.components_
    about_variances = {
        "Put the largest first.": variances[::-1],
        "You divided by n. Divide by n − 1.": variances * (n - 1) / n,
        "These are sums of squares. Divide by n − 1.": variances * (n - 1),
        "You divided by the number of columns less 1. Use the rows.": variances
        * (n - 1)
        / (X.shape[1] - 1),
        "These are the components. Return the variances first.": components,
    }
    about_components = {
        "They must be reversed along with the variances.": components[::-1],
        "Each has the right direction. Now divide it by its length.": (
            components * np.sqrt(variances * (n - 1))[:, None]
        ),
    }
    if k is None:
        vectors = np.linalg.eigh(np.cov(X.T)).eigenvectors
        about_components["`eigh` returns columns. Use `.T`, and then reverse."] = vectors[::-1]
        about_components["`eigh` returns columns, smallest first. Use `.T[::-1]`."] = vectors
        about_components["They are in columns. Use `.T`."] = vectors[:, ::-1]
    return [
        Expected(variances, lesson, about_variances, name="variances"),
        Expected(components, lesson, about_components, either_sign="rows", name="components"),
    ]


def tall_tables() -> Cases:
    return {"iris": (centred(IRIS),), "some columns of the wines": (centred(WINE[:, :3]),)}


@exercise(
    "`eigh` returns columns, smallest first. Return `values, vectors`.",
    tall_tables,
    keeps_inputs=True,
)
def exercise_2(centred: np.ndarray) -> list[Expected]:
    return axes(centred, None, "That is the heart of PCA. The rest is care.")


def unsigned() -> Cases:
    return {
        "iris's components": (fit_pca(IRIS).components_ * [[1], [-1], [-1], [1]],),
        "three of the wine's": (-fit_pca(WINE, 3, standardize=True).components_,),
    }


@exercise(
    "`np.abs(components).argmax(axis=1)` finds the place in each row.", unsigned, keeps_inputs=True
)
def exercise_3(components: np.ndarray) -> Expected:
    largest = components[np.arange(len(components)), np.abs(components).argmax(axis=1)]
    signs = np.sign(largest)
    mistakes = {
        "Nothing has changed. Find the weight by its size, but use its own sign.": components,
        "`abs` changes the direction. A flip negates the whole row.": np.abs(components),
        "You multiplied by the largest weight. Use only its sign.": components * largest[:, None],
    }
    if len(signs) == components.shape[1]:
        mistakes["You flipped columns. Make the signs a column, with `[:, None]`."] = (
            components * signs
        )
    return Expected(
        components * signs[:, None], "Now every computer gives the same signs.", mistakes
    )


def new_rows() -> Cases:
    fit, bytes_fit = fit_pca(IRIS[:100], 2), fit_pca(BYTES, 3)
    return {
        "new flowers": (IRIS[100:], fit.mean_, fit.components_),
        "a table of bytes": (BYTES[:7], bytes_fit.mean_, bytes_fit.components_),
    }


@exercise("Subtract the mean, and multiply by `components.T`.", new_rows, keeps_inputs=True)
def exercise_4(X: np.ndarray, mean: np.ndarray, components: np.ndarray) -> Expected:
    return Expected(
        (X - mean) @ components.T,
        "This is all that `transform` does.",
        {
            "The rows are not centred. Subtract `mean`.": X @ components.T,
            "You used the rows' own mean. Use the one that is given.": centred(X) @ components.T,
        },
    )


def some_scores() -> Cases:
    return {name: ((X - mean) @ V.T, mean, V) for name, (X, mean, V) in new_rows().items()}


@exercise(
    "Multiply the scores by the components, and add the mean.", some_scores, keeps_inputs=True
)
def exercise_5(scores: np.ndarray, mean: np.ndarray, components: np.ndarray) -> Expected:
    change = scores @ components
    return Expected(
        mean + change,
        "And this is `inverse_transform`.",
        {
            "The mean is missing. Add it back.": change,
            "Add the mean, do not subtract it.": change - mean,
        },
    )


def to_scale() -> Cases:
    blank = np.column_stack([BYTES, np.zeros(len(BYTES), np.uint8)])
    return {
        "iris": (IRIS,),
        "bytes with a blank column": (blank,),
        "a column of 0.1": (WITH_CONSTANT,),
    }


@exercise(
    "Use `np.where`, and compare each column's minimum with its maximum.",
    to_scale,
    keeps_inputs=True,
)
def exercise_6(X: np.ndarray) -> Expected:
    is_constant, spread = np.ptp(X, axis=0) == 0, X.std(axis=0, ddof=1)
    scales = np.where(is_constant, 1, spread)
    return Expected(
        scales,
        "A constant column is now centred to nothing, and stays so.",
        {
            "You divided by n. Use `ddof=1`.": np.where(is_constant, 1, X.std(axis=0)),
            "These are the variances. Take their square roots.": scales**2,
            "That is the standardized table. Return only the divisors.": centred(X) / scales,
            "A constant column needs a 1. Compare its minimum with its maximum.": spread,
        },
    )


def scores_and_variances() -> Cases:
    fit, wine_fit = fit_pca(IRIS), fit_pca(WINE, 3)
    return {
        "iris": (fit.transform(IRIS), fit.explained_variance_),
        "five of the wines": (wine_fit.transform(WINE[:5]), wine_fit.explained_variance_),
    }


@exercise(
    "A standard deviation is the square root of a variance.",
    scores_and_variances,
    keeps_inputs=True,
)
def exercise_7(scores: np.ndarray, variances: np.ndarray) -> Expected:
    return Expected(
        scores / variances**0.5,
        "scikit-learn does this for `PCA(whiten=True)`.",
        {
            "You divided by the variances. Use their square roots.": scores / variances,
            "You multiplied. Divide.": scores * variances**0.5,
            "You measured the spread of these scores. Use the `variances` that are given.": (
                scores / scores.std(axis=0)
            ),
        },
    )


def wide_tables() -> Cases:
    return {"twelve strips of faces": (centred(WIDE), 3), "five wines": (centred(WINE[:5]), 2)}


@exercise(
    "`recipe @ centred` is one mixture. Divide each by its length.",
    wide_tables,
    keeps_inputs=True,
    most_bytes=SMALL,
)
def exercise_8(centred: np.ndarray, k: int) -> list[Expected]:
    return axes(centred, k, "The same answer, from a matrix of twelve rows.")


def troubles() -> Cases:
    return {
        "iris": (IRIS, 2, False),
        "the standardized wines": (WINE, 3, True),
        "a table of bytes": (BYTES, 3, False),
        "iris with 1e9 added": (IRIS + 1e9, 3, False),
        "a constant column, standardized": (WITH_CONSTANT, 3, True),
        "more columns than rows": (WIDE, 4, False),
    }


@exercise(
    "Centre, divide by the scales, choose a route, keep k, and fix signs.",
    troubles,
    keeps_inputs=True,
    most_bytes=SMALL,
)
def exercise_9(X: np.ndarray, k: int, standardize: bool) -> list[Expected]:
    fit, whole = fit_pca(X, k, standardize=standardize), fit_pca(X, standardize=standardize)
    other = fit_pca(X, k, standardize=not standardize)
    lesson = "It survives bytes, an offset, a constant column and a wide table."
    return [
        Expected(
            fit.mean_, lesson, {"Take it from `X` before you centre.": 0 * fit.mean_}, name="mean"
        ),
        Expected(
            fit.scale_,
            lesson,
            {
                "They must follow `standardize`.": other.scale_,
                "Give a 1 for each column, with `np.ones`.": 1.0,
            },
            name="scales",
        ),
        Expected(
            fit.explained_variance_,
            lesson,
            {
                "Keep only the first k.": whole.explained_variance_,
                "Divide the table by the scales first.": other.explained_variance_,
            },
            name="variances",
        ),
        Expected(
            fit.components_,
            lesson,
            {"Keep only the first k.": whole.components_},
            name="components",
        ),
    ]


def photographs() -> Cases:
    faces = load_faces()[0].reshape(400, -1)
    return {"some faces": (faces[::10, 4000:5000], 5), "iris": (IRIS, 2)}


@exercise("Chain `my_pca`, `scores_of` and `rebuild`.", photographs, keeps_inputs=True)
def exercise_10(table: np.ndarray, k: int) -> Expected:
    fit = fit_pca(table, k)
    scores = fit.transform(table)
    return Expected(
        fit.inverse_transform(scores[:1])[0],
        "Every step from the pixels to this face is your own code.",
        {
            "That is the row itself. Rebuild it from k components.": table[0].astype(float),
            "These are its scores. Rebuild the row from them.": scores[0],
            "These are all the rows. Return only the first.": fit.inverse_transform(scores),
        },
    )
