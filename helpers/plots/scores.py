"""Draw rows by their scores."""

import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation

from helpers.display import Picture
from helpers.display.style import COLOURS, MARKERS, figure_size, is_narrow, literal, scale
from helpers.plots.fits import pc_names
from helpers.plots.names import name_point, place_names, short_names

MOST_DOTS, MOST_NAMES = 4000, 12
Pair = tuple[int, int]  # two components, counted from 1


def score_plot(
    scores: Any, labels: Any, fit: Any, *, pair: Pair = (1, 2), row_names: Any = None
) -> Figure:
    """Two scores of each row, with a colour and a marker for each class, or a colour scale.

    With `row_names`, the rows farthest from the centre are named.
    """
    figure = score_panels({"": (scores, labels, fit)}, pair=pair)
    if row_names is not None:
        ax = figure.axes[0]
        place_names(ax, name_rows(ax, two_columns(scores, pair), row_names))
    return figure


def score_panels(
    panels: dict[str, tuple[Any, Any, Any]], *, same_limits: bool = False, pair: Pair = (1, 2)
) -> Figure:
    """Several score plots of the same classes, given as {title: (scores, labels, fit)}.

    Where the axes are not components, give their two names in place of the fit.
    """
    columns = min(2, len(panels))
    rows = math.ceil(len(panels) / columns)
    size = figure_size(8, 5.2) if len(panels) == 1 else figure_size(10.5, 1.4 + 2.7 * rows)
    figure, axes = plt.subplots(rows, columns, figsize=size, squeeze=False, FigureClass=Picture)
    for ax, (title, (scores, labels, fit)) in zip(axes.flat, panels.items(), strict=False):
        class_names = _draw_rows(ax, two_columns(scores, pair), labels, title)
        if not isinstance(fit, tuple):
            names = [*pc_names(fit), "PC2 (no variance)"]
            fit = names[pair[0] - 1], names[pair[1] - 1]
        ax.set(xlabel=fit[0], ylabel=fit[1])
        if same_limits:
            ax.update_datalim(np.vstack([two_columns(each[0], pair) for each in panels.values()]))
        width, height = ax.dataLim.size
        if 0.15 * max(width, height) < min(width, height):  # or it would flatten to a strip
            ax.set_aspect("equal", adjustable="datalim")
    if class_names:
        _add_legend(figure, ax.collections, class_names)
    return figure


def two_columns(table: Any, pair: Pair) -> np.ndarray:
    table = np.asarray(table)
    if table.shape[1] == 1:
        table = np.column_stack([table, np.zeros(len(table))])
    k = table.shape[1]
    if len(pair) != 2 or pair[0] == pair[1] or not set(pair) <= set(range(1, k + 1)):
        raise ValueError(f"pair must be two different components from 1 to {k}, not {pair}.")
    first, step = pair[0] - 1, pair[1] - pair[0]
    return table[:, first::step][:, :2]  # slices, since a list of columns would copy them


def name_rows(
    ax: Axes, points: np.ndarray, row_names: Any, most: int = MOST_NAMES
) -> list[Annotation]:
    if len(row_names) != len(points):
        raise ValueError(f"There are {len(points)} rows of scores but {len(row_names)} names.")
    distances = np.hypot(*(points / (points.std(axis=0) + 1e-300)).T).round(9)
    farthest = np.argsort(-distances, kind="stable")[:most]
    texts = short_names(np.asarray(row_names)[farthest], 18)
    ax.margins(0.1)
    return [
        name_point(ax, t, points[i], "0.35", "small") for t, i in zip(texts, farthest, strict=True)
    ]


def _draw_rows(ax: Axes, points: np.ndarray, labels: Any, title: str) -> list[str]:
    """Return the name of each class that was drawn."""
    if labels is not None and len(labels) != len(points):
        raise ValueError(f"There are {len(points)} rows of scores but {len(labels)} labels.")
    shown = _sample(points)
    if len(shown) < len(points):
        title += f"\n{MOST_DOTS:,} of {len(points):,} rows: the outermost, and others at random"
    ax.set_title(title.strip())
    x, y = points[shown].T
    area = float(np.clip(20_000 / len(shown), 10, 34)) * scale() ** 2
    if labels is None:
        ax.scatter(x, y, area, COLOURS[0], alpha=0.75, lw=0)
        return []
    if (amounts := _amounts(labels)) is not None:
        colours = plt.get_cmap("viridis").with_extremes(bad="0.75")
        dots = ax.scatter(x, y, area, amounts[shown], cmap=colours, lw=0, plotnonfinite=True)
        name = getattr(labels, "name", None)
        ax.figure.colorbar(dots, ax=ax, label=literal("label" if name is None else name))
        return []
    codes, classes = pd.factorize(np.asarray(labels), sort=True, use_na_sentinel=False)
    room = len(MARKERS) if len(classes) <= len(MARKERS) else len(MARKERS) - 1
    largest = np.sort(np.argsort(-np.bincount(codes), kind="stable")[:room])
    for code, colour, marker in zip(largest, COLOURS, MARKERS, strict=False):
        members = codes[shown] == code
        ax.scatter(x[members], y[members], area, colour, marker=marker, alpha=0.75, lw=0)
    names = short_names(classes[largest], 24)
    if len(classes) > room:  # the smallest classes share the last marker
        rest = ~np.isin(codes[shown], largest)
        ax.scatter(x[rest], y[rest], area, "0.75", marker=MARKERS[-1], lw=0, zorder=0)
        names.append(f"{len(classes) - room} other classes")
    return names


def _amounts(labels: Any) -> np.ndarray | None:
    """Labels as numbers, if they are measured amounts and not a few numbered classes."""
    codes, classes = pd.factorize(np.asarray(labels), use_na_sentinel=False)
    texts = pd.Series(classes).astype(str).str.replace(",", ".")
    numbers = pd.to_numeric(texts, errors="coerce").to_numpy(float)
    known = numbers[np.isfinite(numbers)]
    if len(known) < len(classes) - 3 or len(np.unique(known)) < len(known):
        return None
    is_amount = len(known) > len(MARKERS) or (len(known) > 4 and (known % 1).any())
    return numbers[codes] if is_amount else None


def _add_legend(figure: Figure, dots: Any, names: list[str]) -> None:
    place: Any = "outside lower center" if is_narrow() else "outside right upper"
    columns = max(1, 44 // (max(map(len, names)) + 5)) if is_narrow() else 1
    enlarge = 8 * scale() / dots[0].get_sizes()[0] ** 0.5
    legend = figure.legend(dots, ["?"] * len(dots), loc=place, ncols=columns, markerscale=enlarge)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(name)  # legend() would hide a name that starts with "_"


def _sample(points: np.ndarray) -> np.ndarray:
    """Rows to draw. The five farthest out are always among them, or outliers would go unseen."""
    if len(points) <= MOST_DOTS:
        return np.arange(len(points))
    priority = np.random.default_rng(0).random(len(points))
    priority[np.argpartition(np.hypot(*points.T), -5)[-5:]] = -1
    return np.sort(np.argpartition(priority, MOST_DOTS)[:MOST_DOTS])
