"""A film of learning: snapshots of the very run that `simulate` gives, for both learning models."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from ..learning import MOTOR_PHASE, PHASES, Stop, checkpoints, develop
from ..model.master import Master
from ..model.measures import production_prototypes_bark
from ..model.probability import Gaussians
from ..settings import LEARNINGS, Settings
from ..simulation import checked_master
from ..units import Floats

MOST_LEARNERS = 12


class Frame(NamedTuple):
    """What can be seen of one learner at one moment."""

    sensory: Gaussians
    motor: Gaussians
    tried: float  # The share of all gestures that it has babbled.
    babbled: np.ndarray  # (cells,): the sounds that it has made; for learner 0 alone.
    said_bark: Floats  # (vowels, 2): its production prototypes; NaN before the motor phase.


class Film(NamedTuple):
    """For each learning model and learner, one `Frame` for each of `moments`."""

    master: Master
    moments: list[tuple[str, int]]
    lives: dict[str, list[list[Frame]]]


def moments(settings: Settings) -> list[tuple[str, int]]:
    """Return the phase and step of each snapshot, which are evenly spaced on a log scale."""
    phases = zip(PHASES, settings.steps_by_phase, strict=True)
    return [(phase, step) for phase, total in phases for step in checkpoints(total).tolist()]


def _life(master: Master, settings: Settings, agent: int, stop: Stop) -> list[Frame]:
    frames, silent = [], np.full_like(master.prototypes_bark, np.nan)
    for phase, _, learner in develop(master, settings, agent, stop=stop):
        is_tried = learner.visits > 0
        babbled = np.zeros(0 if agent else len(master.space.sounds_bark), np.bool_)
        if not agent:
            babbled[master.space.cells[is_tried]] = True
        said = production_prototypes_bark(learner) if phase == MOTOR_PHASE else silent
        frames.append(
            Frame(
                sensory=learner.sensory,
                motor=learner.motor,
                tried=is_tried.mean(),
                babbled=babbled,
                said_bark=said,
            )
        )
    return frames


def film(settings: Settings, stop: Stop) -> Iterator[Film]:
    """Yield the film so far, as each of the first `MOST_LEARNERS` grows up in both ways."""
    master = checked_master(settings)
    lives: dict[str, list[list[Frame]]] = {name: [] for name in LEARNINGS}
    with ThreadPoolExecutor(len(LEARNINGS)) as pool:
        for agent in range(min(settings.agents, MOST_LEARNERS)):
            jobs = {
                name: pool.submit(_life, master, settings.replace(learning=name), agent, stop)
                for name in LEARNINGS
            }
            lives = {name: [*lives[name], job.result()] for name, job in jobs.items()}
            yield Film(master, moments(settings), lives)
