"""From a learner's file to measurements, and from scores back to a file. See docs/tables.md."""

from helpers.tables.corners import corners
from helpers.tables.logs import advice_on_logs, take_logs
from helpers.tables.reading import read_table
from helpers.tables.saving import save_scores
from helpers.tables.selecting import select_measurements
from helpers.tables.selection import Selection

__all__ = [
    "Selection",
    "advice_on_logs",
    "corners",
    "read_table",
    "save_scores",
    "select_measurements",
    "take_logs",
]
