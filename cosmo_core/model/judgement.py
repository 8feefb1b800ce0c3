"""Judging a production, where "that is no vowel" is a possible verdict.

Equation 2 gives every sound to some vowel, however far it is from them all. A speaker who relied
on it would count nonsense as success. So the Master, and a learner who weighs its own gestures,
have one more class, which is uniform over the sensory grid. No decoder uses it.
"""

import numpy as np

from ..units import Floats
from .probability import log, normalise
from .spaces import Spaces


def judged_as(log_likelihood: Floats, space: Spaces, background: float) -> Floats:
    """Return P(O | S), ``(..., vowels)``; what it lacks of 1 is "no vowel".

    That class has the prior `background`, and the vowels share the rest equally.
    """
    vowels = log_likelihood + np.log((1 - background) / log_likelihood.shape[-1])
    no_vowel = np.full_like(vowels[..., :1], log(background * space.uniform_density))
    return normalise(np.concatenate([vowels, no_vowel], axis=-1))[..., :-1]
