"""Load the course's data by name. data/README.md gives the sources and terms."""

import re
from http.client import HTTPException
from pathlib import Path
from tarfile import TarError

import numpy as np

from helpers import DATA
from helpers.idx import read_idx

SPLITS = {"train": "train", "t10k": "(t10k|test)", "test": "(t10k|test)"}
LFW_PICTURES = 1560  # of the twelve people who have fifty or more


def load_mnist(
    split: str = "train", *, folder: str | Path | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Return MNIST's images (n × 28 × 28) and labels (n), for "train" or "t10k" (or "test").

    With `folder`, read another copy, or a data set laid out like it, such as Fashion-MNIST.
    """
    if split not in SPLITS:
        raise ValueError(f'split must be "train", "t10k" or "test", not {split!r}.')
    return _read_pair(DATA / "mnist" if folder is None else Path(folder).expanduser(), split)


def load_faces(source: str = "orl") -> tuple[np.ndarray, np.ndarray]:
    """Return grey pictures of faces (n × rows × columns), and a number for each one's person.

    "orl" comes with the course, as bytes. "lfw" is Labeled Faces in the Wild, as numbers from
    0 to 1; scikit-learn downloads it (about 200 MB) the first time.
    """
    if source == "orl":
        return _read_pair(DATA / "faces", "faces")
    if source != "lfw":
        raise ValueError(f'source must be "orl" or "lfw", not {source!r}.')
    return _load_lfw()


def _load_lfw() -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import fetch_lfw_people, get_data_home  # slow to import, seldom needed

    start_again = f"delete the folder {Path(get_data_home(), 'lfw_home')} and try again"
    try:
        people = fetch_lfw_people(min_faces_per_person=50, resize=0.4)
    except (OSError, EOFError, HTTPException, TarError, ValueError, RuntimeError) as error:
        raise ConnectionError(
            f"Labeled Faces in the Wild could not be downloaded ({error}). Check your network, "
            f"then {start_again}. Nothing else in the course needs it."
        ) from None
    if len(people.images) != LFW_PICTURES:  # scikit-learn trusts a half-unpacked folder
        raise ConnectionError(
            f"The copy of Labeled Faces in the Wild has {len(people.images):,} of its "
            f"{LFW_PICTURES:,} pictures, so a download was cut short. To mend it, {start_again}."
        )
    return people.images, people.target


def _read_pair(folder: Path, name: str) -> tuple[np.ndarray, np.ndarray]:
    images_path, images = _find_and_read(folder, name, "images-idx3-ubyte")
    labels_path, labels = _find_and_read(folder, name, "labels-idx1-ubyte")
    found = f"{images_path} has shape {images.shape} and {labels_path} has shape {labels.shape}"
    if images.ndim != 3 or labels.ndim != 1:
        raise ValueError(
            f"{found}, but images need three dimensions and labels one. Are the files swapped?"
        )
    if len(images) != len(labels):
        raise ValueError(f"{found}, so their counts differ. Take both from the same download.")
    return images, labels


def _find_and_read(folder: Path, name: str, kind: str) -> tuple[Path, np.ndarray]:
    """Read a file under any name that downloading and unpacking are known to give it."""
    stem = f"{SPLITS.get(name, name)}-{kind}".replace("-", "[-._]")
    pattern = re.compile(rf"(\w[\w-]*-)?{stem}(\.gz)?", re.IGNORECASE)
    entries = [entry for entry in sorted(folder.glob("*")) if pattern.fullmatch(entry.name)]
    entries += [inner for entry in entries for inner in sorted(entry.glob("*"))]
    paths = [path for path in entries if path.is_file() and pattern.fullmatch(path.name)]
    if not paths:
        raise FileNotFoundError(
            f"There is no file like {name}-{kind}.gz in {folder}. Give the folder that holds it."
        )
    array = read_idx(paths[0])
    for other in paths[1:]:
        if not np.array_equal(array, read_idx(other)):
            raise ValueError(f"{paths[0]} and {other} differ. Move away the one you do not mean.")
    return paths[0], array
