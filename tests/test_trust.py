"""Logs, filled gaps, and the tests of what can be trusted in a fit."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine

from helpers import DATA
from helpers.diagnostics import bootstrap, shuffle_test, unusual_rows
from helpers.gaps import choose_k, fill_gaps
from helpers.pca import fit_pca
from helpers.tables import advice_on_logs, read_table, select_measurements, take_logs

WINE = load_wine().data


def selected(values, **settings):
    return select_measurements(pd.DataFrame(values).add_prefix("m"), **settings)


def with_gaps(values, part, seed=0):
    return np.where(np.random.default_rng(seed).random(values.shape) < part, np.nan, values)


def noise(n, d, seed=0):
    return np.random.default_rng(seed).normal(size=(n, d))


def test_skew_is_pointed_out_and_logs_mend_it():
    animals = select_measurements(read_table(DATA / "animals.csv"))
    assert "'body', 'brain'" in advice_on_logs(animals)[0]
    logged = take_logs(animals, logs="all")
    assert_allclose(logged.data.corr().iloc[0, 1], 0.779, atol=5e-4)
    assert advice_on_logs(logged) == advice_on_logs(selected(WINE[:, :4])) == []
    assert animals.data["body"].max() == 87_000


def test_a_constant_sum_is_pointed_out_and_log_ratios_ignore_the_total():
    amounts = np.exp(noise(50, 4) / 3)
    shares = selected(100 * amounts / amounts.sum(axis=1, keepdims=True))
    assert "adds up to about 100" in advice_on_logs(shares)[-1]
    assert_allclose(
        take_logs(shares, ratios="all").data, take_logs(selected(amounts), ratios="all").data
    )


def test_log_ratios_get_no_verdict_from_shuffles():
    ratios = take_logs(selected(np.exp(noise(80, 5))), ratios="all")
    assert shuffle_test(ratios, False).limits is None


def test_zeros_and_negative_values_have_no_logs():
    counts = selected(np.random.default_rng(0).poisson(2, (30, 3)))
    with pytest.raises(ValueError, match="0 has no logarithm.*add=1"):
        take_logs(counts, logs="all")
    assert_allclose(take_logs(counts, logs="all", add=1).data, np.log1p(counts.data))
    with pytest.raises(ValueError, match="not negative"):
        take_logs(selected(noise(30, 3)), logs=["m1"])


def test_gaps_are_filled_after_the_logs():
    gappy = with_gaps(WINE, 0.1)
    logged = take_logs(selected(gappy, remedy="fill"), logs="all")
    assert_allclose(logged.data, fill_gaps(np.log(gappy), logged.filled_with))
    assert sum("filled in" in note for note in logged.notes) == 1


def test_filling_beats_the_means_and_keeps_what_was_measured():
    gappy = with_gaps(WINE, 0.1)
    gaps, k = np.isnan(gappy), choose_k(gappy)
    filled = fill_gaps(gappy, k)
    assert_array_equal(filled[~gaps], WINE[~gaps])
    assert np.sqrt(np.mean(((filled - WINE) / WINE.std(axis=0))[gaps] ** 2)) < 0.83
    assert choose_k(with_gaps(noise(200, 10), 0.1)) == 0


def test_filled_gaps_do_not_pass_for_evidence():
    """Noise that was filled from two components seems to have them, unless shuffles are too."""
    gappy = with_gaps(noise(100, 10), 0.3)
    gappy = gappy[np.isnan(gappy).mean(axis=1) <= 0.5]
    selection = selected(gappy, remedy="fill")
    selection.data[:], selection.filled_with = fill_gaps(gappy, 2), 2
    assert shuffle_test(selection, True).summary.endswith("filled anew in each: 0.")
    selection.filled = None
    assert not shuffle_test(selection, True).summary.endswith(": 0.")


def test_a_large_table_gets_fewer_rounds_and_says_so():
    selection = selected(noise(70, 4000) + noise(70, 1, seed=1))
    assert shuffle_test(selection, True).summary.endswith("largest of 19 column shuffles: 1.")


def test_two_tied_components_are_judged_by_their_plane():
    X = np.linalg.qr(noise(300, 5)).Q * [10, 9.9, 3, 1, 0.3]
    for k in [1, 2]:
        verdicts = bootstrap(selected(X), fit_pca(X), k, False).turns["verdict"]
        assert (verdicts["PC1"], verdicts["plane of PC1 and PC2"]) == ("unsteady", "steady")


def test_both_kinds_of_unusual_row_are_named():
    X = noise(100, 1) * [3, 3, 3, 3] + noise(100, 4, seed=1)
    assert unusual_rows(selected(X), fit_pca(X, 1)) == []
    X[7], X[9] = 25, [6, -6, 6, -6]
    owner, within, off = unusual_rows(selected(X), fit_pca(X, 1))
    assert owner.startswith("'row 7' alone gives")
    assert (within[-8:], off[-8:]) == ("'row 7'.", "'row 9'.")
