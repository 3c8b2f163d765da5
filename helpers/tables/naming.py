"""Name a file's columns, and turn a file that has its samples in columns."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

import numpy as np

from helpers.tables.cells import is_number, key, mostly_numbers, number, tidy
from helpers.tables.layout import Layout, Row, reach
from helpers.tables.messages import TableError, some
from helpers.tables.proposing import VARIABLE
from helpers.tables.source import as_csv

# Numbers that describe a gene or a peak. No value tells them from the samples beside them.
ANNOTATION = re.compile(r"(gene.?)?(chr\w*|start|end|length|width|position|entrez.*|id|m/?z|rt)")


def header_of(lines: list[str], rows: list[Row], layout: Layout, notes: list[str]) -> Row:
    """The names in the file, lined up with the columns of its data."""
    if not layout.header or not layout.lines:
        return []
    data = [row for row in rows[layout.lines[0] - 1 : layout.lines[1]] if reach(row) > 1]
    width = Counter(map(reach, data)).most_common(1)[0][0] if data else 0
    line = lines[layout.header - 1].strip().removeprefix("# ")
    names = rows[layout.header - 1]
    if layout.separator == " " and not layout.columns:
        widest = max(map(reach, data), default=0)
        names = next(layout.split([line]))
        if len(names) > widest:  # names with spaces in them lie further apart
            names = re.split(r"\s{2,}|\t", line)
        if len(names) not in (widest, widest - 1):
            raise TableError(
                f"the names on line {layout.header} do not match the {widest} columns. Put each in "
                f"quotes, or pass header=False, lines=({layout.lines[0]}, None) to read_table."
            )
    names = [tidy(name) for name in names]
    names[:1] = [name.removeprefix("# ") for name in names[:1]]  # as NumPy writes a header
    names = _with_second_line(names, rows[: layout.lines[0] - 1], layout.header - 1, notes)
    own_names = len({row[0] for row in data}) == len(data)
    could_be_r = layout.separator != "," or lines[layout.lines[0] - 1].startswith('"')
    if len(names) == width - 1 and own_names and could_be_r:
        notes.append("The header is one name short, so the first column was read as row names.")
        return ["row name", *names]
    return names


def _with_second_line(names: Row, top: list[Row], at: int, notes: list[str]) -> Row:
    """Join a line of group names, as merged cells leave it, with the line below it."""

    def tell_apart(names: Row) -> bool:
        return all(names[1:]) and len(set(names)) == len(names)

    for line in (at, at - 1):
        if not 0 <= line < len(top) - 1:
            continue
        upper, lower = top[line : line + 2]
        width = reach(lower)
        groups: Iterable[str] = accumulate(map(tidy, upper), lambda last, name: name or last)
        joined = [tidy(f"{a} {b}") for a, b in zip(groups, lower[:width], strict=False)]
        if width >= reach(upper) > 1 and tell_apart(joined) and not tell_apart(names[:width]):
            notes.append(f"Lines {line + 1} and {line + 2} together give the names.")
            return joined
    return names


def unique_names(header: Row, width: int, notes: list[str]) -> list[str]:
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
        notes.append(f"Names that repeat were numbered: {some(renamed)}.")
    return names


def turn(
    rows: list[Row], header: Row, layout: Layout, notes: list[str]
) -> tuple[bytes, Layout, list[int]]:
    """The table with a sample in each row, its layout, and each sample's column in the file."""
    first, last = layout.lines or (1, None)
    data = [row for row in rows[first - 1 : last] if reach(row) > 1]
    width = max(map(reach, data))
    above = [row for i, row in enumerate(rows[: first - 1]) if i + 1 != layout.header]
    describing = [row for row in above if 2 * sum(map(bool, row)) > width]
    grid = [row + [""] * (width - len(row)) for row in [header, *describing, *data]]
    columns = list(zip(*(row[:width] for row in grid), strict=True))

    def is_sample(column: tuple[str, ...]) -> bool:
        name, cells = key(column[0]), column[-len(data) :][:40]
        describes = ANNOTATION.fullmatch(name) or VARIABLE.fullmatch(name)
        return not describes and any(map(is_number, cells)) and mostly_numbers(cells, {})

    names = columns[0]
    steps = np.diff([number(cell, layout.decimal or ".") or 0 for cell in names[-len(data) :]])
    has_names = not is_sample(names) or (steps > 0).all() or (steps < 0).all()
    chosen = [j for j in range(1 if has_names else 0, width) if is_sample(columns[j])]
    if left := [grid[0][j] or j + 1 for j in sorted(set(range(1, width)) - set(chosen))]:
        notes.append(f"Columns that describe the rows, and are no samples: {some(left)}.")
    if not has_names:
        names = ("", *(f"row {i + 1}" for i in range(len(grid) - 1)))
    turned = [("sample", *names[1:]), *(columns[j] for j in chosen)]
    start = 0 if header else 1
    plain = replace(layout, encoding="utf-8", separator=",", quotes=True, columns=None)
    numbers = [layout.span.start + j + 1 for j in chosen]
    return as_csv(row[start:] for row in turned), replace(plain, header=1, lines=(2, None)), numbers
