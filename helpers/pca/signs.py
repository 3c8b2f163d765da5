"""Two ways to choose between v and −v. Lesson 05 explains both."""

from typing import Any

import numpy as np

from helpers.pca.inputs import as_matrix

TIE = 1e-7  # entries of a component that differ by less than this share count as equal


def largest_entry_signs(components: np.ndarray) -> np.ndarray:
    """A column with the sign of each row's largest entry. Of entries that tie, the first counts."""
    highest = components.max(axis=1)
    lead = highest + components.min(axis=1)
    signs = np.sign(lead)
    for i in np.flatnonzero(np.abs(lead) <= TIE * highest):
        tied = np.abs(components[i]) >= (1 - TIE) * highest[i]
        signs[i] = np.sign(components[i, tied.argmax()])
    return signs[:, None]


def align_signs(components: Any, reference: Any) -> np.ndarray:
    """Return a copy of `components` in which each row points the way of its row in `reference`."""
    ours, _ = as_matrix(np.atleast_2d(components))
    theirs, _ = as_matrix(np.atleast_2d(reference))
    if ours.shape != theirs.shape:
        raise ValueError(
            f"The components have shape {ours.shape} and the reference {theirs.shape}. "
            "Give the same number of components in both, one in each row."
        )
    cosines = np.sum(ours.astype(float) * theirs, axis=1, keepdims=True)
    signs = np.where(cosines < 0, -1.0, 1.0)
    return np.reshape(signs * ours, np.shape(components))
