"""Describe a figure's data in text, because nbval compares text and ignores pictures.

The text changes when a sign flips, axes swap or points change class. It does not change with
another machine's rounding, fonts or version of matplotlib.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Annotation
from matplotlib.ticker import FixedLocator


def fingerprint(figure: Figure) -> str:
    """One line for each label, and one, starting with "#", for each set of plotted numbers."""
    lines = [text.get_text() for text in figure.texts]
    lines += [text.get_text() for legend in figure.legends for text in legend.get_texts()]
    for ax in figure.axes:
        if ax.get_label() != "<colorbar>":
            lines += _labels(ax)
            lines += [f"# {kind} {_digest(values)}" for kind, values in _numbers(ax)]
    return "\n".join(line for line in lines if line)


def _labels(ax: Axes) -> list[str]:
    legend = ax.get_legend()
    texts = [ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts]
    if legend:
        texts += legend.get_texts()
    for axis in (ax.xaxis, ax.yaxis):
        if isinstance(axis.get_major_locator(), FixedLocator):  # ticks that a lesson has chosen
            texts += axis.get_ticklabels()
    directions = f"# axes {ax.get_xscale()} {ax.get_yscale()}"
    if ax.xaxis_inverted():
        directions += " x reversed"
    if ax.yaxis_inverted():
        directions += " y reversed"
    return [text.get_text() for text in texts] + [directions]


def _numbers(ax: Axes) -> Iterator[tuple[str, Any]]:
    for image in ax.images:
        yield f"image {image.get_cmap().name}", image.get_array()
    for line in ax.lines:
        yield from zip(("line x", "line y"), np.transpose(line.get_xydata()), strict=True)
    for dots in ax.collections:
        if isinstance(dots, LineCollection):
            yield "segments", dots.get_segments()
        else:
            yield from zip(("dots x", "dots y"), np.transpose(dots.get_offsets()), strict=True)
        if dots.get_array() is not None:
            yield "colours", dots.get_array()
    if bars := [bar.get_bbox().bounds for bar in ax.patches if isinstance(bar, Rectangle)]:
        yield from zip(("bar x", "bar y", "widths", "heights"), np.transpose(bars), strict=True)
    if tips := [text.xy for text in ax.texts if isinstance(text, Annotation)]:
        yield "arrows", tips


def _digest(values: Any) -> str:
    """The count, the extremes, and a sum with uneven weights, which notices a change of order."""
    values = np.ma.masked_invalid(np.asarray(values, dtype=float)).filled(0).ravel()
    if not values.any():
        return f"{values.size} zeros"
    mix = values @ np.cos(np.arange(values.size) ** 1.5) / values.size**0.5
    _, exponent = f"{np.abs(values).max():.6e}".split("e")
    unit = 10.0 ** int(exponent)
    numbers = np.array([values.min(), values.max(), mix]) / unit
    numbers = numbers.round(7).round(3)  # twice, so that 0.1235 and 0.12349999999 go the same way
    numbers += 0.0  # turns -0.0 into 0.0
    return f"{values.size}: " + " ".join(f"{number * unit:.4g}" for number in numbers)
