"""fit_pca against published figures, scikit-learn, and input that other tools get wrong."""

import tracemalloc
from fractions import Fraction
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris, load_wine
from sklearn.decomposition import PCA
from threadpoolctl import threadpool_limits

from helpers.datasets import load_faces, load_mnist
from helpers.pca import align_signs, fit_pca

IRIS = load_iris().data
IRIS_FRAME = load_iris(as_frame=True).data
IRIS_VARIANCES = [4.22824171, 0.24267075, 0.0782095, 0.02383509]
IRIS_STANDARDIZED = [2.91849782, 0.91403047, 0.14675688, 0.02071484]
R_ROTATION = [
    [0.5210659, -0.37741762, 0.7195664, 0.2612863],
    [-0.2693474, -0.92329566, -0.2443818, -0.1235096],
    [0.5804131, -0.02449161, -0.1421264, -0.8014492],
    [0.5648565, -0.06694199, -0.6342727, 0.5235971],
]
R_SCORES = [
    [-2.257141, -0.4784238, 0.12727962, 0.02408751],
    [-2.074013, 0.6718827, 0.23382552, 0.10266284],
    [-2.356335, 0.3407664, -0.04405390, 0.02828231],
    [-2.291707, 0.5953999, -0.09098530, -0.06573534],
    [-2.381863, -0.6446757, -0.01568565, -0.03580287],
]
SHAPES = {"table": (200, 12), "wide": (30, 500), "square": (60, 60), "large": (20_000, 120)}


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


def svd_variances(X):
    X = np.array(X, dtype=float)
    X -= X[0].copy()
    return np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2 / (len(X) - 1)


def assert_orthonormal(components):
    assert_allclose(components @ components.T, np.eye(len(components)), atol=1e-9)


def peak_megabytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


@pytest.fixture(scope="module")
def digits():
    return load_mnist()[0].reshape(-1, 784)


def test_iris_matches_r():
    fit = fit_pca(IRIS, standardize=True)
    signs = np.array([1, -1, 1, -1])
    assert_allclose(fit.explained_variance_, IRIS_STANDARDIZED, atol=1e-8)
    assert_allclose(fit.components_.T * signs, R_ROTATION, atol=1e-7)
    assert_allclose(fit.transform(IRIS[:5]) * signs, R_SCORES, atol=1e-6)
    assert_allclose(fit.summary()["PC2"], [0.9560494, 0.2285076, 0.9581321], atol=1e-7)


@pytest.mark.parametrize(
    "split, deviations, cumulative, counts",
    [
        ("train", [576.82291, 493.23822, 459.8993, 429.85624], 0.28359, [11, 26, 44, 87, 154, 331]),
        ("t10k", [587.63781, 509.20428, 459.38799, 431.82659], 0.29158, [11, 25, 42, 84, 149, 323]),
    ],
)
def test_mnist_matches_r(split, deviations, cumulative, counts):
    X = load_mnist(split)[0].reshape(-1, 784)
    summary = fit_pca(X, 4).summary()
    assert_allclose(summary.iloc[0], deviations, atol=1e-5)
    assert summary.iloc[2, 3] == pytest.approx(cumulative, abs=1e-5)
    shares = [0.5, 0.7, 0.8, 0.9, 0.95, 0.99]
    assert [fit_pca(X, share).n_components_ for share in shares] == counts


@pytest.mark.parametrize("threads", [1, 2, 3])
def test_mnist_has_712_components_in_little_memory(digits, threads):
    with threadpool_limits(threads):
        assert peak_megabytes(lambda: fit_pca(digits)) < 40
        fit = fit_pca(digits)
    assert fit.n_components_ == 712
    assert_allclose(fit.explained_variance_[0], 576.82291**2)
    assert_orthonormal(fit.components_)


def test_standardized_mnist_is_the_same_from_bytes_and_floats(digits):
    fit = fit_pca(digits, standardize=True)
    floats = fit_pca(digits.astype(np.float32), standardize=True)
    shares = [0.05647, 0.04078, 0.03739, 0.02885]
    assert_allclose(fit.explained_variance_ratio_[:4], shares, atol=1e-5)
    assert_allclose(fit.explained_variance_, floats.explained_variance_, rtol=1e-9)


def test_a_memory_map_is_not_copied(digits, tmp_path):
    np.save(tmp_path / "digits.npy", np.tile(digits, (2, 1)))
    assert peak_megabytes(lambda: fit_pca(np.load(tmp_path / "digits.npy", mmap_mode="r"))) < 40


def test_faces_are_exact_and_repeatable():
    X = load_faces()[0].reshape(400, -1)
    fit, full = fit_pca(X, 150), PCA(150, svd_solver="full").fit(X)
    deviations = [1680.453865, 1438.659608, 1047.409806, 945.872392]
    assert_allclose(fit.explained_variance_[:4] ** 0.5, deviations)
    assert fit.explained_variance_ratio_.sum() == pytest.approx(0.92920, abs=1e-5)
    assert_allclose(fit.components_, full.components_, atol=1e-9)
    assert_array_equal(fit.components_, fit_pca(X, 150).components_)


def test_wine_matches_scikit_learn():
    X = load_wine().data
    ours, theirs = fit_pca(X, 5), PCA(5, svd_solver="full").fit(X)
    for name in ["components_", "explained_variance_", "explained_variance_ratio_", "mean_"]:
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-9)
    scores = theirs.transform(X)
    assert_allclose(ours.transform(X), scores, atol=1e-8)
    assert_allclose(ours.inverse_transform(scores), theirs.inverse_transform(scores))


@pytest.mark.parametrize("X", [IRIS + 1e9, (IRIS + 1000).astype(np.float32)])
def test_an_offset_changes_nothing(X):
    assert_allclose(fit_pca(X).explained_variance_, IRIS_VARIANCES, rtol=2e-4)


@pytest.mark.parametrize("unit", [1e4, 1e6, 1e9, 1e15, 1e30])
@pytest.mark.parametrize("place", [0, 2, 4])
def test_a_huge_column_does_not_hide_the_others(unit, place):
    column = noise(150)
    left_over = IRIS - np.outer(column, np.polyfit(column, IRIS, 1)[0])
    fit = fit_pca(np.insert(IRIS, place, column * unit, axis=1))
    assert_allclose(fit.explained_variance_[1:], svd_variances(left_over), rtol=1e-6)


@pytest.mark.parametrize("n, d", [(300, 100), (30_000, 100), (20_000, 120), (40, 90)])
def test_small_variances_are_right_in_mixed_units(n, d):
    """The variances multiply to the determinant, which is known whatever the units."""
    k = min(n - 1, d)
    base, units = noise(n, k) @ (np.eye(k) + 0.3), np.logspace(0, -9, k)[np.argsort(noise(k))]
    fit = fit_pca(np.hstack([base * units, np.ones((n, d - k))]))
    expected = np.log(svd_variances(base)).sum() + 2 * np.log(units).sum()
    assert np.log(fit.explained_variance_).sum() == pytest.approx(expected, abs=1e-5)
    assert_orthonormal(fit.components_)


def test_nearly_equal_columns_keep_their_difference():
    a, b = noise(2, 500)
    X = np.column_stack([a, a + 1e-8 * b])
    assert_allclose(fit_pca(X).explained_variance_, svd_variances(X), rtol=1e-5)


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("dtype, offset", [("f8", 0), ("f8", 1e9), ("f4", 0), ("f4", 100)])
def test_rounding_makes_no_component(shape, standardize, dtype, offset):
    X = (noise(shape[0], 5) @ noise(5, shape[1]) + offset).astype(dtype)
    assert fit_pca(X, standardize=standardize).n_components_ == 5


def test_a_wide_table_with_a_steep_spectrum_stays_orthonormal():
    X = noise(30, 30) * np.logspace(0, -3.5, 30) @ noise(30, 400)
    fit = fit_pca(X)
    assert_orthonormal(fit.components_)
    assert_allclose(fit.inverse_transform(fit.transform(X)), X, atol=1e-9)


@pytest.mark.parametrize("constant", [np.full(150, 0.1), np.resize([0.3, 0.1 + 0.2], 150)])
def test_a_constant_column_gets_no_weight(constant):
    fit = fit_pca(np.column_stack([IRIS, constant]), standardize=True)
    assert_allclose(fit.explained_variance_, IRIS_STANDARDIZED, atol=1e-8)
    assert_array_equal(fit.components_[:, 4], 0)
    assert fit.scale_[4] == 1


def test_a_repeated_column_adds_no_component():
    X = IRIS[:, [0, 0, 1, 2, 3]]
    assert fit_pca(X).n_components_ == 4
    with pytest.raises(ValueError, match="asked for 5 .* only 4"):
        fit_pca(X, 5)
    with pytest.raises(ValueError, match="asked for 9 .* only 3"):
        fit_pca(X.T, 9)


def test_the_first_of_tied_entries_is_positive():
    assert_allclose(fit_pca([[1, -1], [-1, 1], [2, -2]]).components_, [[0.5**0.5, -(0.5**0.5)]])
    for seed in range(50):
        X = np.random.default_rng(seed).normal(size=(40, 2)) * [1, 1000] + 1e6
        assert (fit_pca(X, standardize=True).components_[:, 0] > 0).all()


def forms_of_input():
    whole = np.random.default_rng(1).integers(0, 256, (3000, 6))
    read_only = whole.astype(float)
    read_only.flags.writeable = False
    return {
        "bytes": whole.astype(np.uint8),
        "extreme bytes": np.where(whole > 2, 0, 255).astype(np.uint8),
        "signed bytes": (whole - 128).astype(np.int8),
        "booleans": whole > 99,
        "wide booleans": whole.T > 99,
        "int64 near its limit": np.iinfo(np.int64).max - whole * 4096,
        "int64 at both limits": (whole - 128) * 2**56,
        "uint64": whole.astype(np.uint64) * np.uint64(2**56),
        "float16": whole.astype(np.float16),
        "coarse float32": (whole / 64 + 1e7).astype(np.float32),
        "big-endian": whole.astype(">i4"),
        "lists": whole.tolist(),
        "fractions": [[Fraction(int(cell), 3) for cell in row] for row in whole[:20]],
        "read-only": read_only,
        "strided": read_only[::-3, ::2],
        "by column": np.asfortranarray(whole),
        "nothing masked": np.ma.masked_array(whole),
        "mixed frame": pd.DataFrame(whole).astype({0: bool, 1: "Int64", 2: "float32"}),
    }


@pytest.mark.parametrize("form", forms_of_input())
def test_any_form_of_input_equals_its_float64_copy(form):
    X = forms_of_input()[form]
    before = np.array(X, dtype=float)
    fit = fit_pca(X)
    assert_allclose(
        fit.explained_variance_, svd_variances(before)[: min(len(before) - 1, 6)], rtol=1e-9
    )
    shifted = before - before[0]  # near 2**63, a float cannot hold the mean closely enough
    assert_allclose(fit.transform(X), fit_pca(shifted).transform(shifted), atol=before.std() * 1e-8)
    assert_array_equal(np.array(X, dtype=float), before)


def test_a_very_wide_table_needs_no_covariance_matrix():
    X = noise(100, 200_000)
    assert peak_megabytes(lambda: fit_pca(X, 3)) < 2 * X.nbytes / 1e6


def spoiled(value):
    frame = IRIS_FRAME.astype(type(value) if isinstance(value, float) else object)
    frame.iloc[[7, 90], 2] = value
    return frame


@pytest.mark.parametrize(
    "X, message",
    [
        (np.full((30, 3), 0.1), "Nothing varies"),
        (np.full((3, 30), 0.1), "Nothing varies"),
        (np.ma.masked_greater(IRIS, 7.8), "masked entries, the first in column 0, row 131"),
        (spoiled(np.nan), r"NaN in column 'petal length \(cm\)', row 7"),
        (spoiled(-np.inf).to_numpy().T, "infinity in column 7, row 2"),
        (spoiled(None), "NaN in column 'petal length .*', row 7"),
        (spoiled(np.nan).astype("Float64"), "NaN in column 'petal length .*', row 7"),
        (spoiled("long"), "'long' in column 'petal length .*', row 7"),
        ([[1, "a"], [2, "b"]], "'a' in column 1, row 0"),
        (pd.DataFrame({"day": pd.date_range("2020", periods=3)}), "column 'day', row 0"),
        (list(np.ma.masked_greater(IRIS, 7.8)), "masked entries"),
        ([[10**400, 1], [2, 3]], "too large"),
        (IRIS * 1j, "not a real number"),
        (IRIS * 1e200, "too large"),
        (IRIS * [1, 1, 1, 1e-200], "too small"),
        (IRIS[:1], "at least 2 rows"),
        (IRIS[:0], "at least 2 rows"),
        (IRIS[:, 0], r"reshape\(-1, 1\)"),
        (np.ones((5, 28, 28)), r"reshape\(len\(X\), -1\)"),
        ([[1, 2], [3]], "differ in length"),
        (np.broadcast_to(np.uint8(0), (10_001, 10_001)), "10,000 .* IncrementalPCA"),
    ],
)
def test_bad_input_is_named(X, message):
    with pytest.raises(ValueError, match=message):
        fit_pca(X)


@pytest.mark.parametrize("wanted", [0, -1, 1.5, 1.0, True, np.True_, "mle", np.nan])
def test_bad_n_components(wanted):
    with pytest.raises(ValueError, match="n_components must be"):
        fit_pca(IRIS, wanted)


def test_transform_matches_columns_by_name():
    fit = fit_pca(IRIS_FRAME, standardize=True)
    assert_allclose(fit.transform(IRIS_FRAME.iloc[:, ::-1]), fit.transform(IRIS))
    with pytest.raises(ValueError, match="lacks .*petal width"):
        fit.transform(IRIS_FRAME.iloc[:, :3])


def test_transforms_refuse_bad_input():
    fit = fit_pca(IRIS, 2)
    with pytest.raises(ValueError, match="3 columns, but the fit had 4"):
        fit.transform(IRIS[:, :3])
    with pytest.raises(ValueError, match="NaN in column 'petal length .*', row 7"):
        fit.transform(spoiled(np.nan))
    with pytest.raises(ValueError, match="4 columns, but the fit has 2 components"):
        fit.inverse_transform(IRIS)


def test_align_signs():
    reference = fit_pca(IRIS).components_
    flipped = reference * [[1], [-1], [-1], [1]]
    assert_array_equal(align_signs(flipped, reference), reference)
    assert_array_equal(flipped[1], -reference[1])
    assert_array_equal(align_signs([0, -1], [1, 0]), [0, -1])
    with pytest.raises(ValueError, match="one in each row"):
        align_signs(flipped[:2], reference)


@pytest.mark.parametrize("shape", [(1100, 1000), (1000, 1100)])
def test_a_few_components_of_a_large_table_are_the_first_of_all(shape):
    X = noise(*shape)
    assert_allclose(fit_pca(X, 7).components_, fit_pca(X).components_[:7], atol=1e-9)


def test_each_column_is_judged_by_its_own_values():
    coarse = np.column_stack([noise(150) * 1e5, 1e7 + np.arange(150) % 7]).astype(np.float32)
    assert fit_pca(coarse, standardize=True).n_components_ == 2
    with pytest.raises(ValueError, match="Nothing varies"):
        fit_pca([[0.3, 1], [0.1 + 0.2, 1], [0.3, 1]], standardize=True)


def test_float32_rounding_is_recognized_in_any_container():
    X = np.column_stack([IRIS, IRIS.sum(axis=1)]).astype(np.float32)
    assert fit_pca(X.astype(">f4")).n_components_ == 4
    assert fit_pca(pd.DataFrame(X).assign(count=np.arange(150))).n_components_ == 5


def test_equal_variances_in_a_large_table():
    fit = fit_pca(np.eye(1000), 5)
    assert_allclose(fit.explained_variance_, np.full(5, 1 / 999))
    assert_orthonormal(fit.components_)


def test_the_slower_svd_takes_over_when_the_quick_one_gives_up(monkeypatch):
    X = np.tile(IRIS.T, (2, 1))
    expected = svd_variances(X)[:3]
    quick = Mock(side_effect=np.linalg.LinAlgError)
    monkeypatch.setattr(np.linalg, "svd", quick)
    assert_allclose(fit_pca(X).explained_variance_, expected)
    assert quick.called


def with_spectrum(n, d, spreads):
    """A centred table whose components have exactly these standard deviations."""
    random = np.random.default_rng(1)
    rows = random.normal(size=(n, len(spreads)))
    U = np.linalg.qr(rows - rows.mean(axis=0)).Q
    V = np.linalg.qr(random.normal(size=(d, len(spreads)))).Q
    return (U * spreads * np.sqrt(n - 1)) @ V.T


REST = np.linspace(1, 0.1, 560)
HARD_FOR_LANCZOS = {
    "twelve tied": lambda: with_spectrum(900, 600, [*[1.02] * 12, *REST]),
    "twelve tied, wide": lambda: with_spectrum(600, 900, [*[3] * 12, *REST]),
    "one pair tied": lambda: with_spectrum(900, 600, [*np.linspace(1.1, 1.01, 10), 1.02, *REST]),
    "one-hot": lambda: np.repeat(np.eye(600), 1 + np.arange(600) % 7, axis=0),
    "tied below the cut": lambda: with_spectrum(900, 600, [*range(12, 2, -1), *[1] * 590]),
    "no more than asked for": lambda: with_spectrum(900, 600, np.arange(10, 0, -1)),
    "tiny units": lambda: noise(900, 600) * 1e-20,
    "far from zero": lambda: noise(900, 600) + 1e9,
    "steep": lambda: with_spectrum(600, 900, np.logspace(0, -9, 12)),
    "mostly constant": lambda: np.hstack([noise(900, 12), np.ones((900, 600))]),
    "tall": lambda: noise(2500, 600),
    "no matrix formed": lambda: with_spectrum(2800, 2800, np.logspace(0, -2, 40)),
}


@pytest.mark.parametrize("name", HARD_FOR_LANCZOS)
def test_a_few_components_are_exact_and_repeatable(name):
    X = HARD_FOR_LANCZOS[name]()
    fit, expected = fit_pca(X, 10), svd_variances(X)[:10]
    assert_allclose(fit.explained_variance_, expected, rtol=1e-6, atol=0)
    assert_allclose(fit.explained_variance_, expected, rtol=0, atol=1e-9 * expected[0])
    assert_allclose(fit.transform(X).var(axis=0, ddof=1), expected, rtol=1e-6)
    assert_orthonormal(fit.components_)
    assert_array_equal(fit.components_, fit_pca(X, 10).components_)


def test_a_few_components_need_no_dense_solver(monkeypatch):
    monkeypatch.setattr(np.linalg, "eigh", Mock(side_effect=AssertionError))
    X = noise(900, 600)
    assert_allclose(fit_pca(X, 10).explained_variance_, svd_variances(X)[:10])


SMALL = np.array([[0, 1], [100, 3], [200, 2], [300, 7]])
NANOSECONDS = SMALL + [1_700_000_000_000_000_000, 0]


@pytest.mark.parametrize(
    "X",
    [
        NANOSECONDS,
        NANOSECONDS - [3_400_000_000_000_000_000, 0],
        SMALL.astype(np.uint64) + np.array([2**64 - 400, 0], np.uint64),
        [[int(time), float(size)] for time, size in NANOSECONDS],
        [[int(time) + 10**30, int(size)] for time, size in SMALL],
        pd.DataFrame(NANOSECONDS).astype({1: float}),
        pd.DataFrame(NANOSECONDS).astype({0: "Int64"}),
    ],
)
def test_huge_whole_numbers_lose_no_digit(X):
    fit = fit_pca(X)
    assert_allclose(fit.explained_variance_, [16671.5, 2.10], rtol=2e-3)
    assert_allclose(fit.explained_variance_, svd_variances(SMALL))
    assert_allclose(fit.transform(X), fit_pca(SMALL).transform(SMALL))
    assert_allclose(fit.mean_, np.array(X, dtype=float).mean(axis=0))


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, bool])
def test_bytes_that_are_nearly_always_zero_still_count(dtype):
    random = np.random.default_rng(0)
    inked = random.random((5000, 40)) < np.logspace(0, -3.5, 40)
    X = (random.integers(0, 256, inked.shape) * inked).astype(dtype)
    variances = fit_pca(X).explained_variance_
    assert_allclose(variances, svd_variances(X)[: len(variances)], rtol=1e-7)
    assert len(variances) == np.count_nonzero(X.std(axis=0))
