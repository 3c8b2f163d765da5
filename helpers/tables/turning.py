"""Turn a file that has its samples in columns, so that each sample gets a line."""

import re
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np
import pandas as pd

from helpers.tables.cells import key, mostly_numbers, rough_value, tidy
from helpers.tables.layout import Layout, Row, reach
from helpers.tables.messages import Notes, TableError, some
from helpers.tables.proposing import VARIABLE
from helpers.tables.sheets import Sheet
from helpers.tables.source import as_csv

# Numbers that describe a gene or a peak. Other such columns get a question, by their values.
ANNOTATION = re.compile(r"(gene.?)?(chr\w*|start|end|length|width|position|entrez.*|id|m/?z|rt)")
ENOUGH = 100  # cells to judge a column by
ALIKE, UNLIKE = 0.7, 0.35  # rank correlations with a typical sample


def upright(sheet: Sheet, notes: Notes) -> Sheet:
    """With a sample in each line. Skipped parts stay as blanks, so the rest keep their numbers."""
    layout, start = sheet.layout, sheet.layout.line_span.start
    if layout.samples == "rows":
        return sheet
    rows = list(islice(sheet.rows(), layout.line_span.stop))
    width = max(map(reach, rows[start:]))
    for i, row in enumerate(rows):
        if i + 1 == layout.header:
            rows[i] = sheet.names
        elif reach(row) < 2 or (i < start and 2 * reach(row) <= width):  # a title or a remark
            rows[i] = []
    columns = [list(column) for column in zip_longest(*rows, fillvalue="")]
    tops = [column[start : start + ENOUGH] for column in columns]
    naming, samples = _roles_of(tops, [*sheet.names, *[""] * width], layout, notes)

    names = [f"row {i + 1}" for i in range(len(rows))] if naming is None else columns[naming]
    names = [tidy(name) if row else "" for name, row in zip(names, rows, strict=True)]
    if layout.header:
        names[layout.header - 1] = "sample"
    kept = {j: columns[j] for j in samples}
    lines = [kept.get(j, []) for j in range(len(columns))]
    plain = replace(layout, encoding="utf-8", separator=",", quotes=True, columns=None)
    plain = replace(plain, header=naming is not None and naming + 1, lines=(samples[0] + 1, None))
    return Sheet(as_csv(lines), plain, lines[: samples[0] + ENOUGH], names, describing=start)


def _roles_of(
    tops: list[Row], titles: Row, layout: Layout, notes: Notes
) -> tuple[int | None, list[int]]:
    """The column that names the measurements, if any does, and the columns that are samples."""
    meant = [layout.meant(cells) for cells in tops]
    values = pd.DataFrame([list(map(rough_value, cells)) for cells in meant]).T

    def is_sample(j: int) -> bool:
        describes = ANNOTATION.fullmatch(key(titles[j])) or VARIABLE.fullmatch(key(titles[j]))
        return not describes and mostly_numbers(meant[j]) and bool(values[j].count())

    filled = [j for j, cells in enumerate(tops) if any(cells) or titles[j]]
    chosen = [j for j in filled if j in range(len(tops))[layout.column_span]]
    first, naming = filled[0], None
    steps = values[first].dropna().diff().dropna()
    if first not in chosen or not is_sample(first) or (steps > 0).all() or (steps < 0).all():
        naming = first
        chosen = [j for j in chosen if tops[j] != tops[first]]  # wavelengths may stand again
    samples = [j for j in chosen if is_sample(j)]
    if not samples:
        raise TableError('no column holds numbers. If each row is a sample, pass samples="rows".')
    if skipped := sorted(set(chosen) - set(samples)):
        listed = some(titles[j] or j + 1 for j in skipped)
        notes.append((f"Columns that are no samples: {listed}.", ""))
    if not layout.columns:
        _ask_about_strangers(values[samples], titles)
    return naming, samples


def _ask_about_strangers(values: pd.DataFrame, titles: Row) -> None:
    """Samples usually agree on which rows are large. A column of positions or masses does not."""
    ranks = values.rank()
    with np.errstate(all="ignore"):
        likeness = ranks.corrwith(ranks.median(axis=1))
    last = likeness.index[-1] + 1
    strangers = likeness.index[(likeness < UNLIKE).cummin()]
    if len(values) >= 20 and len(strangers) and likeness.drop(strangers).median() > ALIKE:
        raise TableError(
            f"unlike the other columns, {some(titles[j] or j + 1 for j in strangers)} may be no "
            f"sample. If so, pass columns=({strangers[-1] + 2}, {last}) to read_table. To use "
            f"them all, pass columns=(1, {last})."
        )
