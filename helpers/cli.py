"""The `pca-by-hand` command: give a learner their own copy of the lessons, and open it."""

import argparse
import json
import os
import sys
from pathlib import Path

import nbformat

from helpers import DOCS, NOTEBOOKS
from helpers.files import write_whole

START = "00_start_here.ipynb"
LOOK_UP = "why-is-my-pca-different.md"  # lesson 12 links to it
ANSWERS = {"solution", "answers"}  # the tags of the cells that a handout leaves out
HANDOUT = "HANDOUT.txt"  # in a folder that has this file, fresh copies are handouts too
HOW_TO_OPEN = """These lessons are a handout: they have no solutions, but they check your answers.

To open them, install the course, go to this folder in a terminal, and run:

    pca-by-hand .

For a fresh copy of a lesson, rename yours and run that again. Keep this file where it is.
"""


def fresh_copy(lesson: Path, *, handout: bool) -> bytes:
    """The lesson with no outputs, so that nothing gives a prediction away."""
    notebook = nbformat.read(lesson, as_version=4)
    if handout:
        notebook.cells = [cell for cell in notebook.cells if not _is_answer(cell)]
    for cell in notebook.cells:
        cell.source = cell.source.replace(f"../docs/{LOOK_UP}", LOOK_UP)
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return f"{nbformat.writes(notebook)}\n".encode()


def _is_answer(cell: nbformat.NotebookNode) -> bool:
    return not ANSWERS.isdisjoint(cell.metadata.get("tags", []))


def is_handout(folder: Path) -> bool:
    return (folder / HANDOUT).exists()


def copy_lessons(folder: Path, *, handout: bool) -> tuple[list[str], list[str]]:
    """Write the lessons that the folder lacks. Return the names written and the names kept."""
    folder.mkdir(parents=True, exist_ok=True)
    if handout:
        _write_if_absent(folder / HANDOUT, HOW_TO_OPEN.encode())
    _write_if_absent(folder / LOOK_UP, (DOCS / LOOK_UP).read_bytes().replace(b"../notebooks/", b""))
    written, kept = [], []
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        if _write_if_absent(folder / lesson.name, fresh_copy(lesson, handout=is_handout(folder))):
            written.append(lesson.name)
        else:
            kept.append(lesson.name)
    return written, kept


def _write_if_absent(path: Path, content: bytes) -> bool:
    if os.path.lexists(path):
        return False
    write_whole(path, content)
    return True


def is_notebook(path: Path) -> bool:
    try:
        return "cells" in json.loads(path.read_bytes())
    except (OSError, ValueError, TypeError):
        return False


def open_lab(folder: Path) -> None:
    from jupyterlab.labapp import LabApp  # slow to import

    folder = folder.resolve()
    settings = [
        f"--LabApp.default_url=/lab/tree/{START}",
        f"--ServerApp.root_dir={folder}",  # these three overrule a configuration file
        f"--FileContentsManager.root_dir={folder}",
        f"--FileContentsManager.preferred_dir={folder}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        settings.append("--allow-root")
    os.chdir(folder)
    sys.stdout.flush()
    LabApp.launch_instance(settings)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="pca-by-hand",
        description="Copy the lessons to DIR and open them in JupyterLab. No file is overwritten.",
    )
    parser.add_argument(
        "folder", nargs="?", metavar="DIR", help="default: my-lessons, or here if this is a handout"
    )
    parser.add_argument("--handout", action="store_true", help="leave out solutions and answers")
    parser.add_argument("--no-lab", action="store_true", help="copy, but do not start JupyterLab")
    parser.add_argument("--progress", action="store_true", help="show what is solved, and stop")
    options = parser.parse_args(arguments)
    folder = Path(options.folder or ("." if is_handout(Path()) else "my-lessons")).expanduser()
    if options.progress:
        from helpers.exercises.solved import progress_report  # slow to import

        if not any(folder.glob("*.ipynb")):
            sys.exit(f"There are no notebooks in {folder}. Name the folder of your lessons.")
        print(progress_report(folder))
        return
    try:
        written, kept = copy_lessons(folder, handout=options.handout)
    except OSError as error:
        sys.exit(
            f"Cannot write the lessons to {folder}: {error.strerror}. "
            "Mend that, or name another folder, and run this command again."
        )
    print(f"Lessons copied to {folder}: {len(written)}.")
    if kept:
        print("Kept as they were (rename one to get a fresh copy):", *kept, sep="\n  ")
        if options.handout:
            print("The files that were kept may still hold solutions.")
    for name in kept:
        if not is_notebook(folder / name):
            print(f"{name} is cut off or damaged. Rename it, and run this command again.")
    if not options.no_lab:
        open_lab(folder)
