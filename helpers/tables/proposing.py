"""Propose the parts of a layout that the learner has not stated, from the file's first lines."""

import re
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from helpers.tables.axes import Evidence, evidence_of_names
from helpers.tables.cells import decimal_mark, is_gap, is_number, key, split_flag, tidy
from helpers.tables.layout import Layout, Row, reach
from helpers.tables.messages import TableError, some

MOST_COLUMNS = 40  # of a wide table, the first 30 and the last 10 are enough to judge by
# Values cannot tell a table of genes from one of patients, but its first name usually does.
VARIABLE = re.compile(r"(gene|probe|transcript|protein|otu|asv|taxon|metabolite|feature)s?.?(id)?")


def corner_cells(row: Row, width: int) -> Row:
    row = row[:width] + [""] * (width - len(row))
    return row if width <= MOST_COLUMNS else row[: MOST_COLUMNS - 10] + row[-10:]


def propose(rows: list[Row], layout: Layout, notes: list[str]) -> Layout:
    """Settle the line of names, the lines of data, the decimal mark and which way round."""
    width = max(map(reach, rows), default=0)
    if width < 2:
        raise TableError("it has no line with two cells. If it has, pass separator= to read_table.")
    seen = [corner_cells(row, width) for row in rows]
    if layout.flags:
        seen = [[split_flag(cell)[0] for cell in row] for row in seen]
    header, first = _find_start(rows, seen, layout)
    if first > len(rows) or first <= header:
        raise TableError("no rows of numbers were found below the names.")
    if not layout.lines and layout.header is not False:
        header, first = _numbers_as_names(seen, header, first, layout.header, notes)
    if not header and layout.header is None:
        notes.append(f"Line {first} was read as data. If it holds names, pass header=True.")

    samples = layout.samples or _which_way(seen, header, first)
    skipped = [i + 1 for i in range(first - 1) if i + 1 != header and reach(rows[i])]
    if skipped and samples == "rows":
        texts = some((tidy(" ".join(rows[line - 1][:20])) for line in skipped), 3)
        notes.append(f"Above the data, and not read as samples: line {some(skipped)} ({texts}).")
    lines = layout.lines or (first, None)
    marked = (cell for cell in chain(*seen[first - 1 : lines[1]]) if "." in cell or "," in cell)
    decimal = layout.decimal or decimal_mark(islice(marked, 500))
    if layout.separator == "," and not layout.decimal:  # quoted 1,5: let each column show its own
        decimal = None if decimal == "," else "."
    return replace(layout, header=header or False, lines=lines, samples=samples, decimal=decimal)


def _find_start(rows: list[Row], seen: list[Row], layout: Layout) -> tuple[int, int]:
    """The line of names, or 0, and the first line of data."""
    meanings = layout.meanings
    filled = np.array([[not is_gap(cell) for cell in row] for row in seen])
    numeric = np.array([[is_number(c) or key(c) in meanings for c in row] for row in seen]) & filled
    counts = filled.sum(axis=1)
    if counts.max() < 2:
        raise TableError("no rows of numbers were found.")
    full = counts >= max(2, 0.6 * np.quantile(counts[counts > 0], 0.75))
    lower = np.flatnonzero(full)[full.sum() // 2 :]
    measured = 2 * numeric[lower].sum(axis=0) > filled[lower].sum(axis=0)  # columns of numbers
    numbers = numeric[:, measured].sum(axis=1)
    words = filled[:, measured].sum(axis=1) - numbers
    is_data = full & (numbers >= np.maximum(words, min(2, measured.sum())))
    is_names = full & (words > numbers)

    if not measured.any():  # words only: the first full row names them
        is_names[full.argmax()] = True
    start = _first_run(is_data & ~is_names, is_names)
    if start and not is_names[:start].any():  # a header may be too short, which the reader reports
        is_names[start - 1] = words[start - 1] > 1 and not seen[start - 1][0].startswith("#")

    if layout.lines:
        start = layout.lines[0] - 1
    elif type(layout.header) is int:
        start = layout.header
    elif is_names[:start].any():  # the data begin below the last words, though maybe with gaps
        start = int(np.flatnonzero((is_names | (words > numbers))[:start])[-1]) + 1
    else:
        while start and numbers[start - 1] and not words[start - 1] and counts[start - 1] > 1:
            start -= 1
    while not layout.lines and start < len(rows) and not counts[start]:
        start += 1
    if type(layout.header) is int or layout.header is False:
        return int(layout.header), start + 1
    return _best_names(rows, is_names, start), start + 1


def _first_run(is_data: np.ndarray, is_names: np.ndarray) -> int:
    """One or two rows of numbers may be settings above the table. Three together are data."""
    data = np.flatnonzero(is_data)
    if len(data) == 0:
        return len(is_data)
    runs = np.cumsum(is_names)[data]  # a row of names starts a new run
    lengths = np.minimum(np.bincount(runs)[runs], 3)
    return int(data[lengths.argmax()])


def _best_names(rows: list[Row], is_names: np.ndarray, start: int) -> int:
    """Of the text lines just above the data, the one that gives each column its own name."""
    above = np.flatnonzero(is_names[:start]).tolist()
    if not above:
        return 0
    width = max(map(reach, rows[start : start + 20]), default=0)
    together = [i for i in above if is_names[i : above[-1]].all()]

    def merit(i: int) -> tuple[bool, int, bool]:
        is_comment = rows[i][0].startswith("# ")
        different = len({tidy(cell) for cell in rows[i][:width]} - {""})
        return not is_comment, different, reach(rows[i]) <= width

    return max(together, key=merit) + 1


def _numbers_as_names(
    seen: list[Row], header: int, first: int, stated: bool | int | None, notes: list[str]
) -> tuple[int, int]:
    """The top row of numbers may be years or wavelengths, and so may the row below it."""
    if stated is True and not header:
        return first, first + 1
    names = [tidy(cell) for cell in seen[header - 1] if tidy(cell)] if header else []
    has_names = len(set(names)) == len(names) > 0
    evidence = evidence_of_names(seen[first - 1], seen[first:], has_names)
    if evidence is Evidence.NONE or type(stated) is int:
        return header, first
    if evidence is Evidence.DIVIDED:
        as_data = f"lines=({first}, None)" if header else "header=False"
        raise TableError(
            f"line {first} ({some(seen[first - 1])}) may hold names, such as years or wavelengths. "
            f"If it does, pass header={first} to read_table. If it is a sample, pass {as_data}."
        )
    notes.append(f"Line {first} was read as names. If it is data, pass header=False.")
    return _numbers_as_names(seen, first, first + 1, None, notes)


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
