"""Plots as ordinary plotly figures, from the code that draws the dashboard's."""

from typing import TYPE_CHECKING, Any

from cosmo_core import Run
from cosmo_core.files.remarks import heights_remark
from cosmo_core.files.summary import MEASURES
from cosmo_core.model.decoders import PERCEPTUO_MOTOR
from cosmo_core.studies.english.labels import label
from cosmo_core.studies.findings import Findings, Level, estimate

from . import coupling, plane
from .findings import estimates_plot, published_band
from .style import Spec, text

if TYPE_CHECKING:
    import pandas as pd


def to_figure(spec: Spec, title: str = "", *, legend: bool = False) -> Any:
    """Return plain figure data as a ``plotly.graph_objects.Figure``."""
    from plotly.graph_objects import Figure  # Slow to import, and the widgets do without it.

    figure = Figure(spec).update_layout(template="none", dragmode="zoom")
    free = {"fixedrange": False, "automargin": True, "title_standoff": 6}
    for one in (*figure.select_xaxes(), *figure.select_yaxes()):
        one.update(free, tickvals=one.ticktext and one.tickvals)
    if legend:
        figure.update_layout(showlegend=True, legend={"orientation": "h", "y": -0.2})
    return figure.update_layout(title=title, margin_t=50) if title else figure


def production_figure(run: Run, *, units: str = "Bark") -> Any:
    """Plot what each learner says: the 2019 paper's figure 4."""
    points = plane.prototypes("learners", run.master, run.production_prototypes_bark, units)
    return to_figure(plane.plane(run.master, units, [points]), "Production prototypes")


def perception_figure(
    run: Run, theory: str, *, units: str = "Bark", definition: str = "mean"
) -> Any:
    """Plot where each learner hears each vowel: the 2019 paper's figure 5."""
    heard = run.perception_prototypes_bark(theory, definition)
    points = plane.prototypes("learners", run.master, heard, units)
    title = f"Perception prototypes, {getattr(theory, '__name__', theory)} theory"
    return to_figure(plane.plane(run.master, units, [points]), title)


def coupling_figure(run: Run, theory: str = PERCEPTUO_MOTOR, *, definition: str = "mean") -> Any:
    """Plot perceived against produced relative F1: the 2019 paper's figure 6."""
    run.coupling(theory, definition)  # Names the cause if there is nothing to plot.
    spec = coupling.coupling(run.mid_vowels, coupling.run_series(run, theory, definition))
    for trace in spec["data"]:
        trace["showlegend"] = trace["xaxis"] == "x" and trace["name"].endswith(" line")
        trace["name"] = trace["name"].removesuffix(" line")
    title = f"Relative F1, with the slopes of the {theory} theory"
    return to_figure(
        spec, f"{title}<br><sub>{text(heights_remark(run.settings.world))}</sub>", legend=True
    )


def experiment_figure(findings: Findings, measure: str | None = None) -> Any:
    """Plot one measure of an experiment, by default its first, with the spread over seeds."""
    measure = measure or next(iter(findings.estimates))
    if measure not in findings.estimates:
        raise ValueError(f"unknown measure {measure!r}: use one of {list(findings.estimates)}")
    spec = estimates_plot(
        measure, findings.experiment.wording.variable, findings.estimates[measure]
    )
    band = published_band(measure)
    figure = to_figure(spec, label(measure) + (f"; grey is {band[0]}" if band else ""), legend=True)
    return figure.update_layout(height=max(450, 32 * len(findings.experiment.levels)))


def sweep_spec(table: "pd.DataFrame", measure: str) -> Spec:
    """Draw a measure against a sweep's first setting, with a series for each mix of the others."""
    if measure not in MEASURES:
        raise ValueError(f"unknown measure {measure!r}: use {', '.join(MEASURES)}")
    first, *others = table.columns[: list(table.columns).index("seed")].tolist() or ["seed"]
    by_seed = table.groupby([*dict.fromkeys([*others, first, "seed"])], sort=False)[measure].mean()
    values: dict[str, dict[Level, list[float]]] = {}
    for row in by_seed.reset_index().to_dict("records"):
        series = ", ".join(f"{name} = {row[name]}" for name in others) or "mean over the vowels"
        level = row[first] if isinstance(row[first], int | float) else str(row[first])
        values.setdefault(series, {}).setdefault(level, []).append(row[measure])
    found = {name: {x: estimate(own[x]) for x in sorted(own)} for name, own in values.items()}
    return estimates_plot(MEASURES[measure][0], first, found)


def sweep_figure(table: "pd.DataFrame", measure: str = "distance_bark") -> Any:
    """Plot one column of `sweep`'s table: the mean over vowels, and its spread over seeds."""
    return to_figure(sweep_spec(table, measure), MEASURES[measure][0], legend=True)
