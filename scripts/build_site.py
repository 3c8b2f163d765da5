"""Build an HTML page and a slide deck for each lesson, from its stored outputs."""

import argparse
import re
from html import escape
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter, SlidesExporter

from helpers import NOTEBOOKS
from helpers.files import write_whole

TEMPLATES = Path(__file__).parent / "templates"
SLIDE_WIDTH, SLIDE_HEIGHT = 1280, 800
# Where `make site-offline` has npm put what the pages otherwise load from the web.
OFFLINE = {
    "mathjax_url": "node_modules/mathjax/MathJax.js?config=TeX-AMS_CHTML-full,Safe",
    "require_js_url": "node_modules/requirejs/require.js",
}


def build_site(folder: Path, *, offline: bool) -> None:
    options = {
        "extra_template_paths": [str(TEMPLATES)],
        "exclude_input_prompt": True,
        "exclude_output_prompt": True,
        **(OFFLINE if offline else {}),
    }
    pages = HTMLExporter(template_file="page.html.j2", **options)
    slides = SlidesExporter(template_file="deck.html.j2", **options)
    slides.reveal_width, slides.reveal_height = str(SLIDE_WIDTH), str(SLIDE_HEIGHT)
    slides.reveal_transition, slides.reveal_number = "none", "c/t"
    slides.reveal_theme = "white"  # the default one loads its fonts from the web
    if offline:
        slides.reveal_url_prefix = "node_modules/reveal.js"
    folder.mkdir(parents=True, exist_ok=True)
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        for exporter, suffix in [(pages, ".html"), (slides, ".slides.html")]:
            lesson = nbformat.read(path, as_version=4)
            lesson.metadata.title = lesson.cells[0].source.splitlines()[0].lstrip("# ")
            for cell in lesson.cells:
                cell.source = re.sub(r"\((\d\d_\w+)\.ipynb\)", rf"(\1{suffix})", cell.source)
                for output in cell.get("outputs", []):
                    if png := output.get("data", {}).get("image/png"):
                        alt = escape(output.metadata["image/png"].alt)
                        source = f"data:image/png;base64,{png}"
                        output.data["text/html"] = f'<img alt="{alt}" src="{source}">'
                if exporter is slides and "\nexplore(" in cell.source:  # the picture is enough
                    cell.metadata.transient = {"remove_source": True}
            html, _ = exporter.from_notebook_node(lesson, {"deck": f"{path.stem}.slides.html"})
            write_whole(folder / f"{path.stem}{suffix}", html.encode(), replace=True)
    write_whole(folder / "index.html", (folder / "00_start_here.html").read_bytes(), replace=True)
    print(f"Open {folder / 'index.html'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build"))
    parser.add_argument("--offline", action="store_true", help="use FOLDER/node_modules")
    arguments = parser.parse_args()
    build_site(arguments.folder, offline=arguments.offline)
