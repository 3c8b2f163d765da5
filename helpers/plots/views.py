"""Pictures of what a projection does to a cloud of points."""

from collections.abc import Iterable
from itertools import combinations, product
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from helpers.display import Picture
from helpers.display.style import COLOURS, MARKERS
from helpers.plots.fits import pc_names


def shadows(points: np.ndarray, direction: np.ndarray, names: Iterable[str]) -> Figure:
    """Centred 2-D points, a line through the origin, and each point's shadow on that line."""
    feet = np.outer(points @ direction, direction)
    reach = 1.1 * np.hypot(*points.T).max()
    figure, ax = plt.subplots(figsize=(6.2, 5.8), layout="none", FigureClass=Picture)
    ax.set_position((0.15, 0.11, 0.8, 0.76))
    ax.add_collection(LineCollection(np.stack([points, feet], axis=1).tolist(), color="0.75", lw=1))
    ax.plot(*np.outer(direction, [-reach, reach]), color="black", lw=1)
    ax.scatter(points[:, 0], points[:, 1], s=22, zorder=2, label="rows")
    ax.scatter(feet[:, 0], feet[:, 1], s=16, zorder=3, marker="s", label="their shadows")
    x, y = names
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", xlabel=x, ylabel=y)
    figure.legend(loc="upper center", ncols=2)
    return figure


def cloud(points: np.ndarray, screen: np.ndarray, names: Iterable[str], labels: Any) -> Figure:
    """Centred 3-D points in their box, seen on a screen whose two directions are given as rows."""
    low, high = points.min(axis=0), points.max(axis=0)
    box = np.array(list(product(*zip(low, high, strict=True))))
    edges = [(a, b) for a, b in combinations(box, 2) if np.count_nonzero(a != b) == 1]
    reach = 1.05 * np.linalg.norm(box, axis=1).max()
    figure, ax = plt.subplots(figsize=(8.4, 5.6), layout="none", FigureClass=Picture)
    ax.set_position((0, 0, 0.72, 0.92))
    ax.add_collection(LineCollection((np.array(edges) @ screen.T).tolist(), color="0.8", lw=1))
    for label, colour, marker in zip(np.unique(labels), COLOURS, MARKERS, strict=False):
        x, y = screen @ points[labels == label].T
        ax.scatter(x, y, 26, colour, marker=marker, lw=0, zorder=3, label=label)
    for j, (name, style) in enumerate(zip(names, ["-", "--", ":"], strict=True)):
        far = np.where(np.arange(3) == j, high, low)
        ax.plot(*(screen @ np.transpose([low, far])), style, color="black", label=name)
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    ax.axis("off")
    figure.legend(loc="center right")
    return figure


def digit_map(scores: np.ndarray, images: np.ndarray, fit: Any, across: int = 22) -> Figure:
    """The plane of PC1 and PC2, cut into squares. Each shows the digit nearest to its middle."""
    low, high = np.quantile(scores[:, :2], [0.001, 0.999], axis=0)
    side = (high[0] - low[0]) / across
    down = int(np.ceil((high[1] - low[1]) / side))
    places = (scores[:, :2] - low) / side
    squares = np.floor(places).astype(int)
    farthest_first = np.argsort(-np.hypot(*(places - squares - 0.5).T))
    chosen = {tuple(squares[i]): i for i in farthest_first}  # so the nearest comes last, and stays
    sheet = np.zeros((down, 28, across, 28))
    for (x, y), i in chosen.items():
        if 0 <= x < across and 0 <= y < down:
            sheet[down - 1 - y, :, x] = images[i].reshape(28, 28)
    figure, ax = plt.subplots(figsize=(9, 7.2), FigureClass=Picture)
    extent = (low[0], high[0], low[1], low[1] + down * side)
    ax.imshow(sheet.reshape(28 * down, 28 * across), "gray_r", extent=extent)
    ax.set(xlabel=pc_names(fit)[0], ylabel=pc_names(fit)[1])
    return figure
