"""The code behind the lessons. Data flows one way: file → array → fit → figure → output."""

from pathlib import Path

# A wheel carries data/, notebooks/ and docs/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_COURSE = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _COURSE / "data"
NOTEBOOKS = _COURSE / "notebooks"
DOCS = _COURSE / "docs"
