"""Checks for 01 IDX files."""

import gzip
import struct

import numpy as np

from helpers import DATA
from helpers.datasets import load_mnist
from helpers.exercises import Cases, Expected, exercise


def unzipped(name: str) -> tuple[bytes]:
    return (gzip.decompress((DATA / f"{name}-ubyte.gz").read_bytes()),)


def image_files() -> Cases:
    return {
        "the faces": unzipped("faces/faces-images-idx3"),
        "MNIST's test images": unzipped("mnist/t10k-images-idx3"),
    }


@exercise("The sizes follow the 4 bytes of the magic number, and take 4 bytes each.", image_files)
def exercise_1(data: bytes) -> Expected:
    magic, count, height, width = struct.unpack(">IIII", data[:16])
    return Expected(
        (count, height, width),
        f"{count} photographs, each {height} pixels high and {width} wide.",
        {
            "You read the bytes little-endian. Start the format with `>`.": (
                struct.unpack("<III", data[4:16])
            ),
            "The first of these is the magic number. Start at byte 4.": (magic, count, height),
            "The three sizes are there. Leave out the magic number.": (magic, count, height, width),
            "These are the sizes in `raw`. Read the bytes that you are given.": (60000, 28, 28),
            "These are single bytes. Each size takes four: use `struct.unpack`.": list(data[4:16]),
            "A size takes four bytes, not one. Use `struct.unpack`.": list(data[4:7]),
        },
    )


def label_files() -> Cases:
    return {
        "the test labels": unzipped("mnist/t10k-labels-idx1"),
        "the training labels": unzipped("mnist/train-labels-idx1"),
    }


@exercise("The header is 4 bytes of magic number, and 4 more for each dimension.", label_files)
def exercise_2(data: bytes) -> Expected:
    values = np.frombuffer(data, np.uint8)
    no_type = "NumPy read each eight bytes as one float. Pass `dtype=np.uint8`"
    return Expected(
        values[8:18],
        "With one dimension, the header is 8 bytes long.",
        {
            "These start with the header, which is not data. Skip it.": values[:10],
            "You skipped the magic number, but not the size after it.": values[4:14],
            "You skipped 12 bytes. This header has only one size.": values[12:22],
            "You skipped 16 bytes, as for images. This header is shorter.": values[16:26],
            "These are all the labels. Keep only the first ten.": values[8:],
            "The slice ends at byte 10. Ten labels from byte 8 end at 18.": values[8:10],
            f"{no_type}.": np.frombuffer(data, offset=8)[:10],
            f"{no_type}, and skip 8 bytes.": np.frombuffer(data)[:10],
            f"{no_type}, and keep ten.": np.frombuffer(data, offset=8),
        },
    )


def pairs() -> Cases:
    table = load_mnist()[0].reshape(-1, 784)
    return {"the 4 and the 1": (table[2], table[3]), "the 5 and the 0": (table[0], table[1])}


@exercise("Use `.astype(float)` on one of the rows, then subtract, `np.abs` and `.sum()`.", pairs)
def exercise_3(a: np.ndarray, b: np.ndarray) -> Expected:
    difference = a.astype(int) - b
    wrapped = "The bytes wrapped around"
    return Expected(
        np.abs(difference).sum(),
        f"In bytes, the same sum would have come out as {(a - b).sum():,}.",
        {
            f"{wrapped}: a negative difference became a large one. Convert first.": (a - b).sum(),
            f"{wrapped}. Convert first, whichever way you subtract.": (b - a).sum(),
            f"{wrapped}, in the sum as well. Convert first.": (a - b).sum() % 256,
            f"{wrapped}, in the sum too. Convert before you subtract.": (b - a).sum() % 256,
            f"{wrapped}: `int8` ends at 127. Convert to `float`.": (
                np.abs((a - b).view(np.int8)).sum()
            ),
            "Positive and negative differences cancelled. Use `np.abs` before the sum.": (
                difference.sum()
            ),
            "The differences cancelled first. Use `np.abs` before the sum.": -difference.sum(),
            "These differences are squared. Take their absolute values.": np.sum(difference**2),
        },
    )
