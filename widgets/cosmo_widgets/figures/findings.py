"""Means over seeds with their spread: one plot for each measure of an experiment or a sweep."""

from collections.abc import Mapping

import numpy as np

from cosmo_core.studies import ids, published
from cosmo_core.studies.english.labels import label
from cosmo_core.studies.findings import Estimate, Level

from .style import GREY, SHADE, Spec, axis, layout, scatter, series_styles, text

Estimates = Mapping[str, Mapping[Level, Estimate]]  # {series: {level: estimate}}
SLOPES = {
    ids.SLOPE, ids.AUDITORY_SLOPE, ids.FUSED_SLOPE,
    ids.SLOPE_OF_MEANS, ids.SLOPE_OF_CENTROIDS, ids.SLOPE_OF_ANSWERS,
}  # fmt: skip
_LEADS = {ids.MOTOR_LEAD, ids.MOTOR_LEAD_THRESHOLD, ids.FUSED_LEAD}
_SHARES = {ids.CHOICE, ids.POSTERIOR, ids.RECOGNITION}


def published_band(measure: str) -> tuple[str, float, float] | None:
    """Return what was published for a measure, as a name and a range."""
    if measure in SLOPES:
        return "people (published)", *published.HUMAN_SLOPE_RANGE
    if measure == ids.RANGE:
        return "the paper's agents (published)", *published.RANGE
    return None


def estimates_plot(measure: str, variable: str, estimates: Estimates) -> Spec:
    """Draw each series with bars of one standard deviation. Named levels run down the side."""
    levels = list(dict.fromkeys(level for own in estimates.values() for level in own))
    numbers = [level for level in levels if not isinstance(level, str)]
    is_named = len(numbers) < len(levels)
    level_axis, value_axis = "yx" if is_named else "xy"
    data = []
    for i, (name, (colour, dash, symbol)) in enumerate(series_styles(estimates).items()):
        own, dodge = estimates[name], 0.5 * ((i + 0.5) / len(estimates) - 0.5)
        places = [levels.index(level) + dodge for level in own] if is_named else list(own)
        means, deviations = ([round(one[k], 5) for one in own.values()] for k in (0, 1))
        trace = scatter(
            text(label(name)), None, None, "markers" if is_named else "lines+markers",
            line={"color": colour, "dash": dash, "width": 2.5},
            marker={"color": colour, "symbol": symbol, "size": 10},
            hovertemplate=f"{text(label(name))}: %{{{value_axis}:.3f}}<extra></extra>",
        )  # fmt: skip
        bars = {"array": deviations, "color": colour, "thickness": 1.5, "width": 3}
        data.append(trace | {level_axis: places, value_axis: means, f"error_{value_axis}": bars})
    if is_named:
        names = {"tickvals": list(range(len(levels))), "ticktext": [text(label(n)) for n in levels]}
        along = axis(range=[len(levels) - 0.5, -0.5], automargin=True) | names
    else:
        is_wide = min(numbers) > 0 and max(numbers) >= 20 * min(numbers)
        ticks = {"tickvals": numbers, "ticktext": [f"{n:,g}" for n in numbers]}
        along = axis(text(variable), type="log" if is_wide else "linear", showgrid=False)
        span = (
            np.log10([min(numbers), max(numbers)])
            if is_wide
            else np.array([min(numbers), max(numbers)])
        )
        along["range"] = (span + np.array([-0.1, 0.1]) * (np.ptp(span) or 1)).tolist()
        along |= ticks if len(numbers) <= 8 else {}
    across = axis(text(label(measure)) if is_named else "", automargin=True)
    if measure in _SHARES:
        across["tickformat"] = ".1~%"
    if measure in _LEADS:
        across |= {
            "tickformat": ".1~%",
            "zeroline": True,
            "zerolinecolor": GREY,
            "zerolinewidth": 2,
            "rangemode": "tozero",
        }
    shapes = []
    if band := published_band(measure):
        ends = {f"{value_axis}0": band[1], f"{value_axis}1": band[2]}
        whole = {f"{level_axis}0": 0, f"{level_axis}1": 1, f"{level_axis}ref": "paper"}
        look = {"fillcolor": SHADE, "line": {"width": 0, "color": GREY}, "layer": "below"}
        shapes.append({"type": "rect", **ends, **whole, **look})
    axes = {f"{level_axis}axis": along, f"{value_axis}axis": across}
    return {"data": data, "layout": layout(shapes=shapes, **axes)}
