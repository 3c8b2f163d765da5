"""Run a lesson for the site: each figure becomes a file, and so does each frame of a slider."""

import base64
import hashlib
import html
import io
import json
import re
import tempfile
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from IPython.display import display
from nbclient import NotebookClient
from PIL import Image

import helpers.display.output
import helpers.explorers
from helpers.explorers import Draw, describe_sliders, draw_frame, starting_places
from helpers.files import write_whole

DPI = 130  # enough for a projector
PICTURE = re.compile(r'style="max-width:100%" src="data:image/png;base64,(.*?)"')


def run_with_frames(path: Path, site: Path, most: int) -> Any:
    lesson = nbformat.read(path, as_version=4)
    (site / "frames").mkdir(parents=True, exist_ok=True)
    setup = f"""import sys; sys.path.append({str(Path(__file__).parents[1])!r})
import web.frames
web.frames.take_over({str(site)!r}, {path.name[:2]!r}, {most}, {_named_numbers(lesson)})"""
    lesson.cells.insert(0, nbformat.v4.new_code_cell(setup))
    with tempfile.TemporaryDirectory() as scratch:
        NotebookClient(lesson, timeout=1200, coalesce_streams=True).execute(cwd=scratch)
    del lesson.cells[0]
    for cell in lesson.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data = {"text/html": _with_file(output.data["text/html"], site)}
                output.metadata = {}
    print(path.name, flush=True)
    return lesson


def _named_numbers(lesson: Any) -> list[list[float]]:
    """For each figure with sliders, the numbers in the prose around it."""
    named = []
    for i, cell in enumerate(lesson.cells):
        if cell.cell_type == "code" and re.search(r"^explore\(", cell.source, re.MULTILINE):
            near = lesson.cells[max(0, i - 2) : i + 3]
            prose = " ".join(each.source for each in near if each.cell_type == "markdown")
            numbers = re.findall(r"(?<![\w.])\d+(?:\.\d+)?", re.sub(r"(?m)^#.*|,(?=\d)", "", prose))
            named.append([float(number) for number in numbers])
    return named


def _with_file(page: str, site: Path) -> str:
    """Move the picture out of the HTML, into a file that loads when it comes into view."""

    def save(match: re.Match[str]) -> str:
        picture = Image.open(io.BytesIO(base64.b64decode(match[1]))).convert("RGB")
        webp = io.BytesIO()
        picture.save(webp, "webp", quality=88)
        name = f"frames/{hashlib.sha256(webp.getvalue()).hexdigest()[:16]}.webp"
        write_whole(site / name, webp.getvalue(), replace=True)
        width, height = (round(side * 96 / DPI) for side in picture.size)
        return f'class="pca-figure" loading="lazy" width="{width}" height="{height}" src="{name}"'

    return PICTURE.sub(save, page)


def take_over(site: str, lesson: str, most: int, named: list[list[float]]) -> None:
    """In the lesson's kernel: replace `explore` with a function that draws all its frames."""
    helpers.display.output.DPI = DPI
    remaining = iter(enumerate(named))

    def explore(draw: Draw, alt: str, **ranges: Iterable[object]) -> None:
        number, numbers = next(remaining)
        values = {name: list(options) for name, options in ranges.items()}
        values = thinned(values, starting_places(draw, values), numbers, most)
        frames = {}
        for places in product(*(range(len(options)) for options in values.values())):
            page = _with_file(draw_frame(draw, alt, values, places)["text/html"], Path(site))
            frames["-".join(map(str, places))] = page
        key = f"{lesson}-{number}"
        script = f"pcaFrames[{json.dumps(key)}]({json.dumps(frames)});"
        write_whole(Path(site, "frames", f"{key}.js"), script.encode(), replace=True)
        start = starting_places(draw, values)
        about = json.dumps({"key": key, "sliders": describe_sliders(values), "start": start})
        first = frames["-".join(map(str, start))]
        page = f'<div class="pca-explorer" data-about="{html.escape(about)}">{first}</div>'
        display({"text/html": page}, raw=True)

    helpers.explorers.explore = explore


def thinned(
    values: dict[str, list[Any]], start: list[int], named: list[float], most: int
) -> dict[str, list[Any]]:
    """About `most` combinations, with both ends of each slider, its start, and the named values."""
    kept, room = {}, float(most)
    starts = dict(zip(values, start, strict=True))
    for done, name in enumerate(sorted(values, key=lambda name: len(values[name]))):
        options = values[name]
        count = max(2, round(room ** (1 / (len(values) - done))))
        places = {starts[name], *(i for i, value in enumerate(options) if value in named)}
        # A long range of sizes, such as k, changes most near its start.
        is_size = name == "k" and len(options) > 50
        steps = np.linspace(0, 1, max(3, count - len(places) + 1)) ** (2.5 if is_size else 1)
        places |= set(np.round(steps * (len(options) - 1)).astype(int).tolist())
        kept[name] = options if count >= len(options) else [options[i] for i in sorted(places)]
        room /= len(kept[name])
    return {name: kept[name] for name in values}
