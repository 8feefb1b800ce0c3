"""Panels that the screens and the documents share, and the sound of a place on the plane."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from cosmo_core import Run, World, bark_to_hz
from cosmo_core.body.sound import as_wav
from cosmo_core.files.remarks import heights_remark
from cosmo_core.model.heights import heights
from cosmo_core.model.spaces import tract_size
from cosmo_core.studies.english.labels import label
from cosmo_core.studies.findings import Findings
from cosmo_core.units import Floats

from ..figures import coupling, plane
from ..figures.findings import estimates_plot, published_band
from ..figures.style import Spec, series_styles
from ..session import Session
from .parts import Actions, Effect, Part, plot

PLANE_KEY = [
    ["cross", "Master"],
    ["dot", "a learner"],
    ["ring", "Master's region"],
    ["shade", "reachable"],
]


def series_key(names: Iterable[str], *, lines: bool = True) -> list[list[str]]:
    """Return a key that shows each series' dashes or symbol, as well as its colour."""
    return [
        [f"line-{style.dash}" if lines else style.symbol, label(name), style.colour]
        for name, style in series_styles(names).items()
    ]


def prototypes_panel(title: str, run: Run, bark: Floats, units: str = "Bark", *under: Spec) -> Part:
    """Return learners' prototypes on the plane."""
    traces = [*under, plane.prototypes("learners", run.master, bark, units)]
    alt = f"{title}: the vowels of {len(bark)} learners on the F1-F2 plane."
    return plot(title, plane.plane(run.master, units, traces), alt)


def coupling_panel(world: World, series: list[coupling.Series]) -> Part:
    """Return perception against production, for each mid vowel."""
    vowels = [world.labels[v] for v in heights(world).mid]
    return plot(
        heights_remark(world).rstrip("."),
        coupling.coupling(vowels, series),
        "Perceived against produced relative F1, with a line for each theory.",
        key=[
            [f"line-{one.line.get('dash', 'solid')}", one.name, one.line["color"]] for one in series
        ],
        rows=coupling.rows_needed(vowels),
    )


def findings_panels(findings: Findings) -> dict[str, Part]:
    """Return a panel for each measure of an experiment."""
    variable, is_named = (
        findings.experiment.wording.variable,
        isinstance(findings.experiment.levels[0], str),
    )
    panels = {}
    for measure, estimates in findings.estimates.items():
        key = series_key(estimates, lines=not is_named) if len(estimates) > 1 else []
        key += [["shade", band[0]]] if (band := published_band(measure)) else []
        figure = estimates_plot(measure, variable, estimates)
        title = label(measure)
        panels[measure] = plot(title, figure, f"{title}, by {variable.lower()}.", key=key)
    return panels


def picked_hz(pick: Mapping[str, float], units: str) -> tuple[float, float]:
    """Return F1 and F2 of a place that was picked on the plane."""
    place = np.array([pick["y"], pick["x"]], np.float64)
    f1, f2 = (place if units == "Hz" else bark_to_hz(place)).round(1).tolist()
    return f1, f2


def voice(session: Session, *formants_hz: Sequence[float]) -> Effect:
    """Return vowels to play, in the voice of the learners' tract."""
    return Effect(as_wav(formants_hz, tract_size(session.state.settings.world)))


def hearing_prototypes(session: Session) -> Actions:
    """Return the action for panels whose prototypes can be picked."""
    return {"hear": lambda pick: voice(session, picked_hz(pick, session.state.units))}
