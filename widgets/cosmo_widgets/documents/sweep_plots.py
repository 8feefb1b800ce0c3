"""The plots that `cosmo sweep` writes beside its table."""

import pandas as pd

from cosmo_core import THEORIES
from cosmo_core.files.summary import MEASURES

from ..figures import sweep_spec
from ..screens.parts import plot
from .layout import Document

_SHOWN = (("distance_bark", "scatter_bark", "recognition"), [f"{name}_slope" for name in THEORIES])


def sweep_plots(table: pd.DataFrame) -> str:
    """Return the main measures of a sweep as one HTML file."""
    document = Document("A COSMO sweep")
    document.say("Points are means over vowels and seeds, and bars one sd between the seeds.")
    ends = {end: " ".join(table.vowel[table.height == end].unique()) for end in ("high", "low")}
    if all(ends.values()):
        document.say(f"Relative F1 is 0 at high /{ends['high']}/, and 100 at low /{ends['low']}/.")
    for measures in _SHOWN:
        panels = []
        for measure in measures:
            figure, title = sweep_spec(table, measure), MEASURES[measure][0]
            figure["layout"] |= {"showlegend": True, "legend": {"orientation": "h", "y": -0.25}}
            panels.append(plot(title, figure, f"{title}, over the sweep."))
        document.plots(*panels, height=420)
    return document.html()
