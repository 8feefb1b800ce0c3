"""The visual language: what a vowel, a theory and an axis look like everywhere."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from cosmo_core import bark_to_hz
from cosmo_core.model.decoders import AUDITORY, MOTOR, PERCEPTUO_MOTOR
from cosmo_core.studies import ids
from cosmo_core.units import Floats

Spec = dict[str, Any]  # A plotly figure, trace or layout as plain data.

# The page swaps these two for a dark theme.
INK, PAPER = "#1b1f24", "#fffffe"
GREY, GRID, SHADE = "#7b828c", "rgba(128,134,144,0.18)", "rgba(128,134,144,0.16)"
FONT = "system-ui, 'Segoe UI', 'DejaVu Sans', sans-serif"

_COLOURS = (
    "#1f7fc4", "#d98a00", "#009e73", "#d5452b", "#9166d6",
    "#12a5b8", "#cc5fa0", "#7f9a1a", "#a8703f", "#5f74e8",
)  # fmt: skip
_SYMBOLS = (
    "circle", "square", "diamond", "triangle-up", "triangle-down", "pentagon", "star",
    "hexagon", "triangle-left", "triangle-right", "hourglass",
)  # fmt: skip


class SeriesStyle(NamedTuple):
    """How one series of lines and points looks."""

    colour: str
    dash: str
    symbol: str


# The colours are those of the 2019 paper's figure 6.
THEORY_STYLES = {
    AUDITORY: SeriesStyle("#2f78d0", "dot", "circle"),
    MOTOR: SeriesStyle("#d9453a", "dash", "square"),
    PERCEPTUO_MOTOR: SeriesStyle("#1d9a55", "solid", "diamond"),
}


_NAMED_STYLES = THEORY_STYLES | {
    ids.IDEAL_OBSERVER: SeriesStyle(INK, "dashdot", "x"),
    "imitative": SeriesStyle("#9166d6", "dashdot", "triangle-up"),
    "communicative": SeriesStyle("#b8720a", "solid", "star"),
}
_OTHER_STYLES = [
    SeriesStyle(*own)
    for own in zip(
        (GREY, "#0e8f9f", "#cc5fa0", "#7f9a1a", "#a8703f"),
        ("longdash", "solid", "dot", "dash", "dashdot"),
        ("hexagon", "square", "circle", "diamond", "star"),
        strict=True,
    )
]


def series_styles(names: Iterable[str]) -> dict[str, SeriesStyle]:
    """Give each name a style. Theories and learning models keep theirs everywhere."""
    free = cycle(_OTHER_STYLES)
    return {name: _NAMED_STYLES.get(name) or next(free) for name in names}


def vowel_colour(index: int, alpha: float = 1) -> str:
    """Return the colour of the inventory's vowel number `index`."""
    red, green, blue = bytes.fromhex(_COLOURS[index % len(_COLOURS)][1:])
    return f"rgba({red},{green},{blue},{alpha})"


def vowel_symbol(index: int) -> str:
    """Return the marker of the inventory's vowel number `index`."""
    return _SYMBOLS[index % len(_SYMBOLS)]


def text(label: str) -> str:
    """Return a user's label in a form that plotly shows literally."""
    return escape(label, quote=False).replace("%{", "&#37;{")


def in_units(bark: Floats, units: str) -> Floats:
    """Return values for an axis in ``"Bark"`` or ``"Hz"``, rounded past what a screen shows."""
    if units not in ("Bark", "Hz"):
        raise ValueError(f"unknown units {units!r}: use Bark or Hz")
    return np.round(bark_to_hz(bark), 1) if units == "Hz" else np.round(bark, 3)


def axis(title: str = "", **more: Any) -> Spec:
    """Return an axis that stays where it is put."""
    return {
        "title": {"text": title, "standoff": 4}, "fixedrange": True, "zeroline": False,
        "gridcolor": GRID, "showline": True, "linecolor": GREY, **more,
    }  # fmt: skip


def ruled_axis(title: str, ends: Sequence[float], most: int = 6, **more: Any) -> Spec:
    """Return an axis from one end to the other, with at most `most` round ticks and no grid.

    The page can move such an axis without drawing the plot again.
    """
    low, high = sorted(ends)
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(n * power for n in (1, 2, 5, 10) if (high - low) / (n * power) <= most)
    ticks = np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step
    ruled = {
        "range": list(ends),
        "tickvals": ticks.round(6).tolist(),
        "tickformat": "~f",
        "tickangle": 0,
    }
    words = {"title": {"text": title, "standoff": 100}}  # As far out as the margin allows.
    return axis(showgrid=False, **ruled, **more) | words


def layout(**more: Any) -> Spec:
    """Return a layout that is legible from the back of a room."""
    return {
        "font": {"family": FONT, "size": 15, "color": INK}, "showlegend": False,
        "paper_bgcolor": PAPER, "plot_bgcolor": PAPER, "hovermode": "closest", "dragmode": False,
        "margin": {"l": 58, "r": 8, "t": 6, "b": 44}, **more,
    }  # fmt: skip


def scatter(name: str, x: Any, y: Any, mode: str, **more: Any) -> Spec:
    """Return a scatter trace, which is silent under the pointer unless it is given hover text."""
    silent = {} if "hovertemplate" in more else {"hoverinfo": "skip"}
    return {"type": "scatter", "name": name, "x": x, "y": y, "mode": mode, **silent, **more}
