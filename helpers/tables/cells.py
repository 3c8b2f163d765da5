"""What one cell means: a number, a gap, or text."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import pandas as pd

GAPS = {"", "?", "-", "--", "–", "—", ".", "..", "na", "n/a", "n.a.", "nan", "null", "none", "<na>"}
GAPS |= {":", "missing", "#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
PLAIN = {0xFF01 + i: 0x21 + i for i in range(94)} | str.maketrans("−’", "-'")  # full-width forms
SYMBOL = re.compile(r"\s*([%$€£¥₹])\s*")
NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:\{mark}\d*)?"
        rf"|\{mark}\d+)(?:e[+-]?\d+)?|[+-]?inf(?:inity)?",
        re.IGNORECASE,
    )
    for mark, group in {".": ",' ", ",": ".' "}.items()
}
LIMIT_SIGNS = "<>≤≥= "  # as in "<0.5"
CODE = re.compile(r"0\d+|\d{16,}")  # as a float, it would lose a leading zero or its last digits
FLAGGED = re.compile(r"(.*[\d:]) ?([^\W\d]{1,4}|\*+)")  # as in "20.2 p"


def tidy(cell: Any) -> str:
    """A cell as one line of text, without stray spaces."""
    words = str(cell).replace("\0", "").rstrip("\x1a").split()
    return unicodedata.normalize("NFC", " ".join(words))


def key(cell: Any) -> str:
    return tidy(cell).casefold()


def is_gap(cell: Any) -> bool:
    return not str(cell)[-1:].isdecimal() and key(cell) in GAPS


def is_comment(cell: Any) -> bool:
    return f"{cell} ".startswith("# ")


def number(cell: Any, decimal: str) -> float | None:
    """The cell's value when `decimal` is the decimal mark, or None if it is not a number."""
    if isinstance(cell, float):
        return cell
    text = SYMBOL.sub("", tidy(cell).translate(PLAIN), count=1)
    if not NUMBER[decimal].fullmatch(text):
        return None
    return float(re.sub(rf"[^\w+\-{decimal}]", "", text).replace(decimal, "."))


def is_number(cell: Any) -> bool:
    """With either decimal mark. A limit such as <0.5 counts, as it stands in a number's place."""
    text = str(cell).lstrip(LIMIT_SIGNS)
    if text.removeprefix("-").replace(".", "", 1).isdecimal():  # most are, and this is quick
        return True
    return any(number(text, mark) is not None for mark in ".,")


def rough_value(cell: Any) -> float:
    """With whichever decimal mark suits the cell, or NaN. It serves to judge a layout by."""
    readings = (number(cell, mark) for mark in ".,")
    return next((value for value in readings if value is not None), float("nan"))


def mostly_numbers(cells: Iterable[Any]) -> bool:
    texts = [str(cell) for cell in cells if not is_gap(cell)]
    numbers = [text for text in texts if is_number(text)]
    if len(numbers) < len(texts):  # "<25" beside "25-29" is a class, and no limit
        numbers = [text for text in numbers if text[0] not in LIMIT_SIGNS]
    has_one_word = len(set(texts) - set(numbers)) == 1  # such as "n.d.", which may be most cells
    has_fractions = any("." in text or "," in text for text in numbers)
    return 2 * len(numbers) >= len(texts) or (has_one_word and has_fractions)


def are_codes(cells: Iterable[Any]) -> bool:
    """Whole numbers that only make sense as text, such as 0492."""
    texts = [str(cell).strip() for cell in cells if is_number(cell)]
    return all(map(str.isdigit, texts)) and any(map(CODE.fullmatch, texts))


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """The mark that most cells need. 1,5 needs a comma, but 1,500 can be read either way."""
    votes = sum((number(c, ".") is not None) - (number(c, ",") is not None) for c in cells)
    if votes == 0:
        return None
    return "." if votes > 0 else ","


def sample_of(column: pd.Series) -> list[Any]:
    """Some filled cells, from all parts of the column."""
    filled = column.iloc[:: 1 + len(column) // 200].dropna()
    if len(filled) < 20:
        filled = column.dropna()
    return filled.iloc[:: 1 + len(filled) // 200].tolist()
