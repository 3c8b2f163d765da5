"""Give back their text to cells that were read as numbers or gaps, such as 1.10 and NA."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from helpers.tables.naming import unique_names
from helpers.tables.parsing import parse_as_text, to_numbers
from helpers.tables.sheets import reopen
from helpers.tables.turning import upright


def as_written(columns: pd.DataFrame, attrs: Mapping[Any, Any]) -> pd.DataFrame:
    """Read these columns from their file again. A cell that the learner has changed stays so."""
    names = {name for name, c in columns.items() if c.dtype.kind in "biuf" or c.hasnans}
    file = reopen(attrs) if names and columns.index.name in ("line", "column") else None
    if file is None:
        return columns
    sheet, columns = upright(file, []), columns.copy()
    all_names = unique_names(sheet.header, max(map(len, sheet.top)), [])
    numbered = enumerate(all_names, sheet.layout.column_span.start)
    name_at = {j: name for j, name in numbered if name in names}
    texts = parse_as_text(sheet, list(name_at)) if name_at else pd.DataFrame()
    for name, text in texts.rename(columns=name_at).reindex(columns.index).items():
        column, values = columns[name], pd.to_numeric(text, errors="coerce")
        if column.dtype.kind in "iuf" and not values.equals(column):
            values, _ = to_numbers(text, sheet.layout)
        columns[name] = text.where((values == column) | column.isna(), column)
    return columns
