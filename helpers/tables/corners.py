"""Show the corners of a learner's file, with the role of each line and each column."""

import html
from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pandas as pd

from helpers.tables.cells import tidy
from helpers.tables.layout import reach
from helpers.tables.messages import TableError
from helpers.tables.naming import unique_names
from helpers.tables.reading import reopen
from helpers.tables.selection import Selection
from helpers.tables.source import open_text

SHADES = {"names": "#e69f00", "sample": "#0072b2", "measured": "#0072b2", "labels": "#009e73"}


@dataclass(repr=False)
class Corners:
    sentence: str
    roles: list[str]  # of the columns
    lines: list[tuple[str, str, list[str]]]  # each one's number, role and cells

    def __repr__(self) -> str:
        rows = [["", "", *self.roles], *([line, role, *cells] for line, role, cells in self.lines)]
        return "\n".join([self.sentence, *(" | ".join(row) for row in rows)])

    def _repr_html_(self) -> str:
        heads = "".join(f"<th>{role}</th>" for role in ["line", "role", *self.roles])
        body = ""
        for line, role, cells in self.lines:
            body += f"<tr><th>{line}</th><th>{role}</th>"
            for cell, column_role in zip(cells, self.roles, strict=True):
                is_used = role in SHADES and column_role in SHADES
                leading = role if role in ("names", "labels") else column_role
                shade = f"{SHADES[leading]}33" if is_used else "transparent"
                body += f'<td style="background-color:{shade}">{_as_html(cell)}</td>'
            body += "</tr>"
        table = f"<table><thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table>"
        return f"<p>{_as_html(self.sentence)}</p>{table}"


def _as_html(text: str) -> str:
    return html.escape(text).replace("$", "<span>$</span>")  # so that it starts no formula


def corners(table: pd.DataFrame, selection: Selection | None = None) -> Corners:
    """The first and last lines and columns of the file that `table` was read from."""
    sheet = reopen(table.attrs)
    if sheet is None:
        raise TableError("This table's file is unknown, or has changed. Run read_table again.")
    file, layout = sheet.file, sheet.file.layout
    first = layout.lines[0] if layout.lines else 1
    with open_text(file.data, layout) as text:
        numbered: Any = enumerate(layout.split(text), 1)
        top = list(islice(((i, row) for i, row in numbered if any(row)), first + 3))
        if b'"' not in file.data:  # then a line is a row, and only the last ones need splitting
            last = deque(enumerate(text, top[-1][0] + 1), maxlen=1000)
            numbered = zip(
                [i for i, _ in last], layout.split(line for _, line in last), strict=True
            )
        bottom = deque(((i, row) for i, row in numbered if any(row)), maxlen=2)
    lines = dict(
        [*top[:2], *(line for line in top if line[0] == layout.header), *top[-6:], *bottom]
    )
    width = max(map(reach, lines.values()))
    shown = sorted({*range(min(width, 6)), *range(max(0, width - 2), width)})

    samples = table.index if selection is None else selection.data.index
    names = unique_names(file.header, width, [])

    def sample_role(place: int) -> str:
        return "sample" if place in samples else "left out" if place in table.index else "skipped"

    def line_role(line: int) -> str:
        if line == layout.header:
            return "names"
        if not sheet.turned_from:
            return sample_role(line)
        return _column_role(tidy(lines[line][layout.span][0]), table, selection)

    def column_role(j: int) -> str:
        if j not in range(width)[layout.span]:
            return "skipped"
        if sheet.turned_from:
            return (
                "names"
                if j == layout.span.start and j + 1 not in table.index
                else sample_role(j + 1)
            )
        return _column_role(names[j - layout.span.start], table, selection)

    columns = _with_breaks(shown)
    result = Corners(_sentence(table), ["…" if j is None else column_role(j) for j in columns], [])
    for line in _with_breaks(sorted(lines)):
        if line is None:
            result.lines.append(("⋮", "", [""] * len(columns)))
        else:
            row = lines[line] + [""] * width
            cells = ["…" if j is None else _short(row[j]) for j in columns]
            result.lines.append((str(line), line_role(line), cells))
    return result


def _column_role(name: Any, table: pd.DataFrame, selection: Selection | None) -> str:
    if name not in table.columns:
        return "skipped"
    if selection is None:
        return "measured" if table[name].dtype.kind in "iuf" else "text"
    if selection.labels is not None and name == selection.labels.name:
        return "labels"
    return "measured" if name in selection.data.columns else "set aside"


def _sentence(table: pd.DataFrame) -> str:
    unit = table.index.name
    texts = table.iloc[:1, :20].select_dtypes(exclude="number").dropna(axis=1)
    example = (
        f", such as {_short(texts.iloc[0, 0])!r} in {unit} {table.index[0]}" if texts.size else ""
    )
    return f"Each {unit} of the file is taken to be one sample{example}. There are {len(table):,}."


def _with_breaks(numbers: list[int]) -> list[int | None]:
    """Such as 1, 2, None, 9, 10."""
    spaced: list[int | None] = []
    for before, number in zip([numbers[0], *numbers], numbers, strict=False):
        spaced += [None, number] if number > before + 1 else [number]
    return spaced


def _short(cell: Any) -> str:
    text = tidy(cell)
    return text if len(text) <= 22 else f"{text[:21]}…"
