"""Fit the Master's gestures to the target formants, through the tract."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from .._jit import THREADS
from ..settings import SettingsError, World
from ..units import Floats, hz_to_bark
from .spaces import REACHED_BARK, body, open_gestures, sound_bark

_STARTS, _CLOUD, _ITERATIONS = 64, 48, 6  # The effort of the fit.
_HIT_BARK = 0.02  # A mean sound this near to the best that the tract can do hits its target.
_DONE_BARK = 0.005  # A gesture this near is not moved again.


@lru_cache(maxsize=4)
def _even_normal(count: int) -> Floats:
    """Return ``(count, 3)`` points that fill space evenly, with mean 0 and unit covariance.

    They are a lattice on the root of x³ = x + 1, so the Master needs no seed.
    """
    index = np.arange(count)[:, None]
    uniform = np.c_[(index + 0.5) / count, (0.5 + index / 1.324717957244746 ** np.r_[1:3]) % 1]
    points = np.vectorize(NormalDist().inv_cdf)(uniform)
    points -= points.mean(axis=0)
    return np.asarray(np.linalg.solve(np.linalg.cholesky(points.T @ points / count), points.T).T)


@lru_cache(maxsize=256)
def _fit(world: World, f1_hz: float, f2_hz: float) -> tuple[Floats, float]:
    """Of the gestures whose mean sound is on target, return `world`'s choice, and its miss.

    Gauss-Newton steps lead the grid's nearest gestures to the target, or as near as they can get.
    """
    limits, gestures, sounds = open_gestures(world)
    target = hz_to_bark([f1_hz, f2_hz])
    gestures = gestures[np.argsort(np.linalg.norm(sounds - target, axis=1))[:_STARTS]]
    if world.master_gesture == "on the grid":
        return gestures[0], float(np.linalg.norm(sounds - target, axis=1).min())
    cloud = np.sqrt(world.master_fit_variance) * np.vstack([np.zeros(3), _even_normal(_CLOUD)])
    tried = []
    for _ in range(_ITERATIONS):
        sounds = sound_bark(gestures[:, None] + cloud, world)
        is_open = np.isfinite(sounds[..., :1])
        share = is_open / np.maximum(is_open.sum(axis=1, keepdims=True), 1)
        mean = np.nansum(share * sounds, axis=1, keepdims=True)
        offsets = np.nan_to_num(sounds - mean)
        miss = np.where(is_open[:, 0, 0], np.linalg.norm(target - mean[:, 0], axis=1), np.inf)
        tried.append((gestures, miss, (share * offsets**2).sum(axis=(1, 2))))
        moves = is_open * (cloud - (share * cloud).sum(axis=1, keepdims=True))
        step = (target - mean) @ np.linalg.pinv(np.linalg.pinv(moves) @ offsets)
        gestures = np.clip(gestures + np.clip(step[:, 0], -0.3, 0.3), *limits)[miss > _DONE_BARK]
        if not len(gestures):
            break
    gestures, miss, spread = map(np.concatenate, zip(*tried, strict=True))
    cost = spread if world.master_gesture == "steadiest" else (gestures**2).sum(axis=1)
    best = np.where(miss <= miss.min() + _HIT_BARK, cost, np.inf).argmin()
    return gestures[best], miss[best]


@lru_cache(maxsize=8)
def _fits(world: World) -> list[tuple[Floats, float]]:
    speaker = body(world)
    open_gestures(speaker)  # Once, and not in each thread.
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(lambda vowel: _fit(speaker, vowel.f1_hz, vowel.f2_hz), world.vowels))


def fitted_gestures(world: World) -> Floats:
    """Return the centre of each of the Master's motor Gaussians, ``(vowels, 3)``."""
    return np.array([gesture for gesture, _ in _fits(world)])


def out_of_reach_bark(world: World) -> dict[str, float]:
    """Return the vowels that the Master cannot say as asked, each with its miss."""
    misses = zip(world.labels, _fits(world), strict=True)
    return {label: miss for label, (_, miss) in misses if miss > REACHED_BARK}


@lru_cache(maxsize=8)
def fitted_pool_bark(world: World, variance: float) -> Floats:
    """Return the sounds of an even sample of the Master's gestures, ``(vowels, draws, 2)``."""
    cloud = np.sqrt(variance) * _even_normal(world.master_pool)
    pool = sound_bark(fitted_gestures(world)[:, None] + cloud, world)
    if np.isnan(pool).all(axis=1).any():
        raise SettingsError("world: the Master's tract is closed for a vowel; widen the ranges")
    return pool
