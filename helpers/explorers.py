"""Put sliders over a figure."""

import inspect
from collections.abc import Callable, Iterable

import ipywidgets
from IPython.display import display
from matplotlib.figure import Figure

from helpers.display import as_output
from helpers.hexdump import HexDump

WIDGET = "application/vnd.jupyter.widget-view+json"


def explore(draw: Callable[..., Figure | HexDump], alt: str, **ranges: Iterable[object]) -> None:
    """Give each named argument of `draw` a slider over its range, and redraw at every move.

    A slider starts at the argument's default. The picture is an ordinary output, apart from the
    sliders, so it stays when the notebook is read without a kernel.
    """
    parameters = inspect.signature(draw).parameters
    sliders = {
        name: ipywidgets.SelectionSlider(
            options=list(values),
            value=parameters[name].default,
            description=name.replace("_", " "),
            style={"description_width": "7em"},
            layout={"width": "36em", "max_width": "95%"},
        )
        for name, values in ranges.items()
    }

    def picture() -> dict[str, str]:
        return as_output(draw(**{name: slider.value for name, slider in sliders.items()}), alt)

    panel = ipywidgets.VBox(list(sliders.values()))
    display({WIDGET: panel.get_view_spec()}, raw=True)
    metadata = {"image/png": {"alt": alt}}
    handle = display(picture(), metadata=metadata, raw=True, display_id=True)
    for slider in sliders.values():
        slider.observe(lambda _: handle.update(picture(), metadata=metadata, raw=True), "value")
