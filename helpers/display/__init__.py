"""From a figure to a notebook output. Importing this package sets the course's look."""

from helpers.display.output import Picture, as_output, show

__all__ = ["Picture", "as_output", "show"]
