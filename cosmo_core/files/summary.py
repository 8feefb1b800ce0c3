"""A run's main measures, as a table for a terminal or a notebook."""

from html import escape

import numpy as np
from pydantic_core import to_json
from tabulate import tabulate

from ..model.decoders import AUDITORY, THEORIES
from ..model.population import Population
from ..units import bark_to_hz
from ..version import VERSION
from .remarks import heights_remark, never_kept_remark, outlier_remark


def measures_by_vowel(run: Population) -> dict[str, dict[str, float | None]]:
    """Return ``{measure: {vowel: value}}``, with None where a value is undefined."""
    f1, f2 = bark_to_hz(run.master_prototypes_bark).T
    found = {"master_f1_hz": f1, "master_f2_hz": f2, "master_miss_bark": run.master.misses_bark}
    found |= {f"{name}_bark": value for name, value in run.distances_bark._asdict().items()}
    found["recognition"] = run.recognition
    rows = {name: zip(run.vowels, values, strict=True) for name, values in found.items()}
    if run.mid_vowels:
        found = {"relative_f1_range": np.ptp(run.relative_f1(), axis=0)}
        lines = {name: run.coupling(name) for name in THEORIES if len(run.learners) > 2}
        found |= {f"{name}_slope": line.slope for name, line in lines.items()}
        found |= {f"{name}_r": line.correlation for name, line in lines.items()}
        rows |= {name: zip(run.mid_vowels, values, strict=True) for name, values in found.items()}
    return {
        name: {vowel: float(value) if np.isfinite(value) else None for vowel, value in row}
        for name, row in rows.items()
    }


MEASURES = {
    "master_f1_hz": ("Master's F1 (Hz)", ".0f"),
    "master_f2_hz": ("Master's F2 (Hz)", ".0f"),
    "master_miss_bark": ("Master's miss of the target (Bark)", ".2f"),
    "distance_bark": ("Distance to the Master (Bark)", ".2f"),
    "drift_bark": ("Shared drift (Bark)", ".2f"),
    "scatter_bark": ("Scatter among learners (Bark)", ".2f"),
    "recognition": ("Recognised by the Master", ".1%"),
    "relative_f1_range": ("Range of relative F1", ".1f"),
    **{f"{name}_slope": (f"Slope, {name}", "z.2f") for name in THEORIES},
    **{f"{name}_r": (f"Correlation, {name}", "z.3f") for name in THEORIES},
}


def _table(run: Population, style: str) -> str:
    rows = []
    for name, values in measures_by_vowel(run).items():
        title, form = MEASURES[name]
        known = [value for value in values.values() if value is not None]
        if not known or name == f"{AUDITORY}_r":  # Of a flat line, so it is noise.
            continue
        mean = None if name.startswith("master") else np.mean(known)
        cells = [*map(values.get, run.vowels), mean]
        rows.append([title, *("" if cell is None else format(cell, form) for cell in cells)])
    align = ["left"] + ["right"] * (len(run.vowels) + 1)
    return tabulate(rows, ["", *run.vowels, "mean"], style, disable_numparse=True, colalign=align)


def _title(run: Population) -> str:
    settings, count = run.settings, len(run.learners)
    learners = "learner" if count == 1 else "learners"
    steps = " / ".join(f"{n:,}" for n in settings.steps_by_phase)
    master = f"master variance {settings.master_variance:g}"
    if run.has_given_master:
        master = "a given Master"
    return (
        f"{count} {settings.learning} {learners}, {master}, "
        f"steps {steps}, seed {settings.seed}, tract size {run.master.space.tract_size:g}"
    )


def _notes(run: Population) -> list[str]:
    notes = [heights_remark(run.settings.world)]
    if run.mid_vowels:
        notes.append("Slopes are of perceived on produced relative F1, for three or more learners.")
    notes += [outlier_remark(run.master), never_kept_remark(run)]
    if run.software_version != VERSION:
        notes.append(f"They learned under COSMO {run.software_version}; {VERSION} measured them.")
    return [note for note in notes if note]


def as_text(run: Population) -> str:
    """Return the summary as plain text."""
    return "\n".join([_title(run), "", _table(run, "simple"), "", *_notes(run)])


def as_html(run: Population) -> str:
    """Return the summary as HTML, with the vowels' labels escaped."""
    notes = escape(" ".join(_notes(run)))
    return f"<p><b>{_title(run)}</b></p>{_table(run, 'html')}<p>{notes}</p>"


def as_json(run: Population) -> str:
    """Return the settings, the measures and every prototype, with null where undefined."""
    perception = {name: run.perception_prototypes_bark(name).tolist() for name in THEORIES}
    content = {
        "format_version": 1,
        "software_version": run.software_version,
        "settings": run.settings,
        "vowels": run.vowels,
        "high_vowels": [run.vowels[v] for v in run.heights.high],
        "low_vowels": [run.vowels[v] for v in run.heights.low],
        "tract_size": run.master.space.tract_size,
        "measures": measures_by_vowel(run),
        "master_prototypes_bark": run.master_prototypes_bark.tolist(),
        "production_prototypes_bark": run.production_prototypes_bark.tolist(),
        "perception_prototypes_bark": perception,
    }
    return to_json(content, inf_nan_mode="null").decode()
