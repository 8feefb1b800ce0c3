"""Auditory-Narrow / Motor-Wide (Laurent et al. 2017): the two routes in noise and with accents.

The claim is that the auditory route is best on typical sounds, and the wider motor route on others.
The motor route's *width* is ``rules.sensorimotor_floor``, the least variance of P(S | M).
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from .._jit import THREADS
from ..learning import Stop
from ..model.decoders import AUDITORY, MOTOR, PERCEPTUO_MOTOR, THEORIES, forced_choice, log_scores
from ..model.learner import Learner
from ..model.measures import perception_prototypes_bark
from ..model.noise import heard_distribution
from ..model.probability import normalise
from ..run import Run
from ..settings import Settings, World
from ..simulation import checked_master
from ..units import Floats
from . import ids, listening, published
from .common import population, read_as, slope
from .findings import Level, Values

AMOUNTS_BARK = (0, 0.15, 0.3, 0.45, 0.6, 0.9, 1.2)  # Of noise (its sd), or of an accent.
ADVERSE_BARK = 0.9  # The amount at which verdicts compare the routes.
WIDTHS = (0.015, 0.03, 0.1, 0.3)  # Besides the settings' own.
THRESHOLD = 0.01  # A likelihood under this share of a uniform density can count as no evidence.
_WITH_THRESHOLD = "with_threshold"
_DIRECTIONS = np.c_[np.cos(np.arange(8) * np.pi / 4), np.sin(np.arange(8) * np.pi / 4)]


class Condition(NamedTuple):
    """What is done to the Master's sounds."""

    kind: str  # ids.NOISY or ids.ACCENTED
    amount_bark: Level


class Trial(NamedTuple):
    """How one population hears the Master in each condition, and its perceptuo-motor slopes."""

    accuracy: dict[tuple[str, str], dict[Condition, float]]  # By (way of scoring, theory).
    slopes: dict[str, float]  # By definition of a heard vowel.

    def lead(self, theory: str, condition: Condition, scoring: str = ids.CHOICE) -> float:
        """Return by how much a theory's accuracy exceeds the auditory one's."""
        own, by_ear = self.accuracy[scoring, theory], self.accuracy[scoring, AUDITORY]
        return own[condition] - by_ear[condition]


SUMMARY = {
    ids.CLEAN: Condition(ids.NOISY, 0),
    ids.NOISY: Condition(ids.NOISY, ADVERSE_BARK),
    ids.ACCENTED: Condition(ids.ACCENTED, ADVERSE_BARK),
}


@lru_cache(maxsize=1)
def _sounds(world: World, master_variance: float) -> dict[Condition, Floats]:
    """Return P(S | O) in each condition. An accent shifts all vowels in one of eight ways."""
    master = checked_master(Settings(world=world, master_variance=master_variance))
    found = {}
    for amount in AMOUNTS_BARK:
        sd = np.sqrt(world.noise_variance + amount**2)
        found[Condition(ids.NOISY, amount)] = heard_distribution(master.space, master.pool_bark, sd)
        accented = listening.with_accents(master, amount * _DIRECTIONS[:, None])
        found[Condition(ids.ACCENTED, amount)] = accented.heard_sounds
    return found


def _answers(learner: Learner) -> dict[tuple[str, str], Floats]:
    """Return the answers to each sound of the grid, by way of scoring and theory."""
    scores = {name: log_scores(learner, learner.space.sounds_bark, name) for name in THEORIES}
    found = {(ids.CHOICE, name): forced_choice(own) for name, own in scores.items()}
    found |= {(ids.POSTERIOR, name): normalise(own) for name, own in scores.items()}
    least = np.log(THRESHOLD * learner.space.uniform_density)
    for route in (AUDITORY, MOTOR):
        found[_WITH_THRESHOLD, route] = forced_choice(np.maximum(scores[route], least))
    return found


def trial_of(run: Run) -> Trial:
    """Measure a run in every condition."""
    readings = {name: read_as(run, name) for name in ("likelihood", "posterior")}

    def measure(agent: int) -> dict[tuple[str, str], Floats]:
        for read in readings.values():  # While the learner's motor likelihood is still remembered.
            perception_prototypes_bark(read.learners[agent], PERCEPTUO_MOTOR)
        return _answers(run.learners[agent])

    totals: dict[tuple[str, str], Floats] = {}
    with ThreadPoolExecutor(THREADS) as pool:
        for answers in pool.map(measure, range(len(run.learners))):
            totals = {key: totals.get(key, 0) + own for key, own in answers.items()}
    sounds = _sounds(run.settings.world, run.settings.master_variance)
    accuracy = {
        key: {
            condition: listening.accuracy(total / len(run.learners), heard)
            for condition, heard in sounds.items()
        }
        for key, total in totals.items()
    }
    slopes = {
        ids.BY_MEAN: slope(readings["likelihood"], PERCEPTUO_MOTOR),
        ids.BY_OTHER_READING: slope(readings["posterior"], PERCEPTUO_MOTOR),
        ids.BY_CENTROID: slope(run, PERCEPTUO_MOTOR, "centroid"),
    }
    return Trial(accuracy, slopes)


@cached(LRUCache[Settings, Trial](200), key=lambda settings, _: settings, lock=Lock())
def _trial(settings: Settings, stop: Stop) -> Trial:
    """All three experiments use these."""
    return trial_of(population(settings, stop, theories=()))


def _at_width(settings: Settings, width: Level, stop: Stop) -> Trial:
    return _trial(settings.replace(rules={"sensorimotor_floor": width}), stop)


def _by_amount(
    kind: str, settings: Settings, levels: Sequence[Level], stop: Stop
) -> Iterator[Values]:
    own = _trial(settings, stop)
    widths = sorted({settings.rules.sensorimotor_floor, *WIDTHS})
    trials = {ids.setting("width", width): _at_width(settings, width, stop) for width in widths}
    sounds = _sounds(settings.world, settings.master_variance)
    for condition in (Condition(kind, amount) for amount in levels):
        right = {name: own.accuracy[ids.CHOICE, name][condition] for name in THEORIES}
        yield {
            ids.CHOICE: right | {ids.IDEAL_OBSERVER: listening.ideal_accuracy(sounds[condition])},
            ids.MOTOR_LEAD: {name: trial.lead(MOTOR, condition) for name, trial in trials.items()},
            ids.POSTERIOR: {
                name: own.accuracy[ids.POSTERIOR, name][condition] for name in THEORIES
            },
            ids.MOTOR_LEAD_THRESHOLD: {
                name: trial.lead(MOTOR, condition, _WITH_THRESHOLD)
                for name, trial in trials.items()
            },
        }


def in_noise(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield each decoder's accuracy on the Master's vowels, with noise added to the usual."""
    return _by_amount(ids.NOISY, settings, levels, stop)


def with_accent(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield each decoder's accuracy when the Master's vowels all shift."""
    return _by_amount(ids.ACCENTED, settings, levels, stop)


def summarised(trial: Trial) -> Values:
    """Return the leads over the auditory theory in three conditions, and the slopes."""
    return {
        ids.MOTOR_LEAD: {name: trial.lead(MOTOR, own) for name, own in SUMMARY.items()},
        ids.FUSED_SLOPE: trial.slopes,
        ids.FUSED_LEAD: {name: trial.lead(PERCEPTUO_MOTOR, own) for name, own in SUMMARY.items()},
        ids.MOTOR_LEAD_THRESHOLD: {
            name: trial.lead(MOTOR, own, _WITH_THRESHOLD) for name, own in SUMMARY.items()
        },
    }


def narrow_wide(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield the motor route's lead and the perceptuo-motor slopes, for each width of that route."""
    return (summarised(_at_width(settings, width, stop)) for width in levels)


def is_narrow_wide(summary: Values, lead: str = ids.MOTOR_LEAD) -> bool:
    """Tell whether the auditory route wins on clean sounds, and the motor route in noise."""
    return summary[lead][ids.CLEAN] < 0 < summary[lead][ids.NOISY]


def is_like_people(summary: Values, definition: str) -> bool:
    """Tell whether the mean perceptuo-motor slope is within the range of people's four."""
    low, high = published.HUMAN_SLOPE_RANGE
    return low <= summary[ids.FUSED_SLOPE][definition] <= high
