"""Which columns of numbers are no measurements: identifiers, row numbers and classes."""

import re

import numpy as np
import pandas as pd

from helpers.tables.messages import TableError, some

ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|id[\W_].*|(sample|case|row|subject|patient)[\W_]?(number|n[or]\.?))"
    r"|.*[a-z]I[dD]"
)
COUNTER_NAME = re.compile(r"(?i)unnamed:? \d+|row name|index|row|n[or°]\.?|#|sample|case")
CLASS_NAME = re.compile(
    r"(?i)(.*[\W_])?(class|group|label|category|cluster|species|variety|cultivar|treatment|type"
    r"|klasse|gruppe|classe|groupe|clase|grupo|クラス|グループ)([\W_]?(id|no|code))?"
)
ROW_NAMES = ["unnamed 1", "row name"]  # R and pandas write them first, with no name above
MOST_CLASSES = 20


def whole_columns(numbers: pd.DataFrame) -> pd.Index:
    """Those that start with whole numbers, and names of rows. Only they need a closer look."""
    top = numbers.iloc[:100].to_numpy(float)
    is_whole = ((top == top.round()) | np.isnan(top)).all(axis=0)
    is_whole[:1] |= any(ID_NAME.fullmatch(str(name)) for name in numbers.columns[:1])
    return numbers.columns[is_whole | numbers.columns.isin(ROW_NAMES)]


def is_class(name: object, table: pd.DataFrame) -> bool:
    if not CLASS_NAME.fullmatch(str(name)):
        return False
    values = table[name].dropna()
    return 2 <= values.nunique() <= min(len(values) - 1, max(MOST_CLASSES, len(values) / 10))


def is_identifier(name: object, numbers: pd.DataFrame) -> bool:
    if ID_NAME.fullmatch(str(name)) or name in ROW_NAMES:
        return True
    is_first = name == numbers.columns[0]
    named = bool(COUNTER_NAME.fullmatch(str(name)))
    if not (is_first or named):
        return False
    values = numbers[name].dropna()
    if len(values) < 3 or (values % 1).any():
        return False
    steps = np.diff(values)
    if named:
        return np.mean(steps == 1) > 0.7 or (is_first and values.is_unique)
    return bool((steps == 1).all()) and not values.between(1800, 2100).all()


def ask_about_unnamed(numbers: pd.DataFrame, kept: set[object]) -> None:
    """With no names to go by, a column at the edge that is unlike the rest needs a decision."""
    sample = numbers.iloc[:: 1 + len(numbers) // 1000]
    if sample.shape[1] > 30:
        sample = sample.iloc[:, [*range(29), -1]]
    edges = sample.columns[[0, 1, -1]].unique().intersection(whole_columns(sample), sort=False)
    questions = {}
    for name in edges.difference(list(kept), sort=False):
        column, others = sample[name], sample.drop(columns=name)
        different = column.nunique()
        few = min(MOST_CLASSES, len(sample) / 3, others.nunique().median() / 3)
        large = 100 * others.abs().max().median()
        if 2 <= different <= few:
            questions[name] = f"{name!r} looks like classes (if so, pass label={name!r})"
        elif name == sample.columns[0] and different > 0.8 * len(sample) and column.min() > large:
            questions[name] = f"{name!r} looks like identifiers (if so, pass leave_out=[{name!r}])"
    if questions:
        raise TableError(
            f"The file does not name its columns. {', and '.join(questions.values())}. These are "
            f"settings of select_measurements. For measurements, pass keep=[{some(questions)}]."
        )
