"""A learner while it learns: the knowledge of a `Learner`, in arrays that each step updates."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from .._jit import with_methods
from ..model.forward import ForwardModel, Narrowing
from ..model.learner import Learner
from ..units import Floats, Ints
from .gaussians import Ellipsoids, RunningGaussians, ellipsoids, running, updated_mean
from .voice import Sound


@with_methods
class Mind(NamedTuple):
    """The three distributions, and the update of each."""

    sensory: RunningGaussians  # P(S | O_L), before `rules.sensory_floor` is added to its variances
    forward: ForwardModel  # P(S | M)
    visits: Ints  # (gestures,)
    narrowing: tuple[Narrowing, Narrowing]  # How visits narrow P(S | M), along F1 and F2.
    motor: RunningGaussians  # P(M | O_S)
    motor_shapes: Ellipsoids  # The same Gaussians, factorised.
    anchoring: float  # The weight of a first gesture: our addition, and 1 as in the papers.
    gestures: Floats  # (3, gestures)
    # Two sums that stay the same throughout the phase that needs them. `questions` fills them in.
    log_any_vowel: Floats  # (gestures,)
    log_acceptability: Floats  # (vowels, gestures)

    def update_sensory(self, vowel: int, sound: Sound) -> None:
        """Update P(S | O_L) with the pair ⟨o, s⟩."""
        self.sensory.observe(vowel, (sound.f1, sound.f2), 1.0)

    def update_forward(self, gesture: int, sound_bark: Floats) -> None:
        """Update P(S | M) with the pair ⟨s′, m⟩."""
        self.visits[gesture] += 1
        visits, mean = float(self.visits[gesture]), self.forward.mean[:, gesture]
        for axis in range(2):
            mean[axis] = updated_mean(mean[axis], sound_bark[axis], (visits - 1) / visits)
        f1, f2 = self.narrowing
        self.forward.set_variances(gesture, f1.variance(visits), f2.variance(visits))

    def update_motor(self, vowel: int, gesture: int) -> None:
        """Update P(M | O_S) with the pair ⟨m, o⟩."""
        point = self.gestures[0, gesture], self.gestures[1, gesture], self.gestures[2, gesture]
        is_first = self.motor.observations[vowel] == 0
        self.motor.observe(vowel, point, self.anchoring if is_first else 1.0)
        self.motor_shapes.fit(vowel, self.motor)

    def log_motor(self, vowel: int, gesture: Any) -> Any:
        """Return log P(M | O_S) up to a constant, for one gesture or an array of them."""
        lips, body = self.gestures[0, gesture], self.gestures[1, gesture]
        dorsum = self.gestures[2, gesture]
        return -self.motor_shapes.squared_distance(vowel, lips, body, dorsum) / 2


def mind_of(learner: Learner) -> Mind:
    """Return a working copy of what a learner knows."""
    rules = learner.rules
    without_floor = learner.sensory.widened(-rules.sensory_floor)
    motor = running(learner.motor, learner.kept, rules.motor_prior_weight)
    return Mind(
        sensory=running(without_floor, learner.heard, rules.sensory_prior_weight),
        forward=learner.forward_model(),
        visits=learner.visits.astype(np.int64),
        narrowing=learner.narrowing(),
        motor=motor,
        motor_shapes=ellipsoids(motor),
        anchoring=rules.anchoring,
        gestures=learner.space.gestures.T.copy(),
        log_any_vowel=np.empty(0),
        log_acceptability=np.empty((0, 0)),
    )


def with_sensory(learner: Learner, mind: Mind) -> Learner:
    """Return the learner with the mind's P(S | O_L)."""
    sensory = mind.sensory.frozen().widened(learner.rules.sensory_floor)
    return replace(learner, sensory=sensory, heard=mind.sensory.observations.copy())


def with_forward(learner: Learner, mind: Mind) -> Learner:
    """Return the learner with the mind's P(S | M)."""
    return replace(learner, forward_mean_bark=mind.forward.mean.T.copy(), visits=mind.visits.copy())


def with_motor(learner: Learner, mind: Mind) -> Learner:
    """Return the learner with the mind's P(M | O_S)."""
    return replace(learner, motor=mind.motor.frozen(), kept=mind.motor.observations.copy())
