"""Pictures of what a projection does to a cloud of points."""

from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure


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
