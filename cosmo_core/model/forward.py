"""P(S | M), the sensory-motor system or forward model: one Gaussian for each gesture."""

from typing import Any, NamedTuple, TypeVar

import numpy as np

from .._jit import with_methods
from ..units import Floats

Real = TypeVar("Real", float, Floats)


@with_methods
class Narrowing(NamedTuple):
    """How a variance of P(S | m) falls as the gesture m is tried, along F1 or along F2."""

    initial: float
    prior_weight: float
    floor: float

    def variance(self, visits: Real) -> Real:
        """Return ``w σ₀² / (w + n) + floor``. A gesture makes one sound, so it adds no scatter."""
        return self.prior_weight * self.initial / (self.prior_weight + visits) + self.floor


@with_methods
class ForwardModel(NamedTuple):
    """Each gesture's Gaussian. F1 and F2 are independent, and a precision is 1 / variance."""

    mean: Floats  # (2, gestures), in Bark
    precision: Floats  # (2, gestures)
    log_peak: Floats  # (gestures,): the log density at the mean

    def log_likelihood(self, f1: Any, f2: Any, gesture: Any) -> Any:
        """Return log P(S | M) for one sound and one gesture, or for arrays that broadcast."""
        along_f1 = (f1 - self.mean[0, gesture]) ** 2 * self.precision[0, gesture]
        along_f2 = (f2 - self.mean[1, gesture]) ** 2 * self.precision[1, gesture]
        return self.log_peak[gesture] - (along_f1 + along_f2) / 2

    def set_variances(self, gesture: Any, along_f1: Any, along_f2: Any) -> None:
        """Give one gesture, or an array of them, new variances."""
        self.precision[0, gesture] = 1 / along_f1
        self.precision[1, gesture] = 1 / along_f2
        self.log_peak[gesture] = -np.log(4 * np.pi**2 * along_f1 * along_f2) / 2


def forward_model(mean_bark: Floats, f1_variances: Floats, f2_variances: Floats) -> ForwardModel:
    """Return the Gaussians with these means, ``(gestures, 2)``, and variances."""
    table = np.empty((len(mean_bark), 5)).T  # A gesture's five numbers lie together in memory.
    model = ForwardModel(mean=table[:2], precision=table[2:4], log_peak=table[4])
    model.mean[:] = mean_bark.T
    model.set_variances(slice(None), f1_variances, f2_variances)
    return model
