"""A figure drawn from wrong data must give a different output, and rounding must not."""

import shutil
import subprocess
import sys
import warnings

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from lessons import edit, read
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

from helpers import pictures, plots
from helpers.display import as_output
from helpers.pca import fit_pca

IRIS, SPECIES = load_iris(return_X_y=True)
FIT = fit_pca(IRIS)
SCORES = FIT.transform(IRIS)
NAMES = ["a", "b", "c", "d"]


def summary(figure):
    return as_output(figure, "A test.")["text/plain"]


def plain(draw):
    def figure(values):
        draw(plt.subplots()[1], values[:, 0], values[:, 1])
        return plt.gcf()

    return figure


DRAWINGS = {
    "scores": lambda values: plots.score_plot(values, SPECIES, FIT),
    "biplot": lambda values: plots.biplot(values, SPECIES, FIT, NAMES),
    "picture": lambda values: pictures.components(values, shape=(150, 4)),
    "shadows": lambda values: plots.shadows(values[:, :2], np.array([0.6, 0.8]), "xy"),
    "line": plain(plt.Axes.plot),
    "bars": plain(plt.Axes.bar),
}


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
def test_the_fingerprint_sees_faults_but_not_rounding(draw):
    right = summary(draw(SCORES))
    assert summary(draw(SCORES * (1 + 1e-12) + 1e-13)) == right
    for wrong in [SCORES * [1, -1, 1, 1], SCORES[:, [1, 0, 2, 3]], SCORES[::-1], SCORES * 1.01]:
        assert summary(draw(wrong)) != right


def test_nbval_fails_on_a_wrong_figure(tmp_path, pytestconfig):
    nbformat.write(edit(read("03"), "biplot(scores", "biplot(-scores"), tmp_path / "wrong.ipynb")
    (tmp_path / "tests").mkdir()
    for name in ["conftest.py", "tests/sanitize.cfg"]:
        shutil.copy(pytestconfig.rootpath / name, tmp_path / name)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert " 1 failed, " in result.stdout


def test_plots_take_a_scikit_learn_fit():
    theirs = PCA().fit(IRIS)
    for draw in [
        plots.scree,
        lambda fit: plots.loadings(fit, NAMES),
        lambda fit: plots.biplot(fit.transform(IRIS), SPECIES, fit, NAMES),
    ]:
        assert summary(draw(theirs)) == summary(draw(FIT))


def test_a_single_component_can_be_drawn():
    X = IRIS[:, [0, 0]]
    assert "PC2 (no variance)" in summary(
        plots.biplot(fit_pca(X).transform(X), None, fit_pca(X), "ab")
    )


def test_alt_text_is_required_and_escaped():
    with pytest.raises(ValueError, match="alt text"):
        as_output(plots.scree(FIT), " ")
    assert 'alt="a &quot;&lt;b&gt;"' in as_output(plots.scree(FIT), 'a "<b>')["text/html"]


def has_japanese_font():
    return shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ja"])


@pytest.mark.skipif(not has_japanese_font(), reason="no Japanese font is installed")
def test_japanese_and_chinese_names_have_glyphs():
    with warnings.catch_warnings(action="error", category=UserWarning):
        assert "花瓣长度" in summary(plots.loadings(FIT, ["がく片の長さ", "花瓣长度", "c", "d"]))


def test_a_sample_of_rows_keeps_the_outlier():
    scores = np.random.default_rng(1).normal(size=(100_000, 2))
    scores[777] = 50
    figure = plots.score_plot(scores, None, FIT)
    assert figure.axes[0].collections[0].get_offsets().max() == 50
    assert "4,000 of 100,000 rows" in summary(figure)
