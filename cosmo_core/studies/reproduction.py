"""Both papers' numbers and claims, measured over seeds and set beside the published ones."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..learning import Stop, develop
from ..model.decoders import AUDITORY, MOTOR, PERCEPTUO_MOTOR, THEORIES
from ..model.measures import regression
from ..model.probability import fitted_gaussians
from ..model.spaces import sound_bark
from ..progress import progress
from ..run import Run
from ..settings import COMMUNICATIVE, IMITATIVE, LEARNINGS, Settings
from ..simulation import after_babbling
from ..units import Floats
from . import published
from .common import population, read_as
from .findings import estimate

FIRST_SEED = 400  # No seed from here to 999 was looked at while the constants were chosen.
_EARLY_STEPS = (32, 100, 1000, 10_000)  # Checkpoints of the motor phase.
_WIDE_VARIANCE = 0.1

Range = tuple[float, float]


class Entry(NamedTuple):
    """What is measured, and what the papers say of it. `english.report` has its words."""

    table: str
    measure: str
    case: str | float = ""  # The learning model, the theory or the amount.
    vowel: str = "all"
    published: float | Range | None = None
    people: float | None = None  # Ménard and Schwartz's, as published.
    is_calibrated: bool = False
    agreement: Range | None = None  # The range of our mean that we count as agreement.


class Comparison(NamedTuple):
    """An entry, and our value on each seed."""

    entry: Entry
    values: list[float]

    @property
    def ours(self) -> tuple[float, float, float, float]:
        """The mean, standard deviation, least and greatest over the seeds."""
        return (*estimate(self.values), min(self.values), max(self.values))

    @property
    def agrees(self) -> bool | None:
        """Whether our mean is in the entry's range; None where nothing was published."""
        if self.entry.agreement is None:
            return None
        low, high = self.entry.agreement
        return low <= self.ours[0] <= high


class Reproduction(NamedTuple):
    """The comparisons, and the first seed's runs by paper and learning model, for the figures."""

    seeds: list[int]
    comparisons: list[Comparison]
    runs: dict[tuple[int, str], Run]


Measured = Iterator[tuple[Entry, float]]


def _around(value: float, margin: float) -> Range:
    return round(value - margin, 4), round(value + margin, 4)


def _distances(run: Run) -> Measured:
    learning, parts = run.settings.learning, run.distances_bark
    ours = dict(zip(run.vowels, parts.distance, strict=True), mean=parts.distance.mean())
    for vowel, theirs in published.DISTANCE_BARK[learning].items():
        margin = 0.03 if vowel == "mean" or learning == IMITATIVE else 0.1
        entry = Entry("distance", "value", learning, vowel, published=theirs)
        near = _around(theirs, margin)
        yield entry._replace(is_calibrated=vowel == "mean", agreement=near), ours[vowel]
    yield Entry("distance", "drift", learning, "mean"), parts.drift.mean()
    yield Entry("distance", "scatter", learning, "mean"), parts.scatter.mean()


def _recognition(run: Run, run_2016: Run) -> Measured:
    learning = run.settings.learning
    theirs = published.RECOGNITION[learning]
    for measure, own, least in [("preset_2016", run_2016, theirs - 0.01), ("defaults", run, 0.98)]:
        entry = Entry("recognition", measure, learning, published=theirs, is_calibrated=True)
        yield entry._replace(agreement=(round(least, 4), 1)), own.recognition.mean()


def _ranges(run: Run) -> Measured:
    entry = Entry(
        "range",
        "value",
        COMMUNICATIVE,
        published=published.RANGE,
        people=published.HUMAN_RANGE,
        is_calibrated=True,
        agreement=published.RANGE,
    )
    for vowel, ours in zip(run.mid_vowels, np.ptp(run.relative_f1(), axis=0), strict=True):
        yield entry._replace(vowel=vowel), ours


def _slope_entry(measure: str, theory: str, vowel: str) -> Entry:
    theirs, people = published.SLOPES[theory][vowel], published.HUMAN_SLOPES[vowel]
    return Entry("slope", measure, theory, vowel, published=theirs, people=people)


def _slopes(run: Run) -> Measured:
    for theory in THEORIES:
        margin = 0.1 if theory == PERCEPTUO_MOTOR else 0.05
        for vowel, ours in zip(run.mid_vowels, run.coupling(theory).slope, strict=True):
            near = _around(published.SLOPES[theory][vowel], margin)
            entry = _slope_entry("value", theory, vowel)
            yield entry._replace(is_calibrated=theory != AUDITORY, agreement=near), ours
    others = {
        "other_reading": read_as(run, "posterior").coupling(PERCEPTUO_MOTOR),
        "centroid": run.coupling(PERCEPTUO_MOTOR, "centroid"),
    }
    for measure, lines in others.items():
        for vowel, ours in zip(run.mid_vowels, lines.slope, strict=True):
            yield _slope_entry(measure, PERCEPTUO_MOTOR, vowel), ours


def _correlations(run: Run) -> Measured:
    for theory, theirs in published.CORRELATIONS.items():
        for vowel, ours in zip(run.mid_vowels, run.coupling(theory).correlation, strict=True):
            entry = Entry(
                "correlation",
                "value",
                theory,
                vowel,
                published=theirs[vowel],
                people=published.HUMAN_CORRELATIONS[vowel],
                is_calibrated=theory == MOTOR,
                agreement=_around(theirs[vowel], 0.01 if theory == MOTOR else 0.05),
            )
            yield entry, ours


def share_inside(run: Run) -> float:
    """Return the share of produced prototypes that the Master is more than half sure of."""
    posterior = run.master.posterior(run.production_prototypes_bark)
    return float((posterior.diagonal(axis1=1, axis2=2) > 0.5).mean())


def variance_ratio(run: Run) -> float:
    """Return the learners' acoustic variance within a vowel, as a share of the Master's."""
    sounds = run.master.space.true_sounds_bark
    own = [fitted_gaussians(sounds, one.motor_repertoire()).covariance for one in run.learners]
    masters = np.nanvar(run.master.pool_bark, axis=1).sum(axis=1)
    return float(np.mean(np.trace(own, axis1=2, axis2=3) / masters))


def early_accents_bark(run: Run, stop: Stop) -> Floats:
    """Return the sound of each learner's mean gesture, ``(early steps, agents, vowels, 2)``."""
    settings, gestures = run.settings.replace(phase_steps=(0, 0, _EARLY_STEPS[-1])), []
    for agent, learner in enumerate(run.learners):
        babbled = after_babbling(run.master, run.settings, agent, stop)
        start = replace(babbled, sensory=learner.sensory, heard=learner.heard)
        life = develop(run.master, settings, agent, start=start, stop=stop)
        gestures.append([seen.learner.motor.mean for seen in life if seen.step in _EARLY_STEPS])
    return sound_bark(np.array(gestures).swapaxes(0, 1), settings.world)


def _claim(measure: str, agreement: Range, case: str | float = "") -> Entry:
    return Entry("claims", measure, case, agreement=agreement)


def _claims(run: Run, run_2016: Run, stop: Stop) -> Measured:
    said = run.production_prototypes_bark
    yield _claim("inside", (0.99, 1)), share_inside(run)
    for theory in THEORIES:
        slopes = regression(said[..., 1], run.perception_prototypes_bark(theory)[..., 1]).slope
        near = _around(fmean(published.SLOPES[theory].values()), 0.1)
        yield _claim("f2_slope", near, theory), slopes.mean()

    unaided = population(run.settings.replace(rules={"approval": 0}), stop, theories=())
    for entry, ours in [
        (_claim("unaided_recognition", (0.97, 1)), unaided.recognition.mean()),
        (_claim("unaided_distance", (0.22, 0.36)), unaided.distances_bark.distance.mean()),
    ]:
        yield entry._replace(is_calibrated=True), ours
    for step, early in zip(_EARLY_STEPS, early_accents_bark(run, stop), strict=True):
        correlation = estimate(regression(early, said).correlation.ravel()).mean
        yield _claim("early_accent", (0, 1), step), correlation

    wide = population(run.settings.replace(master_variance=_WIDE_VARIANCE), stop, theories=())
    yield _claim("variance", (0, 1)), variance_ratio(run)
    yield _claim("variance_2016", (0, 1)), variance_ratio(run_2016)
    yield _claim("variance_wide", (0, 1), _WIDE_VARIANCE), variance_ratio(wide)


def _both_papers(settings: Settings, stop: Stop) -> dict[tuple[int, str], Run]:
    runs = {}
    for year, paper in {2019: settings, 2016: published.as_in_2016(settings)}.items():
        for name in LEARNINGS:
            runs[year, name] = population(paper.replace(learning=name), stop, theories=())
    return runs


def _measured(runs: dict[tuple[int, str], Run], stop: Stop) -> Measured:
    for name in LEARNINGS:
        yield from _distances(runs[2019, name])
        yield from _recognition(runs[2019, name], runs[2016, name])
    run = runs[2019, COMMUNICATIVE]
    for table in (_ranges, _slopes, _correlations):
        yield from table(run)
    yield from _claims(run, runs[2016, COMMUNICATIVE], stop)


def reproduce(
    seeds: Iterable[int] = range(FIRST_SEED, FIRST_SEED + 10), *, steps: int = Settings().steps
) -> Reproduction:
    """Run both papers' populations on each seed."""
    seeds, values, first, stop = list(seeds), dict[Entry, list[float]](), None, Stop()
    with progress("Both papers", len(seeds), "seeds", stop) as advance:
        for seed in seeds:
            runs = _both_papers(Settings(seed=seed, steps=steps), stop)
            first = first or runs
            for entry, value in _measured(runs, stop):
                values.setdefault(entry, []).append(float(value))
            advance()
    if not first:
        raise ValueError("give at least one seed")
    return Reproduction(seeds, [Comparison(*item) for item in values.items()], first)
