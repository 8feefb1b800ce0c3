"""What the papers measure: prototypes, relative F1, regressions and the confusion matrix."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..units import Floats
from .decoders import Decoder, forced_choice, log_scores
from .heights import Heights
from .learner import Learner
from .master import Master
from .probability import normalise


def mean_sound(weights: Floats, sounds_bark: Floats) -> Floats:
    """Average sounds ``(n, 2)`` under weights ``(n, vowels)``; NaN for a vowel with none."""
    total = weights.sum(axis=0)[:, None]
    return np.asarray(weights.T @ sounds_bark / np.where(total, total, np.nan))


def production_prototypes_bark(learner: Learner) -> Floats:
    """Return the mean of P(f(M) | O_S), ``(vowels, 2)``: what the learner really says."""
    if "production" not in learner.memo:
        sounds = learner.space.true_sounds_bark
        learner.memo["production"] = mean_sound(learner.motor_repertoire(), sounds)
    return learner.memo["production"].copy()


def category_mean(scores: Floats, sounds_bark: Floats) -> Floats:
    """The Results' prototype: the mean of a vowel's log scores, normalised over the sounds."""
    return mean_sound(normalise(scores, axis=0), sounds_bark)


def region_centroid(scores: Floats, sounds_bark: Floats) -> Floats:
    """The Methods' prototype: the centroid of the sounds that are classed as a vowel."""
    return mean_sound(forced_choice(scores), sounds_bark)


DEFINITIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "mean": category_mean,
    "centroid": region_centroid,
}


def perception_prototypes_bark(
    learner: Learner, theory: str | Decoder, definition: str = "mean"
) -> Floats:
    """Return where `theory` hears each vowel, ``(vowels, 2)``, by one of `DEFINITIONS`."""
    sounds = learner.space.sounds_bark
    if definition not in DEFINITIONS:
        raise ValueError(f"unknown definition {definition!r}: use {' or '.join(DEFINITIONS)}")
    if callable(theory):  # A function may change, so only what has a name is remembered.
        return DEFINITIONS[definition](log_scores(learner, sounds, theory), sounds)
    if (theory, definition) not in learner.memo:
        scores = log_scores(learner, sounds, theory)
        for name, prototype in DEFINITIONS.items():
            learner.memo[theory, name] = prototype(scores, sounds)
    return learner.memo[theory, definition].copy()


def confusion_matrix(learner: Learner, master: Master) -> Floats:
    """Return P(O_Master | O_agent), ``(said, heard)``: the 2016 paper's equations 3 and 4.

    What a row lacks of 1 is heard as no vowel.
    """
    return np.asarray(np.einsum("ms,mh->sh", learner.motor_repertoire(), master.hearing))


def relative_f1(f1_bark: Floats, classes: Heights) -> Floats:
    """Equation 5: place each mid vowel from 0 (high) to 100 (low); ``(..., vowels)`` in."""
    if classes.lacking:
        raise ValueError(classes.lacking)
    high = f1_bark[..., classes.high].mean(axis=-1, keepdims=True)
    low = f1_bark[..., classes.low].mean(axis=-1, keepdims=True)
    span = np.where(np.abs(low - high) > 1e-9, low - high, np.nan)
    return np.asarray(100 * (f1_bark[..., classes.mid] - high) / span)


class Regression(NamedTuple):
    """Least-squares lines, one for each column. NaN where the data do not decide a value."""

    slope: Floats
    intercept: Floats
    correlation: Floats


def regression(x: Floats, y: Floats) -> Regression:
    """Regress `y` on `x` over the first axis, leaving out pairs with a NaN."""
    is_pair = np.isfinite(x) & np.isfinite(y)
    count = np.maximum(is_pair.sum(axis=0), 1)
    mean_x, mean_y = (np.sum(a, axis=0, where=is_pair) / count for a in (x, y))
    dx, dy = np.where(is_pair, x - mean_x, 0), np.where(is_pair, y - mean_y, 0)
    xx, yy, xy = (dx * dx).sum(axis=0), (dy * dy).sum(axis=0), (dx * dy).sum(axis=0)
    xx, yy = np.where(xx > 1e-18, xx, np.nan), np.where(yy > 1e-18, yy, np.nan)
    slope = xy / xx
    return Regression(slope, intercept=mean_y - slope * mean_x, correlation=xy / np.sqrt(xx * yy))


class Distances(NamedTuple):
    """How far learners are from a reference, in Bark, for each vowel."""

    distance: Floats  # Mean distance to the reference: the 2019 paper's table 1.
    drift: Floats  # From the reference to the learners' mean: what they share.
    scatter: Floats  # Mean distance to the learners' mean: what is each one's own.


def distances(prototypes_bark: Floats, reference_bark: Floats) -> Distances:
    """Compare prototypes ``(agents, vowels, 2)`` with a reference ``(vowels, 2)``."""
    centre = prototypes_bark.mean(axis=0)
    return Distances(
        distance=np.linalg.norm(prototypes_bark - reference_bark, axis=-1).mean(axis=0),
        drift=np.linalg.norm(centre - reference_bark, axis=-1),
        scatter=np.linalg.norm(prototypes_bark - centre, axis=-1).mean(axis=0),
    )
