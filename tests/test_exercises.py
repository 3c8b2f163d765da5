"""The checker accepts every right answer, names each known mistake, and never raises."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from helpers.exercises import check, exercises_of
from helpers.exercises.comparing import fault_in
from helpers.pca import fit_pca

EXERCISES = {number: task for i in range(17) for number, task in exercises_of(str(i)).items()}
ONE_PART = [number for number in EXERCISES if number not in ("16.2", "16.8", "16.9")]
each_exercise = pytest.mark.parametrize("number", ONE_PART)
IRIS = load_iris().data


def expected_of(number):
    (expected,) = EXERCISES[number].expected()
    return expected


def four_digits(values):
    return np.vectorize(lambda value: float(f"{value:.4g}"))(values)


@each_exercise
def test_right_answers_in_any_form(number):
    expected = expected_of(number)
    right = np.asarray(expected.right)
    forms = [right, right.tolist(), pd.DataFrame(np.atleast_1d(right)), right + 0j]
    forms += [right.astype(np.float32), right.round(4), *expected.also_right]
    if right.dtype.kind == "f" and right.size < 20_000:
        forms.append(four_digits(right))
    if expected.either_sign:
        one_flipped = right.copy()
        if right.ndim == 2:
            (one_flipped.T if expected.either_sign == "columns" else one_flipped)[0] *= -1
        forms += [-right, one_flipped]
    assert [check(number, form).status for form in forms] == ["Correct."] * len(forms)


@pytest.mark.parametrize("number", EXERCISES)
@np.errstate(all="ignore")  # as in `check`
def test_each_mistake_gets_its_own_message(number):
    """Two mistakes can agree on one input, so each must be told apart on at least one."""
    task = EXERCISES[number]
    listed, named = set(), set()
    for case in task.cases:
        for part in task.expected(case):
            listed |= set(part.mistakes)
            named |= {m for m, wrong in part.mistakes.items() if fault_in(wrong, part, []) == m}
    assert listed and named == listed


@each_exercise
def test_unforeseen_answers_are_refused(number):
    right = np.asarray(expected_of(number).right, dtype=float)
    one_off = right.copy()
    one_off.flat[-1] += 0.02 * np.abs(right).max()
    junk = [None, "five", {}, [], [[1], [2, 3]], len, [...], object(), 10**400, np.ma.masked]
    for wrong in [one_off, right * 1.02, right * 0, right + np.nan, right + 1j, *junk]:
        verdict = check(number, wrong)
        assert verdict.status == "Not yet.", wrong
        assert "<summary>Hint</summary>" in verdict._repr_html_()


@pytest.mark.parametrize("number", [n for n in ONE_PART if len(EXERCISES[n].cases) > 1])
def test_a_function_that_returns_a_typed_in_result_fails(number):
    verdict = check(number, lambda *_: expected_of(number).right)
    assert verdict.status == "Not yet."
    assert "but not for" in verdict.message


def variances(matrix):
    return np.linalg.eigvalsh(matrix)[::-1]


def z_scores(row, table):
    return (row - table.mean(axis=0)) / table.std(axis=0, ddof=1)


def through_scaler(birds):
    fit = PCA().fit(StandardScaler().fit_transform(birds))
    return fit.components_[0] * fit.explained_variance_[0] ** 0.5


def errors(images, fit, k):
    return (images - fit.first(k).inverse_transform(fit.first(k).transform(images))) ** 2


@pytest.mark.parametrize(
    "number, answer, says",
    [
        ("2.1", lambda table, v: (table.mean(axis=0) - table) @ v, "backwards"),
        ("3.3", lambda row, table, V: -z_scores(row, table) @ V[:2].T, "backwards"),
        ("3.1", [4.228, 0.2427, 0.07821, 0.02384], "Correct."),
        ("3.1", [4.23, 0.24, 0.08, 0.02], "Correct."),
        ("3.1", lambda table: reversed(np.linalg.eigvalsh(np.cov(table.T))), "Correct."),
        ("3.1", [4.2, 0.2, 0.1, 0.0], "more digits"),
        ("3.1", [4, 0, 0, 0], "Not yet."),
        ("3.1", 4.2, "4 numbers, but it is one number"),
        ("3.1", variances(np.cov(IRIS.T, ddof=0)), "n − 1"),
        ("3.1", variances(149 * np.cov(IRIS.T)), "sums of squares"),
        ("12.2", through_scaler, "n − 1"),
        ("1.2", bytes([7, 2, 1, 0, 4, 1, 4, 9, 5, 9]), "Correct."),
        ("1.2", lambda data: np.frombuffer(data, offset=8)[:10], "dtype"),
        ("1.3", lambda a, b: np.abs(a - b).sum(), "wrapped around"),
        ("2.2", lambda table: variances(np.cov(table))[0], "compares rows"),
        ("4.3", lambda *inputs: errors(*inputs).sum(), "for all the images"),
        ("4.3", lambda *inputs: errors(*inputs).max(), "single pixel"),
        ("3.1", lambda table: 7 * variances(np.cov(table.T)), "too large by a factor of 7"),
        ("3.1", lambda table: 3 + variances(np.cov(table.T)), "off by +3"),
        ("3.1", lambda table: variances(np.cov(table.T)) * [1, -1, 1, 1], "some signs"),
        ("3.1", lambda table: variances(np.cov(table.T))[[1, 0, 2, 3]], "another order"),
        ("3.1", lambda table: variances(np.cov(IRIS.T)), "uses `IRIS` from outside"),
        ("3.1", lambda table, n: 0, "these arguments: `table`"),
        ("3.1", lambda table: ..., "Not tried yet."),
        ("16.6", lambda X: np.where(X.std(0) == 0, 1, X.std(0, ddof=1)), "a column of 0.1"),
        ("16.8", lambda X, k: np.cov(X.T), "d × d"),
    ],
)
def test_answers_as_learners_give_them(number, answer, says):
    assert says in repr(check(number, answer))


def test_an_error_is_reported_with_its_line():
    def broken(table):
        centred = table - table.mean(axis=0)
        return centred @ centred

    message = check("3.1", broken).message
    assert f"line {broken.__code__.co_firstlineno + 2}, `return centred @ centred`" in message
    assert "`centred` is (150, 4)" in message


def no_brackets(table):
    centred = table - table.mean(axis=0)
    return variances(centred.T @ centred / len(table) - 1)


def no_transpose(X, mean, components):
    return (X - mean) @ components


def one_digit_only(images, labels, digit):
    return fit_pca(images[labels == 1], 1).explained_variance_ratio_[0]


@pytest.mark.parametrize(
    "number, function, says",
    [
        ("3.1", no_brackets, "did you mean `centred.T @ centred / (len(table) - 1)`?"),
        ("16.4", no_transpose, "did you mean `(X - mean) @ components.T`?"),
        ("4.1", one_digit_only, "never uses its argument `digit`"),
    ],
)
def test_a_slip_is_found_with_no_rule_for_it(number, function, says):
    assert says in check(number, function).message


def test_an_edit_in_place_harms_nothing():
    def in_place(table):
        table -= table.mean(axis=0)
        return variances(table.T @ table / (len(table) - 1))

    assert check("3.1", in_place).status == "Correct."
    assert check("3.3", lambda row, table, V: z_scores(row, table) @ V[:2].T).status == "Correct."
    assert "changed the array" in check("16.1", lambda X: np.subtract(X, X.mean(0), out=X)).message


def test_an_untried_or_unknown_exercise():
    assert check("3.1", ...).status == "Not tried yet."
    assert "no exercise" in check("99.1", 1).message
    assert "<script>" not in check("<script>", 1)._repr_html_()
