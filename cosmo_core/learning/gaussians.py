"""Gaussians that learn from one observation at a time."""

from typing import Any, NamedTuple

import numpy as np

from .._jit import formula, with_methods
from ..model.probability import Gaussians
from ..units import Floats


@formula
def updated_mean(mean: float, observed: float, earlier_share: float) -> float:
    """Return the mean of all observations, of which the earlier ones are `earlier_share`."""
    return observed + (mean - observed) * earlier_share


@with_methods
class RunningGaussians(NamedTuple):
    """One Gaussian for each vowel.

    After n observations it has their mean, and the covariance ``(w Σ₀ + scatter) / (w + n)``. So
    its first, wide covariance Σ₀ counts for w = `prior_weight` observations.
    """

    mean: Floats  # (vowels, dimensions)
    covariance: Floats  # (vowels, dimensions, dimensions); only its lower triangle is updated
    observations: Floats  # (vowels,)
    prior_weight: float

    def observe(self, vowel: int, point: tuple[float, ...], times: float) -> None:
        """Add a point to a vowel's observations, `times` times over (Welford's update)."""
        before = self.observations[vowel]
        self.observations[vowel] = after = before + times
        earlier_share, shrinkage = before / after, 1 / (self.prior_weight + after)
        old_part = (self.prior_weight + before) * shrinkage
        new_part = times * earlier_share * shrinkage
        mean, covariance = self.mean[vowel], self.covariance[vowel]
        for i in range(len(point)):
            deviation = new_part * (point[i] - mean[i])
            for j in range(i + 1):
                covariance[i, j] = old_part * covariance[i, j] + deviation * (point[j] - mean[j])
        for i in range(len(point)):
            mean[i] = updated_mean(mean[i], point[i], earlier_share)

    def frozen(self) -> Gaussians:
        """Return the Gaussians as they are now."""
        lower = np.tril(self.covariance)
        return Gaussians(self.mean.copy(), lower + np.tril(lower, -1).swapaxes(1, 2))


def running(gaussians: Gaussians, observations: Floats, prior_weight: float) -> RunningGaussians:
    """Return a copy of Gaussians that can go on learning."""
    return RunningGaussians(
        mean=np.array(gaussians.mean, np.float64, order="C"),
        covariance=np.array(gaussians.covariance, np.float64, order="C"),
        observations=np.array(observations, np.float64),
        prior_weight=prior_weight,
    )


@formula
def factorised(c00: float, c10: float, c11: float, c20: float, c21: float, c22: float) -> Any:
    """Write a symmetric 3 × 3 matrix as L D Lᵀ. Return L10, L20, L21, then the diagonal of 1 / D.

    Unlike an inverse, this stays accurate where a learner's gestures lie on a line.
    """
    precision0 = 1 / c00
    l10, l20 = c10 * precision0, c20 * precision0
    precision1 = 1 / (c11 - l10 * c10)
    rest = c21 - l20 * c10
    precision2 = 1 / (c22 - l20 * c20 - rest * rest * precision1)
    return l10, l20, rest * precision1, precision0, precision1, precision2


@with_methods
class Ellipsoids(NamedTuple):
    """Each vowel's Gaussian over M, in the form that gives distances quickly."""

    centre: Floats  # (vowels, 3)
    factors: Floats  # (vowels, 6): what `factorised` gives for the covariance

    def fit(self, vowel: int, gaussians: RunningGaussians) -> None:
        """Take one vowel's present mean and covariance."""
        c = gaussians.covariance[vowel]
        factors = factorised(c[0, 0], c[1, 0], c[1, 1], c[2, 0], c[2, 1], c[2, 2])
        for i in range(6):
            self.factors[vowel, i] = factors[i]
        for i in range(3):
            self.centre[vowel, i] = gaussians.mean[vowel, i]

    def squared_distance(self, vowel: int, lips: Any, body: Any, dorsum: Any) -> Any:
        """Return the squared Mahalanobis distance of a gesture, or of arrays of them."""
        centre, factors = self.centre[vowel], self.factors[vowel]
        x = lips - centre[0]
        y = body - centre[1] - factors[0] * x
        z = dorsum - centre[2] - factors[1] * x - factors[2] * y
        return x * x * factors[3] + y * y * factors[4] + z * z * factors[5]


def ellipsoids(gaussians: RunningGaussians) -> Ellipsoids:
    """Return the ellipsoids of Gaussians over M."""
    vowels = len(gaussians.mean)
    found = Ellipsoids(centre=np.empty((vowels, 3)), factors=np.empty((vowels, 6)))
    for vowel in range(vowels):
        found.fit(vowel, gaussians)
    return found
