"""Build the site: a front page, the docs, and a page and a slide deck for each lesson."""

import argparse
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from web.decks import write_deck
from web.frames import run_with_frames
from web.pages import build_pages

from helpers import NOTEBOOKS
from helpers.explorers import SCRIPT
from helpers.files import write_whole

STATIC = Path(__file__).parent / "web" / "static"
FROM_THE_WEB = "https://cdn.jsdelivr.net/npm/{name}@{version}"
FROM_THE_FOLDER = "node_modules/{name}"  # where `make site-offline` has npm put them
VERSIONS = {"mathjax": "3.2.2", "reveal.js": "5.2.1"}


def build_site(folder: Path, *, offline: bool, frames: int) -> None:
    pattern = FROM_THE_FOLDER if offline else FROM_THE_WEB
    libraries = {name: pattern.format(name=name, version=v) for name, v in VERSIONS.items()}
    folder = folder.resolve()
    shutil.rmtree(folder / "frames", ignore_errors=True)
    shutil.copytree(STATIC, folder / "_static", dirs_exist_ok=True)
    sliders = SCRIPT.read_bytes().replace(b"export default", b"window.pcaSliders =")
    write_whole(folder / "_static" / "sliders.js", sliders, replace=True)  # file:// bars modules

    os.environ["TQDM_DISABLE"] = "1"  # no progress bars in the pages
    paths = sorted(NOTEBOOKS.glob("*.ipynb"))
    with ThreadPoolExecutor(2) as pool:
        ran = pool.map(partial(run_with_frames, site=folder, most=frames), paths)
        lessons = {path.stem: lesson for path, lesson in zip(paths, ran, strict=True)}
    for name, lesson in lessons.items():
        write_deck(name, lesson, folder, libraries)
    with tempfile.TemporaryDirectory() as scratch:
        build_pages(lessons, Path(scratch), folder, libraries["mathjax"])
    print(f"Open {folder / 'index.html'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build"))
    parser.add_argument("--offline", action="store_true", help="use FOLDER/node_modules")
    parser.add_argument("--frames", type=int, default=200, help="for each figure with sliders")
    arguments = parser.parse_args()
    build_site(arguments.folder, offline=arguments.offline, frames=arguments.frames)
