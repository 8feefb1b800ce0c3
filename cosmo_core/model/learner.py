"""What a learner knows: the three learned factors of equation 1."""

from dataclasses import dataclass, field, replace
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from ..settings import Rules
from ..units import Floats, Ints
from .forward import ForwardModel, Narrowing, forward_model
from .probability import Gaussians, log_normalise, normalise
from .spaces import Spaces
from .sums import log_sum_over_gestures


@dataclass(frozen=True, eq=False)
class Learner:
    """One agent's knowledge, and how much experience it rests on. Densities are in Bark⁻²."""

    space: Spaces
    rules: Rules
    vowels: tuple[str, ...]  # The labels, in the order of every vowel axis.
    sensory: Gaussians  # P(S | O_L), in Bark
    heard: Floats  # (vowels,): how often the Master's vowel was heard
    forward_mean_bark: Floats  # (gestures, 2): the means of P(S | M)
    visits: Ints  # (gestures,): how often each was tried, which decides the variances of P(S | M)
    motor: Gaussians  # P(M | O_S) before it is confined to the open gestures
    kept: Floats  # (vowels,): how many gestures were kept for the vowel
    memo: dict[object, Floats] = field(default_factory=dict, init=False, repr=False)  # Prototypes.

    def with_rules(self, rules: Rules) -> "Learner":
        """Return a learner who has the same experience, and these rules from now on."""
        sensory = self.sensory.widened(rules.sensory_floor - self.rules.sensory_floor)
        return replace(self, rules=rules, sensory=sensory)

    def log_sensory_likelihood(self, sounds_bark: Floats) -> Floats:
        """Return log P(S | O_L), ``(..., vowels)``, for sounds ``(..., 2)``."""
        return self.sensory.log_density(sounds_bark)

    def motor_repertoire(self) -> Floats:
        """Return P(M | O_S), ``(gestures, vowels)``."""
        return normalise(self.motor.log_density(self.space.gestures), axis=0)

    def log_motor_repertoire(self) -> Floats:
        """Return log P(M | O_S), which is finite for every gesture."""
        return log_normalise(self.motor.log_density(self.space.gestures), axis=0)

    def narrowing(self) -> tuple[Narrowing, Narrowing]:
        """Return how P(S | M) narrows with a gesture's visits, along F1 and along F2."""
        f1, f2 = np.diag(vague(self.space.sensory_limits, self.rules, 1).covariance[0])
        weight, floor = self.rules.sensorimotor_prior_weight, self.rules.sensorimotor_floor
        return Narrowing(f1, weight, floor), Narrowing(f2, weight, floor)

    def forward_model(self) -> ForwardModel:
        """Return P(S | M)."""
        f1, f2 = (axis.variance(self.visits.astype(np.float64)) for axis in self.narrowing())
        return forward_model(self.forward_mean_bark, f1, f2)

    def log_forward_likelihood(self, sounds_bark: Floats) -> Floats:
        """Return log P(S | M), ``(..., gestures)``, for sounds ``(..., 2)``."""
        f1, f2 = sounds_bark[..., :1], sounds_bark[..., 1:]
        return np.asarray(self.forward_model().log_likelihood(f1, f2, slice(None)))

    def log_motor_likelihood(self, sounds_bark: Floats) -> Floats:
        """Return log P(S | O_S) = log Σ_M P(M | O_S) P(S | M), ``(..., vowels)``."""
        sounds = np.asarray(sounds_bark, np.float64)
        table = _log_motor_likelihood(self, sounds.tobytes())
        return table.reshape(*sounds.shape[:-1], table.shape[1]).copy(order="K")


@cached(LRUCache[object, Floats](4_000_000, lambda table: table.nbytes + 300_000), lock=Lock())
def _log_motor_likelihood(learner: Learner, sounds: bytes) -> Floats:
    """Keep the last few answers: equations 3 and 4 are often asked about the same sounds."""
    sounds_bark = np.frombuffer(sounds).reshape(-1, 2)
    forward, repertoire = learner.forward_model(), learner.log_motor_repertoire()
    return log_sum_over_gestures(forward, repertoire, sounds_bark)


def vague(limits: Floats, rules: Rules, count: int) -> Gaussians:
    """Return Gaussians that know nothing of a space: in its middle, with a large variance."""
    variances = (rules.prior_width * (limits[1] - limits[0])) ** 2
    mean = np.tile(limits.mean(axis=0), (count, 1))
    return Gaussians(mean, np.tile(np.diag(variances), (count, 1, 1)))


def newborn(space: Spaces, rules: Rules, vowels: tuple[str, ...]) -> Learner:
    """Return a learner who has heard nothing and tried nothing."""
    gestures = len(space.gestures)
    return Learner(
        space=space,
        rules=rules,
        vowels=vowels,
        sensory=vague(space.sensory_limits, rules, len(vowels)).widened(rules.sensory_floor),
        heard=np.zeros(len(vowels)),
        forward_mean_bark=np.tile(space.sensory_limits.mean(axis=0), (gestures, 1)),
        visits=np.zeros(gestures, np.int64),
        motor=vague(space.motor_limits, rules, len(vowels)),
        kept=np.zeros(len(vowels)),
    )
