"""The report of `cosmo reproduce`: both papers beside our results, and the experiments."""

from collections.abc import Sequence
from pathlib import Path

from cosmo_core import Settings, __version__
from cosmo_core.files.remarks import heights_remark
from cosmo_core.files.writing import write_csv, write_whole
from cosmo_core.model.decoders import AUDITORY, MOTOR, PERCEPTUO_MOTOR
from cosmo_core.settings import LEARNINGS
from cosmo_core.studies import ids, sensitivity
from cosmo_core.studies.english import report as words
from cosmo_core.studies.english.labels import CONCLUSIONS, label
from cosmo_core.studies.findings import Finding, Findings
from cosmo_core.studies.listening import as_master
from cosmo_core.studies.reproduction import Comparison, Reproduction

from ..figures import coupling, gestures
from ..screens.panels import PLANE_KEY, coupling_panel, findings_panels, prototypes_panel
from ..screens.parts import plot
from .layout import Document

_COLUMNS = ("measure", "vowel", "published", "people", "is_calibrated", "agrees_from", "agrees_to")


def _agreement(one: Comparison) -> str:
    if one.entry.agreement is None:
        return ""
    low, high = one.entry.agreement
    return f"{'yes' if one.agrees else 'NO'} ({low:g} to {high:g})"


def _table(document: Document, name: str, comparisons: list[Comparison]) -> None:
    form = {"range": ".1f", "recognition": ".1%"}.get(name, "z.3f")
    header = ["", "Vowel", "Published", "Ours, mean ± sd", "Least to most", "Agrees"]
    header += ["Calibrated on", "People"]
    rows = []
    for one in comparisons:
        entry, theirs = one.entry, words.as_published(one.entry)
        mean, sd, least, most = (format(value, form).replace("nan", "–") for value in one.ours)
        rows.append([
            words.measured(entry),
            entry.vowel,
            format(theirs, form) if name == "recognition" else str(theirs),
            f"{mean} ± {sd}",
            f"{least} to {most}",
            _agreement(one),
            "yes" if entry.is_calibrated else "no",
            str(words.in_people(entry)),
        ])  # fmt: skip
    columns = len(header) if any(row[-1] for row in rows) else -1
    document.say(words.TABLES[name], "h3")
    document.say(words.NOTES[name])
    document.table(header[:columns], [row[:columns] for row in rows])


def _csv_row(one: Comparison) -> list[object]:
    entry = one.entry
    about = words.measured(entry), entry.vowel, words.as_published(entry), words.in_people(entry)
    return [*about, entry.is_calibrated, *(entry.agreement or ("", "")), *one.ours, *one.values]


def _differences(document: Document, comparisons: list[Comparison]) -> None:
    judged = [one for one in comparisons if one.agrees is not None]
    differing = [one for one in judged if not one.agrees]
    document.say("Where we differ", "h2")
    document.say(
        f"{len(judged) - len(differing)} of {len(judged)} published figures and claims agree with "
        "ours, within the ranges that the tables give. Those ranges are our own. These do not:"
    )
    rows = [
        (one.entry.table, *map(str, _csv_row(one)[:3]), f"{one.ours[0]:.3g}") for one in differing
    ]
    document.table(["Table", "", "Vowel", "Published", "Ours"], rows)
    document.say(
        "The Master's approval, or feedback, decides which gestures a communicative learner keeps. "
        "Where a production is judged, we add a class “that is no vowel”, whose weight is the "
        "background. It closes each vowel's region. No theory of perception uses it."
    )


def _figures(document: Document, found: Reproduction) -> None:
    def productions(year: int) -> None:
        runs = {name.capitalize(): found.runs[year, name] for name in LEARNINGS}
        panels = (
            prototypes_panel(k, run, run.production_prototypes_bark) for k, run in runs.items()
        )
        document.plots(*(panel | {"key": PLANE_KEY} for panel in panels))

    run = found.runs[2019, "communicative"]
    document.say("2019, figure 4: prototypes in production", "h3")
    productions(2019)
    document.say("2019, figure 5: prototypes in perception", "h3")
    heard = {name: run.perception_prototypes_bark(name) for name in (AUDITORY, MOTOR)}
    document.plots(
        *(prototypes_panel(name.capitalize(), run, bark) for name, bark in heard.items())
    )
    document.say("2019, figure 6: perception against production", "h3")
    document.say(
        "The slopes written are the perceptuo-motor theory's. People's points are not ours to show."
    )
    series = coupling.run_series(run, PERCEPTUO_MOTOR, "mean")
    document.plots(coupling_panel(run.settings.world, series), height=280)

    master = found.runs[2016, "imitative"].master
    document.say("2016, figure 1: the distribution of each vowel's sounds", "h3")
    document.say(f"Each is scaled to its own peak, and smoothed by {gestures.SMOOTHING_BARK} Bark.")
    voices = {"The Master": master} | {
        f"One {name} learner": as_master(found.runs[2016, name].learners[0], master)
        for name in reversed(LEARNINGS)
    }
    heat = {name: gestures.sound_density(master, voice) for name, voice in voices.items()}
    document.plots(*(plot(name, figure, f"{name}: P(S|O).") for name, figure in heat.items()))
    document.say("2016, figure 2: prototypes in the Master's regions", "h3")
    productions(2016)
    document.say("2016, figure 3: two imitators' gestures for the same sounds", "h3")
    document.say("Tongue body, tongue dorsum and lip height; outlines are two standard deviations.")
    pair = enumerate(found.runs[2016, "imitative"].learners[:2])
    figures = {f"Learner {agent}": gestures.motor_space(master, one.motor) for agent, one in pair}
    document.plots(*(plot(name, figure, "Its gestures.") for name, figure in figures.items()))


def _experiment(document: Document, found: Findings) -> None:
    about, panels = found.experiment, findings_panels(found)
    wording = about.wording
    document.say(f"{wording.title}: {wording.question[0].lower()}{wording.question[1:]}", "h3")
    document.say(f"Published: {wording.published}")
    document.say(f"Method: {wording.method}")
    document.say(f"Result: {found.verdict}")
    if about.name != "sensitivity":
        shown = list(panels.values())
        across = 2 if len(shown) == 4 else len(shown)
        for first in range(0, len(shown), across):
            document.plots(*shown[first : first + across])
        return
    defaults = {name: Settings().get(name) for own in sensitivity.CHANGES.values() for name in own}
    listed = ", ".join(f"{name.split('.')[-1]} = {value}" for name, value in defaults.items())
    document.say(
        f"The manual's page on the model explains each setting. The defaults are: {listed}."
    )
    held = {label(level): sensitivity.conclusions(found, level) for level in about.levels}
    rows = [[name, *("yes" if ok else "NO" for ok in own.values())] for name, own in held.items()]
    document.table(["Change", *map(CONCLUSIONS.__getitem__, held[label(ids.UNCHANGED)])], rows)
    tall = list(panels.values())
    for first in range(0, len(tall), 2):
        document.plots(*tall[first : first + 2], height=30 * len(held) + 60)


def write_report(folder: Path, found: Reproduction, experiments: Sequence[Findings]) -> Path:
    """Write ``report.html`` and a CSV for each of its tables, and return the report's path."""
    document, seeds = Document("COSMO reproduced"), found.seeds
    document.say(
        "Barnaud, Schwartz, Bessière and Diard (2019, PLoS ONE 14(1): e0210302) and Barnaud, "
        f"Diard, Bessière and Schwartz (Interspeech 2016), beside our version {__version__}. "
        f"Our numbers are over seeds {seeds[0]} to {seeds[-1]}, with twelve learners each and one "
        "set of constants. The papers leave some constants open, and ours were chosen on other "
        "seeds to come near the rows marked as calibrated on: agreement there is no independent "
        "test. People are Ménard and Schwartz's subjects, as the 2019 paper reports them."
    )
    _differences(document, found.comparisons)
    document.say("Tables", "h2")
    document.say(heights_remark(Settings().world))
    for name in words.TABLES:
        own = [one for one in found.comparisons if one.entry.table == name]
        _table(document, name, own)
        header = [*_COLUMNS, "mean", "sd", "least", "most", *(f"seed_{s}" for s in seeds)]
        write_csv(folder / f"{name}.csv", header, map(_csv_row, own))
    document.say(f"Figures, from seed {seeds[0]}", "h2")
    _figures(document, found)
    if experiments:
        document.say("Experiments", "h2")
        document.say(
            "Points are means over the seeds, and bars one standard deviation between them."
        )
    for findings in experiments:
        _experiment(document, findings)
        write_csv(
            folder / f"experiment-{findings.experiment.name}.csv", Finding._fields, findings.rows
        )
    write_whole(folder / "report.html", document.html())
    return folder / "report.html"
