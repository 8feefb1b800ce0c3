"""Gaussians, and normalisation without underflow."""

from typing import NamedTuple

import numpy as np

from .._jit import kernel
from ..units import Floats


class Gaussians(NamedTuple):
    """One Gaussian for each vowel."""

    mean: Floats  # (vowels, dimensions)
    covariance: Floats  # (vowels, dimensions, dimensions)

    def log_density(self, points: Floats) -> Floats:
        """Return the log density of each Gaussian, ``(..., vowels)``, at points ``(..., d)``."""
        whiten = np.linalg.inv(np.linalg.cholesky(self.covariance))
        log_peak = np.log(np.diagonal(whiten, axis1=1, axis2=2) / np.sqrt(2 * np.pi)).sum(axis=1)
        columns = np.array(points.reshape(-1, points.shape[-1]).T, np.float64, order="C")
        log_density = np.repeat(log_peak[:, None], columns.shape[1], axis=1)
        mean = np.array(self.mean, np.float64, order="C")
        _subtract_half_squares(mean, whiten, columns, np.empty(columns.shape[1]), log_density)
        return log_density.T.reshape(*points.shape[:-1], len(self.mean))

    def widened(self, variance: float) -> "Gaussians":
        """Return these Gaussians with `variance` added along every axis."""
        return Gaussians(self.mean, self.covariance + variance * np.eye(self.mean.shape[1]))


@kernel
def _subtract_half_squares(
    mean: Floats, whiten: Floats, points: Floats, scores: Floats, out: Floats
) -> None:
    """Subtract half of each point's squared Mahalanobis distance, one standard score at a time."""
    for vowel in range(len(mean)):
        for i in range(len(points)):
            for n in range(len(scores)):
                scores[n] = 0.0
            for j in range(i + 1):
                weight, centre = whiten[vowel, i, j], mean[vowel, j]
                for n in range(len(scores)):
                    scores[n] += weight * (points[j, n] - centre)
            for n in range(len(scores)):
                out[vowel, n] -= scores[n] ** 2 / 2


def fitted_gaussians(points: Floats, probabilities: Floats) -> Gaussians:
    """Return the mean and covariance of points ``(n, d)`` under ``(n, vowels)`` probabilities."""
    mean = np.einsum("nv,nd->vd", probabilities, points)
    offsets = points.T.copy() - mean[..., None]
    return Gaussians(mean, np.einsum("vin,vjn->vij", probabilities.T[:, None] * offsets, offsets))


def log(probability: Floats | float) -> Floats:
    """Return the logarithm, which is -inf for what is impossible."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(probability))


def log_normalise(log_weights: Floats, axis: int = -1) -> Floats:
    """Turn log weights into log probabilities, which stay finite however small they are."""
    shifted = log_weights - log_weights.max(axis=axis, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=axis, keepdims=True)))


def normalise(log_weights: Floats, axis: int = -1) -> Floats:
    """Turn log weights into probabilities. Where nothing is possible, all are equal."""
    shifted = np.maximum(log_weights, -1e300)
    weights: Floats = np.exp(shifted - shifted.max(axis=axis, keepdims=True))
    weights /= weights.sum(axis=axis, keepdims=True)
    return weights
