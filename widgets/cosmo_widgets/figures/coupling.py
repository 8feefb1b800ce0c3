"""Perception against production, one panel for each mid vowel: the 2019 paper's figure 6."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cosmo_core import THEORIES, Run
from cosmo_core.model.measures import Regression, regression
from cosmo_core.units import Floats

from .style import GREY, PAPER, THEORY_STYLES, Spec, layout, ruled_axis, scatter, text

_MOST_COLUMNS = 6
_LEAST_SPAN = 24  # Points of relative F1, so that learners who barely differ look alike.


class Series(NamedTuple):
    """Relative F1 of some listeners, ``(listeners, mid vowels)``, and how to draw it."""

    name: str
    produced: Floats
    perceived: Floats
    line: Spec
    marker: Spec
    is_chosen: bool = False  # The others are faint, and their slopes are not written.
    names: Sequence[str] = ()  # Of the listeners, unless they are learners.


def listeners(theory: str, produced: Floats, perceived: Floats) -> Series:
    """Return listeners and their line, in a theory's style."""
    colour, dash, symbol = THEORY_STYLES[theory]
    line = {"color": colour, "dash": dash, "width": 2.5}
    marker = {"color": colour, "symbol": symbol, "size": 10, "line": {"width": 0.8, "color": PAPER}}
    return Series(theory, produced, perceived, line, marker)


def theory_series(run: Run, theory: str, definition: str) -> Series:
    """Return a run's learners under one theory."""
    return listeners(theory, run.relative_f1(), run.relative_f1(theory, definition))


def pinned_series(run: Run, theory: str, definition: str) -> Series:
    """Return a pinned run's learners, hollow."""
    marker = {"color": GREY, "symbol": "circle-open", "size": 8}
    own = theory_series(run, theory, definition)
    return own._replace(name="pinned", line={"color": GREY, "width": 1.5}, marker=marker)


def run_series(run: Run, theory: str, definition: str) -> list[Series]:
    """Return the three theories, with one chosen."""
    return [
        theory_series(run, name, definition)._replace(is_chosen=name == theory) for name in THEORIES
    ]


def rows_needed(vowels: Sequence[str]) -> int:
    """Return the number of rows of panels."""
    return math.ceil(len(vowels) / _MOST_COLUMNS)


def _ranges(*values: Floats) -> list[list[float]]:
    """Return ranges of one span round each set of values, so that a slope of 1 is a diagonal."""
    known = [
        own[np.isfinite(own)] if np.isfinite(own).any() else np.array([50.0]) for own in values
    ]
    half = 4 * math.ceil(max(_LEAST_SPAN, *(1.15 * np.ptp(own) + 4 for own in known)) / 8)
    middles = [2 * round((own.min() + own.max()) / 4) for own in known]
    return [[middle - half, middle + half] for middle in middles]


def _in_sight(one: Series, v: int) -> Floats:
    """Leave out a faint series' outliers, which would squash the chosen one."""
    values = one.perceived[:, v]
    return values if one.is_chosen else values[np.abs(values - 50) <= 50]


def _traces(one: Series, v: int, fitted: Regression, across: list[float]) -> list[Spec]:
    ends = (fitted.intercept[v] + fitted.slope[v] * np.array(across)).round(2).tolist()
    x, y = (own[:, v].round(2).tolist() for own in (one.produced, one.perceived))
    who = [*one.names] or [f"Learner {agent}" for agent in range(len(x))]
    tip = f"%{{text}}, {one.name}<br>produced %{{x:.1f}}, perceived %{{y:.1f}}<extra></extra>"
    line, points = (1, 1) if one.is_chosen or one.name == "pinned" else (0.6, 0.2)
    return [
        scatter(f"{one.name} line", across, ends, "lines", line=one.line, opacity=line),
        scatter(
            one.name,
            x,
            y,
            "markers",
            marker=one.marker,
            opacity=points,
            text=who,
            hovertemplate=tip,
        ),
    ]


def coupling(vowels: Sequence[str], series: Sequence[Series]) -> Spec:
    """Draw every series with its regression lines, and write the chosen one's slopes."""
    rows = rows_needed(vowels)
    columns = math.ceil(len(vowels) / rows)
    lines = [regression(one.produced, one.perceived) for one in series]
    slopes = next(fitted.slope for one, fitted in zip(series, lines, strict=True) if one.is_chosen)
    data, axes = [], {}
    for v, label in enumerate(vowels):
        n, (row, column) = str(v + 1) if v else "", divmod(v, columns)
        across, up = _ranges(
            np.concatenate([one.produced[:, v] for one in series]),
            np.concatenate([_in_sight(one, v) for one in series]),
        )
        traces = [t for i, one in enumerate(series) for t in _traces(one, v, lines[i], across)]
        slope = f"slope {slopes[v]:z.2f}" if np.isfinite(slopes[v]) else "no slope"
        edge = across[0] + (across[1] - across[0]) / 40
        caption = {
            "text": [f"/{text(label)}/  {slope}"],
            "textfont": {"size": 18 if columns < 5 else 14},
        }
        traces.append(
            scatter("caption", [edge], up[1:], "text", textposition="bottom right", **caption)
        )
        data += [trace | {"xaxis": f"x{n}", "yaxis": f"y{n}"} for trace in traces]
        left, top = column / columns, 1 - row / rows
        width, height = (
            (1 - 0.04 * columns * (columns > 1)) / columns,
            (1 - 0.3 * (rows > 1)) / rows,
        )
        left += column * (1 / columns - width) / max(columns - 1, 1)
        wide, high = [left, min(left + width, 1)], [max(top - height, 0), top]
        axes[f"xaxis{n}"] = ruled_axis("Produced", across, 4, domain=wide, anchor=f"y{n}")
        title = "" if column else "Perceived"
        axes[f"yaxis{n}"] = ruled_axis(title, up, 5, domain=high, anchor=f"x{n}")
    return {"data": data, "layout": layout(**axes)}
