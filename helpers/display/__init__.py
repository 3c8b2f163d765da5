"""From a figure to a notebook output. Importing this package sets the course's look."""

from helpers.display.output import as_output, show

__all__ = ["as_output", "show"]
