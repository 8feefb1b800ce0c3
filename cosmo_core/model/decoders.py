"""The three theories of perception, equations 2 to 4 of the 2019 paper, and the decision rule.

A decoder takes a learner and sounds ``(..., 2)`` in Bark, and returns log scores ``(..., vowels)``.
Normalised over the vowels, they are the posterior; over the sounds, the vowel's category.
"""

from collections.abc import Callable
from typing import Literal, get_args

import numpy as np

from ..units import Floats, Ints
from .learner import Learner
from .probability import log_normalise

Decoder = Callable[[Learner, Floats], Floats]
Theory = Literal["auditory", "motor", "perceptuo-motor"]
AUDITORY, MOTOR, PERCEPTUO_MOTOR = get_args(Theory)
_TIED = 1e-9  # Log scores that differ by less are equal but for rounding.


def auditory(learner: Learner, sounds_bark: Floats) -> Floats:
    """Equation 2: P(O_L | S) ∝ P(S | O_L)."""
    return learner.log_sensory_likelihood(sounds_bark)


def motor(learner: Learner, sounds_bark: Floats) -> Floats:
    """Equation 3: P(O_S | S) ∝ Σ_M P(M | O_S) P(S | M)."""
    return learner.log_motor_likelihood(sounds_bark)


def perceptuo_motor(learner: Learner, sounds_bark: Floats) -> Floats:
    """Equation 4: P(O | S, C=1) ∝ P(O_L | S) Σ_M P(M | O_S) P(S | M).

    The first factor can also be read as P(S | O_L). Both give this posterior, but different
    categories over the sounds; ``rules.fusion`` chooses.
    """
    by_ear = auditory(learner, sounds_bark)
    if learner.rules.fusion == "posterior":
        by_ear = log_normalise(by_ear)
    return by_ear + motor(learner, sounds_bark)


THEORIES: dict[str, Decoder] = {AUDITORY: auditory, MOTOR: motor, PERCEPTUO_MOTOR: perceptuo_motor}


def decoder(theory: str | Decoder) -> Decoder:
    """Return the decoder that `theory` names, or `theory` itself if it is one."""
    if callable(theory):
        return theory
    if theory not in THEORIES:
        raise ValueError(f"unknown theory {theory!r}: use {', '.join(THEORIES)} or a function")
    return THEORIES[theory]


def log_scores(learner: Learner, sounds_bark: Floats, theory: str | Decoder) -> Floats:
    """Decode sounds under a theory, and refuse scores that could give no answer."""
    scores = np.asarray(decoder(theory)(learner, sounds_bark), np.float64)
    shape = (*sounds_bark.shape[:-1], len(learner.vowels))
    if scores.shape != shape:
        raise ValueError(
            f"a decoder must return a log score for each sound and vowel, of shape {shape}; "
            f"got {scores.shape}"
        )
    if not (scores < np.inf).all():
        raise ValueError("a decoder must return log scores, and this one gave NaN or +inf")
    return scores


def forced_choice(scores: Floats) -> Floats:
    """The decision rule: the best vowel gets the answer, and vowels that tie share it.

    >>> forced_choice(np.array([-2.0, -1.0, -1.0]))
    array([0. , 0.5, 0.5])
    """
    is_best = scores >= scores.max(axis=-1, keepdims=True) - _TIED
    return np.asarray(is_best / is_best.sum(axis=-1, keepdims=True))


def answers(scores: Floats) -> Ints:
    """Return the index of each sound's `forced_choice`; of vowels that tie, the first."""
    return np.asarray(forced_choice(scores).argmax(axis=-1))
