"""Propose the parts of a layout that the learner has not stated, from the file's first rows."""

import re
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from helpers.tables.axes import signs_of_names
from helpers.tables.cells import decimal_mark, is_comment, is_gap, is_number, key, tidy
from helpers.tables.layout import Layout, Row, reach
from helpers.tables.messages import Notes, TableError, some

FULL = 0.6  # a line with fewer filled cells than this share of the usual is no line of the table
# Values cannot tell a table of genes from one of patients, but its first name usually does.
VARIABLE = re.compile(r"(gene|probe|transcript|protein|otu|asv|taxon|metabolite|feature)s?.?(id)?")


def ends_of(row: Row, width: int) -> Row:
    """Of a wide table, the first 30 cells and the last 10 are enough to judge by."""
    row = row[:width] + [""] * (width - len(row))
    return row[:30] + row[30:][-10:]


def propose(rows: list[Row], layout: Layout, notes: Notes) -> Layout:
    """Settle the line of names, the lines of data, which way round, and the decimal mark."""
    width = max((reach(row[layout.column_span]) for row in rows), default=0)
    if width < 2:
        raise TableError("it has no line with two cells. If it has, pass separator= to read_table.")
    seen = [layout.meant(ends_of(row[layout.column_span], width)) for row in rows]
    header, first = _find_start(rows, _kinds_of(seen), layout)
    if not header < first <= len(rows):
        raise TableError("no rows of numbers were found below the names.")
    if not layout.lines and (layout.header is None or layout.header is True):
        header, first = _numbers_as_names(seen, header, first, layout.header, notes)

    samples = layout.samples or _which_way(seen, header, first)
    skipped = [line for line in range(1, first) if line != header and reach(rows[line - 1])]
    if skipped and samples == "rows":
        texts = some((tidy(" ".join(rows[line - 1][:20])) for line in skipped), 3)
        notes.append((f"Skipped above the data: line {some(skipped)} ({texts}).", ""))
    layout = replace(layout, header=header or False, lines=layout.lines or (first, None))
    marked = (cell for cell in chain(*seen[layout.line_span]) if set(str(cell)) & {".", ","})
    decimal = decimal_mark(islice(marked, 200))
    if layout.separator == ",":  # a decimal comma is then in quotes, and holds for its column alone
        decimal = None if decimal == "," else "."
    return replace(layout, samples=samples, decimal=layout.decimal or decimal)


def _kinds_of(seen: list[Row]) -> str:
    """A letter for each line, by what it has in the columns that are mostly numbers further down.

    D is data, and d a few numbers. W is words, and w a remark. A dot is nothing at all.
    """
    filled = np.array([[not is_gap(cell) for cell in row] for row in seen])
    numeric = np.array([[is_number(cell) for cell in row] for row in seen])
    counts = filled.sum(axis=1)
    full = counts >= FULL * np.quantile(counts[counts > 0], 0.75) if counts.any() else counts > 0
    lower = np.flatnonzero(full)[full.sum() // 2 :]
    measured = 2 * numeric[lower].sum(axis=0) > filled[lower].sum(axis=0)
    if not measured.any():  # a table of words, which its first full line names
        return "." * full.argmax() + "W" + "D" * (len(seen) - full.argmax() - 1)
    numbers = numeric[:, measured].sum(axis=1)
    words = filled[:, measured].sum(axis=1) - numbers
    several = min(2, measured.sum())
    tests = {
        "#": np.array([is_comment(row[0]) for row in seen]) & (words > 0),
        "W": (words > numbers) & (full | (words >= several)),
        "w": (words > numbers) | ((words > 0) & ~full),
        "D": full & (numbers >= several),
        "d": numbers > 0,
    }
    return "".join(np.select(list(tests.values()), list(tests), "."))


def _find_start(rows: list[Row], kinds: str, layout: Layout) -> tuple[int, int]:
    """The line of names, or 0, and the first line of data."""
    # One or two lines of numbers may be settings above the table. Three together are data.
    data = re.search("D([^W]*D){2}", kinds) or re.search("D|$", kinds)
    start = data.start() if data else 0
    above = kinds[: layout.line_span.start or start]
    words = re.search("W[Ww#]*(?=[^W]*$)", above) or re.search("#(?=[.]*$)", above)
    header = _best_names(rows, range(*words.span()), start) if words else 0
    if layout.header is not None and layout.header is not True:
        header = int(layout.header)

    if layout.lines:
        return header, layout.lines[0]
    if header:
        start = words.end() if words and words.start() < header <= words.end() else header
    else:
        start = len(kinds[:start].rstrip("d"))
    while start < len(rows) and not reach(rows[start]):
        start += 1
    return header, start + 1


def _best_names(rows: list[Row], choices: range, start: int) -> int:
    """Of the lines of words above the data, the one that best gives each column its own name."""
    width = max(map(reach, rows[start : start + 20]), default=0)

    def merit(i: int) -> int:
        names = {tidy(cell) for cell in ends_of(rows[i], width) if not is_number(cell)}
        return len(names - {""}) - max(0, reach(rows[i]) - width)

    best = max(choices, key=merit)
    is_title = 2 * reach(rows[best]) <= width and best + 1 < start
    return 0 if is_title else best + 1


def _numbers_as_names(
    seen: list[Row], header: int, first: int, stated: bool | None, notes: Notes
) -> tuple[int, int]:
    """The top row of numbers may be years or wavelengths, and so may the row below it."""
    if stated and not header:
        return first, first + 1
    names = [tidy(cell) for cell in seen[header - 1] if tidy(cell)] if header else []
    has_names = len(set(names)) == len(names) > FULL * reach(seen[first - 1])
    signs = signs_of_names(seen[first - 1], seen[first:], has_names)
    if signs == 1:
        as_data = f"lines=({first}, None)" if header else "header=False"
        raise TableError(
            f"line {first} ({some(seen[first - 1])}) may hold names, such as years or wavelengths. "
            f"If it does, pass header={first} to read_table. If it is a sample, pass {as_data}."
        )
    if signs > 1:
        notes.append((f"Line {first} was read as names.", "If it is data, pass header=False."))
        return _numbers_as_names(seen, first, first + 1, None, notes)
    if not header:
        notes.append((f"Line {first} was read as data.", "If it holds names, pass header=True."))
    return header, first


def _which_way(seen: list[Row], header: int, first: int) -> str:
    """Ask when the corner names variables, or when a row puts the columns into classes."""
    signs = []
    if header and VARIABLE.fullmatch(key(seen[header - 1][0]).lstrip("# ")):
        signs.append(f"its first column is called {seen[header - 1][0]!r}")
    for line in range(header + 1, first):
        name, *classes = map(tidy, seen[line - 1])
        repeat = all(classes.count(each) > 1 for each in classes)
        if name and repeat and len(set(classes) - {""}) > 1:
            signs.append(f"line {line} seems to put the columns into classes")
    if signs:
        raise TableError(
            f"it may have a sample in each column, as {signs[0]}. If it has, pass "
            'samples="columns" to read_table. If each row is a sample, pass samples="rows".'
        )
    return "rows"
