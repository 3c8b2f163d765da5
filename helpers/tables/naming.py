"""Give each of a file's columns a name of its own."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from statistics import mode

from helpers.tables.cells import tidy
from helpers.tables.layout import Layout, Row, reach
from helpers.tables.messages import Notes, TableError, some


def header_of(lines: list[str], rows: list[Row], layout: Layout, notes: Notes) -> Row:
    """The names in the file, lined up with the columns of its data."""
    if not layout.header:
        return []
    data = [row for row in rows[layout.line_span] if reach(row) > 1] or [[""]]
    width = mode(map(reach, data))
    names = rows[layout.header - 1]
    if layout.separator == " ":
        names = _between_spaces(lines[layout.header - 1], width, layout)
    names = [tidy(name) for name in names or [""]]
    names[0] = names[0].removeprefix("# ")  # as NumPy writes a header
    above = rows[: layout.line_span.start]
    for pair in above[layout.header - 1 :][:2], above[: layout.header][-2:]:
        if not _tell_apart(names[layout.column_span]) and _tell_apart(joined := _with_groups(pair)):
            notes.append(("Two lines together give the names.", ""))
            return joined

    is_one_short = len(names) == width - 1
    rows_have_names = len({row[0] for row in data}) == len(data)
    could_be_r = layout.separator != "," or lines[layout.line_span.start].startswith('"')
    is_just_above = layout.header == layout.line_span.start
    if is_one_short and is_just_above and rows_have_names and could_be_r:
        notes.append(("The header is one name short, so the first column names the rows.", ""))
        return ["row name", *names]
    return names


def _between_spaces(line: str, width: int, layout: Layout) -> Row:
    line = line.strip().removeprefix("# ")
    names = next(layout.split([line]))
    further_apart = re.split(r"\s{2,}|\t", line)  # as names with spaces in them must be
    if len(names) > width and len(further_apart) >= width - 1:
        names = further_apart
    if len(names) not in (width, width - 1) and not layout.columns:
        raise TableError(
            f"the names on line {layout.header} do not match the {width} columns. Put each in "
            f"quotes. Or pass read_table the right line as header=, or header=False, "
            f"lines={layout.lines}."
        )
    return names


def _tell_apart(names: Row) -> bool:
    names = names[: reach(names)]
    return len(names) > 1 and all(names[1:]) and len(set(names)) == len(names)


def _with_groups(pair: list[Row]) -> Row:
    """Join a line of group names, as merged cells leave it, with the line below it."""
    if len(pair) < 2 or not 1 < reach(pair[0]) <= reach(pair[1]):
        return []
    groups: Iterable[str] = accumulate(map(tidy, pair[0]), lambda last, name: name or last)
    return [tidy(f"{group} {name}") for group, name in zip(groups, pair[1], strict=False)]


def unique_names(header: Row, width: int, notes: Notes) -> list[str]:
    blank = "unnamed" if header else "column"
    padded = header[:width] + [""] * (width - len(header))
    names = [name or f"{blank} {j + 1}" for j, name in enumerate(padded)]
    taken, counts, renamed = set(names), Counter[str](), []
    for j, name in enumerate(names):
        counts[name] += 1
        if counts[name] > 1:
            while f"{name} ({counts[name]})" in taken:
                counts[name] += 1
            names[j] = f"{name} ({counts[name]})"
            renamed.append(names[j])
    if renamed:
        notes.append((f"Names that repeat were numbered: {some(renamed)}.", ""))
    return names
