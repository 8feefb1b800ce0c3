"""One learner's life: the three phases in turn, with snapshots along the way."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..limits import MAX_STEPS
from ..model.checks import check_master
from ..model.learner import Learner, newborn
from ..model.master import Master
from ..settings import IMITATIVE, Settings
from ..units import Ints
from . import phases
from .engine.sampler import babbling_sampler, communicative_sampler, imitative_sampler
from .mind import mind_of, with_forward, with_motor, with_sensory
from .questions import babbling_mind, communicative_mind
from .stop import Stop
from .voice import voice

PHASES = SENSORY_PHASE, SENSORIMOTOR_PHASE, MOTOR_PHASE = "sensory", "sensory-motor", "motor"
_CHECKPOINTS = np.unique(np.geomspace(1, MAX_STEPS, 57).round().astype(np.int64))  # 8 a decade.
_STEPS_AT_ONCE = 50_000  # Between two looks at the `Stop`.


class Snapshot(NamedTuple):
    """A learner after `step` steps of `phase`."""

    phase: str
    step: int
    learner: Learner


class _Phase(NamedTuple):
    """A phase that is under way."""

    take_steps: Callable[[int], None]
    learner_now: Callable[[], Learner]


def checkpoints(total: int) -> Ints:
    """Return the steps at which a phase of `total` steps can be seen."""
    return np.append(_CHECKPOINTS[total > _CHECKPOINTS], total)


def _listening(learner: Learner, master: Master, rng: Generator) -> _Phase:
    mind, heard = mind_of(learner), voice(master)
    return _Phase(
        lambda steps: phases.sensory_phase(steps, rng, heard, mind),
        lambda: with_sensory(learner, mind),
    )


def _babbling(learner: Learner, master: Master, rng: Generator) -> _Phase:
    mind, heard, own_sounds = babbling_mind(learner), voice(master), master.space.own_sounds_bark
    sampler = babbling_sampler(mind, len(master.space.sounds_bark), own_sounds)
    return _Phase(
        lambda steps: phases.sensorimotor_phase(steps, rng, heard, mind, sampler, own_sounds),
        lambda: with_forward(learner, mind),
    )


def _imitating(learner: Learner, master: Master, rng: Generator) -> _Phase:
    mind, heard = mind_of(learner), voice(master)
    sampler = imitative_sampler(mind, len(master.space.sounds_bark))
    return _Phase(
        lambda steps: phases.imitative_phase(steps, rng, heard, mind, sampler),
        lambda: with_motor(learner, mind),
    )


def _communicating(learner: Learner, master: Master, rng: Generator) -> _Phase:
    mind, heard = communicative_mind(learner), voice(master)
    sampler = communicative_sampler(mind)
    is_understood = np.ascontiguousarray(master.hearing >= learner.rules.approval)
    return _Phase(
        lambda steps: phases.communicative_phase(steps, rng, heard, mind, sampler, is_understood),
        lambda: with_motor(learner, mind),
    )


def develop(
    master: Master,
    settings: Settings,
    agent: int,
    *,
    start: Learner | None = None,
    stop: Stop | None = None,
    every: bool = True,
) -> Iterator[Snapshot]:
    """Yield learner number `agent` at every checkpoint, or only at the end of each phase.

    It starts as a newborn, or from what `start` knows. Its draws depend on the seed, on `agent`
    and on how much it has already learned in that phase. So both learning models share the first
    two phases, and phases that are run one by one end as if run together.
    """
    check_master(master, settings.world)
    stop = stop or Stop()
    learner = _first_learner(master, settings, start)
    speaking = _imitating if settings.learning == IMITATIVE else _communicating
    experience = learner.heard.sum(), learner.visits.sum(), learner.kept.sum()
    for number, begin in enumerate((_listening, _babbling, speaking)):
        name, total = PHASES[number], settings.steps_by_phase[number]
        if total == 0:
            yield Snapshot(name, 0, learner)
            continue
        key = agent, number, int(experience[number])
        rng = np.random.default_rng(np.random.SeedSequence(settings.seed, spawn_key=key))
        phase, done = begin(learner, master, rng), 0
        for mark in checkpoints(total).tolist() if every else [total]:
            while done < mark:
                steps = min(mark - done, _STEPS_AT_ONCE)
                phase.take_steps(steps)
                stop.advance(steps)
                done += steps
            learner = phase.learner_now()
            yield Snapshot(name, mark, learner)


def learn(
    master: Master,
    settings: Settings,
    agent: int,
    *,
    start: Learner | None = None,
    stop: Stop | None = None,
) -> Learner:
    """Return learner number `agent` after all three phases with `master`. See `develop`."""
    *_, last = develop(master, settings, agent, start=start, stop=stop, every=False)
    return last.learner


def _first_learner(master: Master, settings: Settings, start: Learner | None) -> Learner:
    if start is None:
        return newborn(master.space, settings.rules, master.world.labels)
    if not isinstance(start, Learner):
        raise TypeError("start= takes one learner, such as run.learners[0]")
    if start.vowels != master.world.labels:
        raise ValueError(
            f"the learner knows /{' '.join(start.vowels)}/, but the Master says "
            f"/{' '.join(master.world.labels)}/: give the same vowels, in the same order"
        )
    if not start.space.is_same_as(master.space):
        raise ValueError("the learner grew up with another tract or other grids than this Master's")
    learned = *start.sensory, start.forward_mean_bark, *start.motor
    if not all(np.isfinite(part).all() for part in learned):
        raise ValueError("the learner's Gaussians must be finite")
    np.linalg.cholesky(start.motor.covariance)  # The sampler would hang on what this refuses.
    return start.with_rules(settings.rules)
