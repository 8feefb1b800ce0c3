"""Two experiments on decoding: perfect learning, and the slopes in noise."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..learning import Stop
from ..model.decoders import THEORIES, auditory, motor
from ..model.learner import Learner
from ..model.measures import mean_sound, regression, relative_f1
from ..run import Run
from ..settings import LEARNINGS, Settings
from ..simulation import checked_master
from ..units import Floats
from . import ids, listening
from .common import measure_perception, population, slope, with_learners
from .findings import Level, Values, estimate

PROBES = 150  # Of the Master's sounds, on which the decoders are compared.
MOST_LEARNERS = 4
STEPS: dict[Level, int] = {ids.setting("steps", n): n for n in (300_000, 30_000, 3000, 300, 30)}


def perfect_learning(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield how far equations 2 and 3 disagree on the Master's sounds, as learning gets worse."""
    master, rng = checked_master(settings), np.random.default_rng(settings.seed)
    sounds = rng.choice(master.space.sounds_bark, PROBES, p=master.heard_sounds.mean(axis=1))
    ideals = {ids.PERFECT: listening.perfect_learner, ids.GAUSSIAN_EAR: listening.expert}

    def gap(learner: Learner) -> float:
        by_ear, by_gesture = auditory(learner, sounds), motor(learner, sounds)
        return float(listening.disagreement(by_ear, by_gesture).mean())

    for level in levels:
        if level in STEPS:
            few = settings.replace(steps=STEPS[level], agents=min(settings.agents, MOST_LEARNERS))
            gaps = {}
            for name in LEARNINGS:
                run = population(few.replace(learning=name), stop, theories=())
                gaps[name] = estimate(map(gap, run.learners)).mean
            yield {ids.GAP: gaps}
        else:
            yield {ids.GAP: {ids.IDEAL_LEARNER: gap(ideals[str(level)](master, settings))}}


def _slope_of_answers(run: Run, answers: list[Floats], noise_sd: float) -> float:
    if not run.mid_vowels:
        return np.nan
    space = run.master.space
    in_noise = [listening.answers_in_noise(space, own, noise_sd) for own in answers]
    f1 = np.array([mean_sound(own, space.sounds_bark)[:, 0] for own in in_noise])
    return estimate(regression(run.relative_f1(), relative_f1(f1, run.heights)).slope).mean


def slopes_in_noise(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield the slopes when categories are measured in noise, by three readings of that."""
    run = population(settings, stop)
    in_quiet = {name: [listening.choices(one, name) for one in run.learners] for name in THEORIES}
    for sd in map(float, levels):
        aware = with_learners(run, [listening.expecting_noise(one, sd) for one in run.learners])
        measure_perception(aware)
        yield {
            ids.SLOPE_OF_MEANS: {theory: slope(aware, theory) for theory in THEORIES},
            ids.SLOPE_OF_CENTROIDS: {
                theory: slope(aware, theory, "centroid") for theory in THEORIES
            },
            ids.SLOPE_OF_ANSWERS: {
                theory: _slope_of_answers(run, in_quiet[theory], sd) for theory in THEORIES
            },
        }
