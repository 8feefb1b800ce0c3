"""Which of the papers' conclusions survive a change of each choice that they leave open."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..learning import Stop
from ..model.decoders import AUDITORY, THEORIES
from ..run import Run
from ..settings import COMMUNICATIVE, IMITATIVE, Settings
from . import ids
from .common import population, read_as, slope
from .findings import Findings, Level, Values

IMITATORS = 4  # They hardly differ, so few are enough.
# Changes that leave babbling as it is come first, while those learners are still remembered.
_VALUES: dict[str, list[Any]] = {
    "rules.fusion": ["posterior"],
    "rules.background": [0, 0.05],
    "rules.approval": [0],
    "rules.anchoring": [100],
    "rules.sensory_prior_weight": [5],
    "rules.motor_prior_weight": [1],
    "rules.sensory_floor": [0.03],
    "master_variance": [0.1],
    "rules.prior_width": [2],
    "rules.sensorimotor_prior_weight": [1],
    "rules.sensorimotor_floor": [0.003, 0.1],
    "world.noise_variance": [0.1],
    "world.master_gesture": ["steadiest", "on the grid"],
    "world.master_fit_variance": [0.001],
    "world.master_pool": [256],
    "world.closed_area_cm2": [0.2],
    "world.lip_height_range": [(-1.3, 2)],
    "world.tongue_range": [(-3.5, 3.5)],
    "world.sensory_margin_bark": [1],
}
CHANGES: dict[Level, dict[str, Any]] = {ids.UNCHANGED: {}, ids.CENTROID: {}}
CHANGES |= {
    ids.setting(name.split(".")[-1], value): {name: value}
    for name, values in _VALUES.items()
    for value in values
}


def _both_kinds(settings: Settings, stop: Stop) -> dict[str, Run]:
    imitators = settings.replace(learning=IMITATIVE, agents=IMITATORS)
    communicators = population(settings.replace(learning=COMMUNICATIVE), stop)
    return {IMITATIVE: population(imitators, stop, theories=()), COMMUNICATIVE: communicators}


def sensitivity(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield the papers' main measures after each one of `CHANGES`."""
    unchanged = _both_kinds(settings, stop)
    for level in levels:
        changed = settings.replace(**CHANGES[level])
        learns_alike = changed.replace(rules={"fusion": settings.rules.fusion}) == settings
        runs = unchanged if learns_alike else _both_kinds(changed, stop)
        listeners = read_as(runs[COMMUNICATIVE], changed.rules.fusion)
        definition = "centroid" if level == ids.CENTROID else "mean"
        yield {
            ids.SLOPE: {theory: slope(listeners, theory, definition) for theory in THEORIES},
            ids.DISTANCE: {name: run.distances_bark.distance.mean() for name, run in runs.items()},
            ids.DRIFT: {name: run.distances_bark.drift.mean() for name, run in runs.items()},
            ids.SCATTER: {name: run.distances_bark.scatter.mean() for name, run in runs.items()},
            ids.RECOGNITION: {name: run.recognition.mean() for name, run in runs.items()},
        }


def conclusions(found: Findings, level: Level) -> dict[str, bool]:
    """Tell which conclusions hold after one change, in the means over seeds.

    Those about slopes are left out where the vowels give no slopes.
    """
    by_ear, by_gesture, by_both = (found.mean(ids.SLOPE, theory, level) for theory in THEORIES)
    copied, own = (found.mean(ids.SCATTER, name, level) for name in (IMITATIVE, COMMUNICATIVE))
    understood = min(one[level].mean for one in found.estimates[ids.RECOGNITION].values())
    held = {ids.ACCENTS: own >= 3 * copied}
    if np.isfinite(found.mean(ids.SLOPE, AUDITORY, ids.UNCHANGED)):
        held[ids.FLAT_BY_EAR] = abs(by_ear) <= 0.05
        held[ids.FULL_BY_GESTURE] = abs(by_gesture - 1) <= 0.1
        held[ids.FUSION_BETWEEN] = by_ear + 0.1 <= by_both <= by_gesture - 0.1
    return held | {ids.UNDERSTOOD: understood >= 0.95}
