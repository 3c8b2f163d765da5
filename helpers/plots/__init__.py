"""Charts of a fit and its scores. A fit may be ours or a scikit-learn PCA."""

from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from helpers.display.style import COLOURS, MARKERS, literal

MOST_DOTS, MOST_ARROWS, MOST_BARS, MOST_COMPONENTS = 4000, 13, 20, 30
OTHERS = " other classes"


def pc_names(fit: Any) -> list[str]:
    """Each component's name with its share of the variance, such as "PC1 (73.0%)"."""
    return [f"PC{i + 1} ({share:.1%})" for i, share in enumerate(fit.explained_variance_ratio_)]


def score_plot(scores: Any, labels: Any, fit: Any) -> Figure:
    """The first two scores of each row, with a colour and a marker for each class."""
    return score_panels({"": (scores, labels, fit)})


def score_panels(panels: dict[str, tuple[Any, Any, Any]], *, same_limits: bool = False) -> Figure:
    """Several score plots of the same classes, given as {title: (scores, labels, fit)}.

    Where the axes are not components, give their two names in place of the fit.
    """
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    size = (8, 5.2) if len(panels) == 1 else (10.5, 1.4 + 2.7 * rows)
    figure, axes = plt.subplots(rows, columns, figsize=size, squeeze=False)
    for ax, (title, (scores, labels, fit)) in zip(axes.flat, panels.items(), strict=False):
        points = _first_two(scores)
        shown = np.arange(len(points))
        if len(points) > MOST_DOTS:
            shown = _sample(points)
            title += f"\n{MOST_DOTS:,} of {len(points):,} rows: the outermost, and others at random"
        classes = _classes(labels, len(points))
        area = float(np.clip(20_000 / len(shown), 10, 34))
        for i, (name, members) in enumerate(classes):
            x, y = points[shown[members[shown]]].T
            dot = ax.scatter(x, y, area, COLOURS[i], marker=MARKERS[i], alpha=0.75, lw=0)
            if name.endswith(OTHERS):
                dot.set(color="0.75", zorder=0)
        names = fit if isinstance(fit, tuple) else [*pc_names(fit), "PC2 (no variance)"]
        ax.set(title=title.strip(), xlabel=names[0], ylabel=names[1])
        if same_limits:
            ax.update_datalim(np.vstack([_first_two(panel[0]) for panel in panels.values()]))
        if 0.15 * ax.dataLim.width < ax.dataLim.height:  # or it would flatten to a strip
            ax.set_aspect("equal", adjustable="datalim")
    if labels is not None:
        dots = ax.collections
        legend = figure.legend(
            dots, ["?"] * len(dots), loc="outside right center", markerscale=8 / area**0.5
        )
        for text, (name, _) in zip(legend.get_texts(), classes, strict=True):
            text.set_text(name)  # legend() would hide a name that starts with "_"
    return figure


def biplot(scores: Any, labels: Any, fit: Any, names: Iterable[object]) -> Figure:
    """A score plot with an arrow for each column: its loadings, stretched to fit.

    For a standardized fit, a circle marks length 1: a column that the picture shows in full.
    """
    figure = score_plot(scores, labels, fit)
    figure.set_size_inches(10, 5.8)
    ax, names, arrows = figure.axes[0], list(names), _first_two(_loadings(fit))
    longest = np.argsort(-np.hypot(*arrows.T).round(9), kind="stable")[:MOST_ARROWS]
    reach = np.quantile(np.abs(_first_two(scores)), 0.99, axis=0)
    standardized = np.any(getattr(fit, "scale_", 1) != 1)  # then no arrow is longer than 1
    unit = 1 if standardized else np.hypot(*arrows[longest[0]])
    stretch = float(f"{np.hypot(*reach) * 0.7 / unit:.2g}")
    if standardized:
        turn = np.linspace(0, 2 * np.pi, 100)
        ax.plot(stretch * np.cos(turn), stretch * np.sin(turn), color="0.7", lw=1)
    which = f"the {MOST_ARROWS} longest of {len(names)} " if len(names) > MOST_ARROWS else ""
    ax.set_title(f"Arrows: {which}loadings × {stretch:g}\n{ax.get_title()}".strip())
    _named_arrows(ax, stretch * arrows[longest], [literal(names[i]) for i in longest])
    return figure


def scree(fit: Any, noise: Any = None) -> Figure:
    """Each component's variance, beside the variances of `noise` if they are given."""
    variances = fit.explained_variance_[:MOST_COMPONENTS]
    total = variances[0] / fit.explained_variance_ratio_[0]
    figure, ax = plt.subplots()
    ax.plot(range(1, len(variances) + 1), variances, "o-", label="the data")
    if noise is not None:
        noise = noise[: len(variances)]
        ax.plot(range(1, len(noise) + 1), noise, "^--", label="shuffled columns")
        ax.legend()
    if len(fit.explained_variance_) > len(variances):
        ax.set_title(f"The first {len(variances)} of {len(fit.explained_variance_)} components")
    ax.set(xlabel="component", ylabel="variance", ylim=(0, 1.08 * ax.get_ylim()[1]))
    ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, min_n_ticks=1))
    shares = ax.secondary_yaxis("right", functions=(lambda v: v / total, lambda s: s * total))
    shares.set_ylabel("share of variance")
    shares.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def loadings(fit: Any, names: Iterable[object], k: int = 2) -> Figure:
    """A bar for each column's loading on each of the first k components."""
    names, values = list(names), _loadings(fit)[:, :k]
    largest = np.sort(np.argsort(-np.abs(values).max(axis=1))[:MOST_BARS])
    size = (10, 1.6 + 0.28 * len(largest))
    figure, axes = plt.subplots(1, values.shape[1], figsize=size, sharey=True, squeeze=False)
    limit = 1.1 * np.abs(values).max()
    for ax, bars, title in zip(axes.flat, values[largest].T, pc_names(fit), strict=False):
        ax.barh(range(len(bars)), bars, color=np.where(bars > 0, "#b2182b", "#2166ac").tolist())
        ax.axvline(0, color="black", lw=1)
        ax.set(title=title, xlabel="loading", xlim=(-limit, limit), ylim=(len(bars) - 0.4, -0.6))
    axes[0, 0].set_yticks(range(len(largest)), [literal(names[i]) for i in largest])
    if len(names) > len(largest):
        figure.suptitle(f"The {len(largest)} of {len(names)} columns with the largest loadings")
    return figure


def shadows(points: np.ndarray, direction: np.ndarray, names: Iterable[str]) -> Figure:
    """Centred 2-D points, a line through the origin, and each point's shadow on that line."""
    feet = np.outer(points @ direction, direction)
    reach = 1.1 * np.hypot(*points.T).max()
    figure, ax = plt.subplots(figsize=(6.2, 5.8), layout="none")
    ax.set_position((0.15, 0.11, 0.8, 0.76))
    ax.add_collection(LineCollection(np.stack([points, feet], axis=1).tolist(), color="0.75", lw=1))
    ax.plot(*np.outer(direction, [-reach, reach]), color="black", lw=1)
    ax.scatter(points[:, 0], points[:, 1], s=22, zorder=2, label="rows")
    ax.scatter(feet[:, 0], feet[:, 1], s=16, zorder=3, marker="s", label="their shadows")
    x, y = names
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", xlabel=x, ylabel=y)
    figure.legend(loc="upper center", ncols=2)
    return figure


def _loadings(fit: Any) -> np.ndarray:
    return fit.components_.T * np.sqrt(fit.explained_variance_)


def _first_two(table: Any) -> np.ndarray:
    table = np.asarray(table)[:, :2]
    return np.pad(table, [(0, 0), (0, 2 - table.shape[1])])


def _sample(points: np.ndarray) -> np.ndarray:
    """Rows to draw. The five farthest out are always among them, or outliers would go unseen."""
    priority = np.random.default_rng(0).random(len(points))
    priority[np.argsort(np.hypot(*points.T))[-5:]] = -1
    return np.sort(np.argsort(priority)[:MOST_DOTS])


def _classes(labels: Any, n: int) -> list[tuple[str, np.ndarray]]:
    """Each class's name and rows. When markers run out, the smallest classes share the last one."""
    if labels is None:
        return [("", np.ones(n, dtype=bool))]
    if len(labels) != n:
        raise ValueError(f"There are {n} rows of scores but {len(labels)} labels.")
    codes, names = pd.factorize(np.asarray(labels), sort=True, use_na_sentinel=False)
    room = len(MARKERS) - (len(names) > len(MARKERS))
    kept = np.sort(np.argsort(-np.bincount(codes), kind="stable")[:room])
    classes = [(literal(names[i]), codes == i) for i in kept]
    if len(names) > room:
        classes.append((f"{len(names) - room}{OTHERS}", ~np.isin(codes, kept)))
    return classes


def _named_arrows(ax: Axes, tips: np.ndarray, names: list[str]) -> None:
    """Draw arrows from the origin. Names go to the sides, moved apart so that none overlap."""
    ax.update_datalim(tips)
    low, high = ax.dataLim.get_points()
    letter = 0.022 * (high - low).max()  # roughly, in the units of the data
    width = (high - low).max() + 2 * letter * max(map(len, names))
    gap = 0.06 * max(high[1] - low[1], 0.55 * width * (ax.get_aspect() == 1))
    for side, edge, align in ((-1, low[0], "right"), (1, high[0], "left")):
        mine = [i for i in np.argsort(tips[:, 1].round(9)) if (tips[i, 0] < 0) == (side < 0)]
        steps = gap * np.arange(len(mine))
        heights = np.maximum.accumulate(tips[mine, 1] - steps) + steps
        for i, height in zip(mine, heights, strict=True):
            height -= np.mean(heights - tips[mine, 1])
            arrow = {"arrowstyle": "-|>", "color": "black", "lw": 1.5, "shrinkA": 0, "shrinkB": 0}
            ax.annotate("", tips[i], (0, 0), arrowprops=arrow)
            ax.plot([tips[i, 0], edge], [tips[i, 1], height], ":", color="0.3", lw=1)
            ax.text(edge, height, f" {names[i]} ", ha=align, va="center", size=11, in_layout=False)
            ax.update_datalim([(edge + side * letter * len(names[i]), height)])
    ax.autoscale_view()
