"""What one cell means: a number, a gap, or text."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables.messages import TableError, some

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

Meanings = Mapping[Any, float]  # a cell, by its `key`, and the number that it stands for


def tidy(cell: Any) -> str:
    """A cell as one line of text, without stray spaces."""
    return unicodedata.normalize(
        "NFC", " ".join(str(cell).replace("\0", "").rstrip("\x1a").split())
    )


def key(cell: Any) -> str:
    return tidy(cell).casefold()


def is_gap(cell: Any) -> bool:
    if not isinstance(cell, str):
        return pd.isna(cell) is True
    return not cell[-1:].isdecimal() and key(cell) in GAPS


def number(cell: Any, decimal: str) -> float | None:
    """The cell's value when `decimal` is the decimal mark, or None if it is not a number."""
    if not isinstance(cell, str):
        is_real = pd.api.types.is_float(cell) or pd.api.types.is_integer(cell)
        return float(cell) if is_real else None
    text = SYMBOL.sub("", tidy(cell).translate(PLAIN), count=1)
    if not NUMBER[decimal].fullmatch(text):
        return None
    return float(re.sub(rf"[^\w+\-{decimal}]", "", text).replace(decimal, "."))


def is_number(cell: Any) -> bool:
    """With either decimal mark. A limit such as <0.5 counts, as it stands in a number's place."""
    if isinstance(cell, str):
        if cell.removeprefix("-").replace(".", "", 1).isdecimal():  # most are, and this is quick
            return True
        cell = cell.lstrip(LIMIT_SIGNS)
    return number(cell, ".") is not None or number(cell, ",") is not None


def mostly_numbers(cells: Iterable[Any], meanings: Meanings) -> bool:
    cells = [cell for cell in cells if not is_gap(cell)]
    votes = [is_number(cell) or key(cell) in meanings for cell in cells]
    if not all(votes):  # "<25" beside "25-29" is a class, and no limit
        votes = [
            vote and str(cell)[0] not in LIMIT_SIGNS
            for vote, cell in zip(votes, cells, strict=True)
        ]
    return 2 * sum(votes) >= len(votes)


def are_codes(cells: Iterable[Any]) -> bool:
    """Whole numbers that only make sense as text, such as 0492."""
    texts = [tidy(cell) for cell in cells if is_number(cell) and not is_gap(cell)]
    return all(map(str.isdigit, texts)) and any(map(CODE.fullmatch, texts))


def split_flag(cell: Any) -> tuple[Any, str]:
    """A number or a gap, and the letters or stars after it, as in "20.2 p"."""
    match = (
        re.fullmatch(r"(.+?) ?([^\W\d]{1,4}|\*+)", tidy(cell)) if isinstance(cell, str) else None
    )
    if match and (is_number(match[1]) or is_gap(match[1])):
        return match[1], match[2]
    return cell, ""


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


def to_numbers(
    column: pd.Series,
    decimal: str | None,
    meanings: Meanings,
    signs: list[Any],
    flags: Collection[str] = (),
) -> pd.Series:
    """Read the text in a column as numbers. What is no number stays, to be reported later.

    If every number carries a sign such as %, the column's name is added to `signs`.
    """
    codes, distinct = pd.factorize(column.astype(object))
    cells = [meanings.get(key(c), c) if isinstance(c, str) else c for c in distinct]
    if flags:
        parts = map(split_flag, cells)
        cells = [rest if flag in flags else c for c, (rest, flag) in zip(cells, parts, strict=True)]
    cells = [np.nan if is_gap(cell) else cell for cell in cells]
    texts = [cell for cell in cells if isinstance(cell, str)]
    mark = decimal or decimal_mark(texts) or _only_reading(texts, column.name)
    values = [tidy(cell) if (value := number(cell, mark)) is None else value for cell in cells]

    numbers = [cell for cell in distinct if number(cell, mark) is not None]
    units = {"".join(SYMBOL.findall(str(cell).translate(PLAIN))): cell for cell in numbers}
    if len(units) > 1:
        raise TableError(
            f"Column {column.name!r} mixes units, as in {some(units.values())}. "
            "Write all its values in the same way."
        )
    if any(units):
        signs.append(column.name)
    by_code = np.array([*values, np.nan], dtype=object)  # factorize gives a gap the code -1
    return pd.Series(by_code[codes], column.index, name=column.name).infer_objects()


def _only_reading(texts: list[str], name: object) -> str:
    for text in texts:
        point, comma = number(text, "."), number(text, ",")
        if None not in (point, comma) and point != comma:
            raise TableError(
                f"In column {name!r}, {text!r} could mean {point} or {comma}, and the file does "
                'not show which. Pass decimal="." or decimal="," to read_table.'
            )
    return "."
