"""From a fit to a folder of files to keep: tables, figures, and a paragraph on the methods."""

import filecmp
import io
import os
import platform
import secrets
import shutil
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers import plots
from helpers.display.style import JOURNAL
from helpers.files import free_names, write_whole
from helpers.pca import PCAFit
from helpers.tables import Selection
from helpers.tables.saving import scores_csv, table_csv

DPI = 400
Files = Iterator[tuple[str, bytes | Iterable[bytes]]]


def save_report(
    folder: str | Path,
    selection: Selection,
    fit: PCAFit,
    k: int,
    *,
    pair: tuple[int, int] = (1, 2),
    name_rows: bool = False,
    noise: np.ndarray | None = None,
    findings: Iterable[str] = (),
) -> Path:
    """Write a new folder for the first k components of a fit to `selection.data`, and return it.

    If the name holds something else, it gets -2, -3 and so on. `noise` goes into the scree plot,
    and `findings` are added to the methods.
    """
    folder = Path(folder).expanduser()
    kept = fit.first(k)
    scores = kept.transform(selection.data)
    draft = folder.with_name(f".{secrets.token_hex(8)}.part")
    draft.mkdir()
    try:
        for name, content in _tables(selection, fit, kept, scores):
            write_whole(draft / name, content)
        text = methods(selection, fit, k, findings)
        write_whole(draft / "methods.txt", f"{text}\n".encode())
        names, rows = selection.data.columns, selection.row_names if name_rows else None
        with plt.rc_context(JOURNAL):
            _save(plots.scree(fit, noise), draft / "scree")
            _save(plots.loadings(kept, names, min(k, 4)), draft / "loadings")
            biplot = plots.biplot(scores, selection.labels, kept, names, pair=pair, row_names=rows)
            _save(biplot, draft / "biplot")
        for target in free_names(folder, suffix=""):
            if not os.path.lexists(target):
                return draft.rename(target)
            if _same_files(draft, target):
                break
        return target
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _tables(selection: Selection, fit: PCAFit, kept: PCAFit, scores: np.ndarray) -> Files:
    loadings = plots.loadings_table(kept, selection.data.columns).rename_axis("column")
    variances = fit.summary().T.rename_axis("component")
    variances.insert(0, "Variance", fit.explained_variance_)
    left_out = pd.DataFrame(selection.left_out, columns=["what", "which", "why"])
    yield "scores.csv", scores_csv(scores, selection)
    yield "loadings.csv", table_csv(loadings.index.to_frame(), loadings)
    yield "variances.csv", table_csv(variances.index.to_frame(), variances)
    yield "left-out.csv", table_csv(left_out, left_out[[]])
    if selection.filled is not None:
        rows, columns = np.nonzero(selection.filled)
        data = selection.data
        cells = pd.DataFrame(
            {data.index.name or "row": data.index[rows], "in": data.columns[columns]}
        )
        yield (
            "filled.csv",
            table_csv(cells, pd.DataFrame({"value": data.to_numpy()[rows, columns]})),
        )


def _save(figure: Figure, stem: Path) -> None:
    plt.close(figure)
    for kind, metadata in {"pdf": {"CreationDate": None}, "png": None}.items():
        content = io.BytesIO()
        figure.savefig(content, format=kind, dpi=DPI, metadata=metadata)
        figure.set_layout_engine("none")  # once is enough
        write_whole(stem.with_suffix(f".{kind}"), content.getvalue())


def _same_files(draft: Path, folder: Path) -> bool:
    _, different, missing = filecmp.cmpfiles(draft, folder, os.listdir(draft), shallow=False)
    return not different and not missing


def methods(selection: Selection, fit: PCAFit, k: int, findings: Iterable[str] = ()) -> str:
    """A paragraph on what was done, made from the selection and the fit themselves."""
    n, d = selection.data.shape
    kept = fit.first(k)
    columns = ", ".join(map(str, selection.data.columns)) if d <= 30 else "see loadings.csv"
    scaling = "centred but not scaled (covariance matrix)"
    spreads = [column.std() for _, column in selection.data.iloc[:, :30].items()]
    if np.allclose(fit.scale_[:30], spreads, rtol=1e-6, atol=0):
        scaling = "centred and divided by their standard deviations (correlation matrix)"
    shares = ", ".join(plots.pc_names(kept))
    tools = ", ".join(
        f"{name} {version(name)}" for name in ["pca-by-hand", "numpy", "scipy", "pandas"]
    )
    sentences = [
        f"A principal component analysis was made of {n:,} rows and {d:,} columns ({columns}).",
        *selection.history,
        f"The columns were {scaling}, and variances were divided by n − 1.",
        f"Components kept: {kept.n_components_}, with "
        f"{kept.explained_variance_ratio_.sum():.1%} of the variance: {shares}.",
        "Each is signed so that its largest weight is positive, and a loading is a weight times "
        "the component's standard deviation.",
        *findings,
        f"Software: Python {platform.python_version()}, {tools}.",
    ]
    return " ".join(sentences)
