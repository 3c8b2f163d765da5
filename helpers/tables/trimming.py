"""Drop the lines and columns that are no part of a table, and ask about those that may be."""

from typing import Any

import pandas as pd

from helpers.tables.cells import is_comment, is_number
from helpers.tables.layout import reach
from helpers.tables.messages import Notes, TableError, place, some
from helpers.tables.sheets import Sheet


def trimmed(table: pd.DataFrame, converted: list[Any], sheet: Sheet, notes: Notes) -> pd.DataFrame:
    """`converted` names the columns of numbers that may still hold some text."""
    if len(skipped := _lines_to_skip(table, converted)):
        remarks = table.loc[skipped].dropna(how="all")
        if len(remarks):
            texts = some((row.dropna().iloc[0] for _, row in remarks[:3].iterrows()), 3)
            notes.append((f"Skipped as remarks: {place(remarks.index)} ({texts}).", ""))
        table = table.drop(skipped)
    for name in converted:  # a remark may have been their only text
        table[name] = table[name].infer_objects()
    if sheet.layout.separator == " ":
        _ask_about_short_lines(table, sheet)

    header = sheet.header
    unnamed = [j for j in range(table.shape[1]) if j >= len(header) or not header[j]]
    in_use = table.iloc[:, unnamed].notna().mean()
    for j, share in zip(unnamed, in_use, strict=True):
        if header and share and j >= reach(header) and (j >= len(header) or share < 0.5):
            _ask_about_stray_cells(table.iloc[:, j], sheet)
        if not share and not sheet.layout.columns and not sheet.describing:
            _ask_about_second_part(table, j)
    return table.drop(columns=in_use.index[in_use == 0])


def _lines_to_skip(table: pd.DataFrame, converted: list[Any]) -> pd.Index:
    """Comments, and empty lines and footnotes, which have no numbers. Asks if a table restarts."""
    comments = _comments(table.iloc[:, 0], table.columns[0] in converted)
    bare = table[table.select_dtypes("number").isna().all(axis=1) & ~comments]
    bare = bare[~bare[converted].map(is_number).any(axis=1)]
    if bare.empty:
        return table.index[comments]
    filled = bare.notna().to_numpy(bool).sum(axis=1)
    with_numbers = table.index[~comments].difference(bare.index)
    if with_numbers.empty:
        return bare.index[filled == 0]
    skipped = (filled <= 1) | (bare.index > with_numbers[-1])

    for line, words in bare.loc[~skipped, converted].dropna(thresh=2).iterrows():
        above = with_numbers[with_numbers < line]
        if len(above) and words.dropna().is_unique:
            raise TableError(
                f"line {line} ({some(words.dropna())}) seems to start another table. To read only "
                f"the first, pass lines=({table.index[0]}, {above[-1]}) to read_table."
            )
    return bare.index[skipped].union(table.index[comments])


def _comments(first: pd.Series, among_numbers: bool) -> pd.Series:
    """True for each line that starts with a "#". Among names, "#1" is one of them."""
    texts = first.unique() if first.dtype == object else []
    marked = [text for text in texts if isinstance(text, str) and text.startswith("#")]
    marked = [text for text in marked if among_numbers or is_comment(text)]
    return first.isin(marked)


def _ask_about_short_lines(table: pd.DataFrame, sheet: Sheet) -> None:
    """Between spaces an empty cell leaves no mark, and the cells after it move to the left."""
    width = reach(sheet.header) or int((table.count() > len(table) / 2).sum())
    width = min(width, table.shape[1])
    if suspects := set(table.index[table.iloc[:, width - 1].isna()]):
        for line, row in enumerate(sheet.rows(), 1):
            if line in suspects and len(row[sheet.layout.column_span]) < width:
                raise TableError(
                    f"line {line} has fewer than {width} cells, and spaces do not show which are "
                    "missing. Write NA in their place. If the table ends above that line, pass "
                    f"lines=({table.index[0]}, {line - 1}) to read_table."
                )


def _ask_about_stray_cells(column: pd.Series, sheet: Sheet) -> None:
    start, layout = sheet.layout.column_span.start, sheet.layout
    cause = (
        "a name with a space, which needs quotes" if layout.separator == " " else "a decimal comma"
    )
    raise TableError(
        f"{place(column.dropna().index[:1])} has more cells than the header has names. Look there "
        f"for an extra separator, such as {cause}. If the extra cells are only remarks, pass "
        f"columns=({start + 1}, {start + reach(sheet.header)}). If line {layout.header} holds no "
        "names, pass header=False."
    )


def _ask_about_second_part(table: pd.DataFrame, j: int) -> None:
    """Column j is empty. Two tables side by side end on different lines."""
    left, right = table.iloc[:, :j], table.iloc[:, j + 1 :]
    ends = [part.select_dtypes("number").last_valid_index() for part in (left, right)]
    if None not in ends and ends[0] != ends[1]:
        raise TableError(
            f"another table seems to start after the empty column {j + 1}. To read only the first, "
            f"pass columns=(1, {j}) to read_table. If it is all one, pass columns=(1, None)."
        )
