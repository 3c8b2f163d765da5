"""Lesson 12 as learners use it, and the report that it saves."""

import copy
import re
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from lessons import edit, read, run, text_of
from matplotlib.image import imread
from nbclient import NotebookClient
from numpy.testing import assert_allclose

from helpers import DATA, plots
from helpers.pca import fit_pca
from helpers.report import save_report
from helpers.tables import read_table, select_measurements, take_logs

PENGUINS = 'path = DATA / "penguins.csv"'


@pytest.mark.parametrize(
    "n, d, classes, says",
    [
        (10, 2, 0, ["10 rows and 2 columns"]),
        (10, 200, 2, ["13 of 200 loadings", "20 of 200"]),
        (100_000, 8, 50, ["41 other", "2,000 random rows", "4,000 of 100,000", "No bootstrap"]),
    ],
)
def test_any_shape(tmp_path, n, d, classes, says):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(n, d)) + random.normal(size=(n, 1))).round(3)
    table.columns = [r"$\cost$ <b>", *(f"=x{i}" for i in range(1, d))]
    if classes:
        table["kind"] = [f"_$kind_{i % classes}^$" for i in range(n)]
    table.to_csv(tmp_path / "mine.csv", index=False)
    lesson = run(edit(read("12"), PENGUINS, 'path = "mine.csv"'), tmp_path)
    outputs = [output for cell in lesson.cells for output in cell.get("outputs", [])]
    assert [words for words in says if words not in text_of(*lesson.cells)] == []
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert " <b>" not in str([output.get("data", {}).get("text/html") for output in outputs])
    assert len(pd.read_csv(tmp_path / "mine-pca" / "scores.csv")) == n
    assert pd.read_csv(tmp_path / "mine-pca" / "loadings.csv")["column"][1] == "'=x1"


@pytest.mark.parametrize(
    "path, says",
    [
        ('path = DATA / "crabs.csv"', "There is no column 'year'"),
        ('path = "crab.csv"', "There is no file"),
        ("path = crabs.csv", "NameError"),
        (r'path = "C:\Users\crabs.csv"', "SyntaxError"),
    ],
)
def test_after_an_error_nothing_shows_the_earlier_table(tmp_path, path, says):
    """Run it on the penguins, change the path, and press Shift+Enter to the end."""
    lesson = edit(read("12"), "leave_out=[],", 'leave_out=["year"],')
    form = [c for c in lesson.cells if c.cell_type == "code" and "steps." in c.source]
    again = edit(copy.deepcopy(lesson), PENGUINS, path).cells
    again = [cell for cell in again if cell.id in {each.id for each in form}]
    for cell in again:
        cell.id += "-again"
    lesson.cells += again
    NotebookClient(lesson, allow_errors=True).execute(cwd=tmp_path)
    again = lesson.cells[-len(again) :]
    errors = [out for cell in again for out in cell.outputs if out.output_type == "error"]
    assert says in f"{errors[0].ename} {errors[0].evalue}"
    assert len(errors) >= len(again) - 1
    assert all("has not finished" in "".join(error.traceback) for error in errors[1:])
    assert all(len(error.traceback) == 1 for error in errors[1:])
    assert not re.search("Adelie|bill_|Figure", str([cell.outputs for cell in again[2:]]))
    assert [folder.name for folder in tmp_path.iterdir()] == ["penguins-pca"]


def test_log_ratios_are_not_standardized(tmp_path):
    lesson = edit(read("12"), PENGUINS, 'path = DATA / "crabs.csv"')
    run(edit(lesson, "ratios=[],", 'ratios="all",'), tmp_path)
    methods = (tmp_path / "crabs-pca" / "methods.txt").read_text(encoding="utf-8")
    assert "Centred log-ratios were taken of all columns" in methods
    assert "covariance matrix" in methods


@pytest.fixture
def result():
    table = read_table(DATA / "penguins.csv", gaps=[6300])
    selection = select_measurements(table, leave_out=["year"], leave_out_rows=[2], remedy="fill")
    selection = take_logs(selection, logs=["body_mass_g"])
    return selection, fit_pca(selection.data, standardize=True)


def test_the_report_says_what_was_done(tmp_path, result):
    selection, fit = result
    folder = save_report(tmp_path / "a.b", selection, fit, 2, findings=["All is well."])
    methods = (folder / "methods.txt").read_text(encoding="utf-8")
    facts = ["341 rows and 4 columns", "penguins.csv, with gaps=(6300,)", "by choice: 'year'"]
    facts += ["lines 5, 273", "logarithms were taken of 'body_mass_g'", "filled in 1 cell"]
    facts += [
        "correlation matrix",
        plots.pc_names(fit)[1],
        "All is well.",
        f"numpy {np.__version__}",
    ]
    assert [fact for fact in facts if fact not in methods] == []
    assert "Pass " not in methods
    scores = pd.read_csv(folder / "scores.csv")
    assert_allclose(scores[["PC1", "PC2"]], fit.transform(selection.data)[:, :2], rtol=1e-5)
    loadings = pd.read_csv(folder / "loadings.csv", index_col=0)
    assert_allclose(
        loadings["PC1"],
        selection.data.corrwith(scores["PC1"].set_axis(selection.data.index)),
        rtol=1e-4,
    )
    assert_allclose(pd.read_csv(folder / "variances.csv")["Variance"].sum(), 4, rtol=1e-5)
    assert set(pd.read_csv(folder / "left-out.csv")["which"]) >= {"year", "2", "5", "273"}
    assert abs(imread(folder / "biplot.png").shape[1] / 400 * 25.4 - 85) < 0.1
    assert (folder / "biplot.pdf").read_bytes().startswith(b"%PDF")

    assert save_report(tmp_path / "a.b", selection, fit, 2, findings=["All is well."]) == folder
    other = save_report(tmp_path / "a.b", selection, fit_pca(selection.data), 2)
    assert other.name == "a.b-2"
    assert "covariance matrix" in (other / "methods.txt").read_text(encoding="utf-8")
    assert (folder / "methods.txt").read_text(encoding="utf-8") == methods


def test_an_interrupted_report_leaves_nothing(tmp_path, result, monkeypatch):
    monkeypatch.setattr(plots, "biplot", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        save_report(tmp_path / "report", *result, 2)
    assert list(Path(tmp_path).iterdir()) == []
