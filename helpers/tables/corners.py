"""Show the corners of a learner's file, with the role of each line and each column."""

import html
from dataclasses import dataclass

import pandas as pd

from helpers.tables.cells import tidy
from helpers.tables.layout import reach
from helpers.tables.messages import TableError, short
from helpers.tables.naming import unique_names
from helpers.tables.selection import Selection
from helpers.tables.sheets import reopen
from helpers.tables.turning import upright

SHADES = {"names": "#e69f00", "labels": "#009e73", "measured": "#0072b2", "sample": "#0072b2"}


@dataclass(repr=False)
class Corners:
    sentence: str
    roles: list[str]  # of the columns
    lines: list[list[str]]  # each one's number, its role, and its cells

    def __repr__(self) -> str:
        return "\n".join([self.sentence, *map(" | ".join, [["", "", *self.roles], *self.lines])])

    def _repr_html_(self) -> str:
        heads = "".join(f"<th>{role}</th>" for role in ["line", "role", *self.roles])
        body = ""
        for line, role, *cells in self.lines:
            shaded = (_shaded(cell, {role, r}) for cell, r in zip(cells, self.roles, strict=True))
            body += f"<tr><th>{line}</th><th>{role}</th>{''.join(shaded)}</tr>"
        table = f"<table><thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table>"
        return f"<p>{_as_html(self.sentence)}</p>{table}"


def _shaded(cell: str, roles: set[str]) -> str:
    shades = [f"{shade}33" for role, shade in SHADES.items() if role in roles]
    shade = shades[0] if roles.issubset(SHADES) else "transparent"
    return f'<td style="background-color:{shade}">{_as_html(cell)}</td>'


def _as_html(text: str) -> str:
    return html.escape(text).replace("$", "<span>$</span>")  # so that it starts no formula


def corners(table: pd.DataFrame, selection: Selection | None = None) -> Corners:
    """The first and last lines and columns of the file that `table` was read from."""
    file = reopen(table.attrs)
    if file is None:
        raise TableError("This table's file is unknown, or has changed. Run read_table again.")
    top = [each for each in enumerate(file.top, 1) if any(each[1])]
    top = top[: file.layout.line_span.start + 4]
    header = [(int(file.layout.header), file.names)] if file.layout.header else []
    lines = dict([*top[:2], *top[-6:], *file.last_rows(), *header])
    width = max(map(reach, lines.values()))
    columns = [j for j in range(1, width + 1) if j <= 6 or j > width - 2]

    sheet = upright(file, [])
    names = unique_names(sheet.header, max(width, *map(len, sheet.top)), [])
    name_at = dict(enumerate(names, sheet.layout.column_span.start + 1))
    samples = table.index if selection is None else selection.data.index

    def sample_role(place: int) -> str:
        if place in table.index:
            return "sample" if place in samples else "left out"
        return "names" if place == sheet.layout.header else "skipped"

    def variable_role(place: int) -> str:
        name = name_at.get(place)
        if name not in table.columns:
            return "skipped"
        if selection is None:
            return "measured" if table[name].dtype.kind in "iuf" else "text"
        if selection.labels is not None and name == selection.labels.name:
            return "labels"
        return "measured" if name in selection.data.columns else "set aside"

    line_role, column_role = sample_role, variable_role
    if sheet is not file:
        line_role, column_role = variable_role, sample_role
    shown = _with_breaks(columns)
    result = Corners(_sentence(table), [column_role(j) if j else "…" for j in shown], [])
    for line in _with_breaks(sorted(lines)):
        row = ["…" if line else "", *lines.get(line, []), *[""] * width]
        role = "names" if line == file.layout.header else line_role(line)
        lead = [str(line), role] if line else ["⋮", ""]
        result.lines.append(lead + [short(tidy(row[j]), 22) for j in shown])
    return result


def _sentence(table: pd.DataFrame) -> str:
    unit = table.index.name
    texts = table.iloc[:1, :20].select_dtypes(exclude="number").dropna(axis=1)
    example = ""
    if texts.size:
        example = f", such as {short(tidy(texts.iloc[0, 0]), 22)!r} in {unit} {table.index[0]}"
    return f"Each {unit} of the file is taken to be one sample{example}. There are {len(table):,}."


def _with_breaks(numbers: list[int]) -> list[int]:
    """With a 0 wherever some are missing, such as 1, 2, 0, 9, 10."""
    spaced: list[int] = []
    for number in numbers:
        spaced += [0, number] if spaced and number > spaced[-1] + 1 else [number]
    return spaced
