"""The three phases of learning, as the 2019 paper's section "Learning" tells them.

These loops are compiled as they stand. `sampler.draw` returns one gesture, drawn from the answer
to a question of `questions`.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .._jit import kernel
from ..units import Floats
from .engine.sampler import Sampler
from .mind import Mind
from .questions import ANY_VOWEL, log_babbling, log_communicative, log_imitative
from .voice import NO_SOUND, Voice


@kernel
def sensory_phase(steps: int, rng: Generator, master: Voice, mind: Mind) -> None:
    """The Master says a vowel. The learner knows which, and updates P(S | O_L) with the sound."""
    for _ in range(steps):
        vowel, sound = master.say(rng)
        mind.update_sensory(vowel, sound)


@kernel
def sensorimotor_phase(
    steps: int, rng: Generator, master: Voice, mind: Mind, sampler: Sampler, own_sounds: Floats
) -> None:
    """The learner infers a gesture from the Master's sound, and learns what it really makes.

    `own_sounds` is the vocal tract: the sound that each gesture makes.
    """
    for _ in range(steps):
        _vowel, sound = master.say(rng)
        gesture = sampler.draw(rng, log_babbling, mind, ANY_VOWEL, sound)  # From P(M | S).
        own_sound = own_sounds[gesture]  # The paper's s′, which may be far from the Master's s.
        mind.update_forward(gesture, own_sound)


@kernel
def imitative_phase(
    steps: int, rng: Generator, master: Voice, mind: Mind, sampler: Sampler
) -> None:
    """The learner tries to make the very sound that it heard, and keeps the gesture."""
    for _ in range(steps):
        vowel, sound = master.say(rng)
        gesture = sampler.draw(rng, log_imitative, mind, vowel, sound)  # From P(M | O_S, S).
        mind.update_motor(vowel, gesture)


@kernel
def communicative_phase(
    steps: int,
    rng: Generator,
    master: Voice,
    mind: Mind,
    sampler: Sampler,
    is_understood: NDArray[np.bool_],
) -> None:
    """The learner tries to be understood, and keeps the gesture if the Master gets the vowel.

    A gesture always makes one sound, so the Master's verdict on it is a table: `is_understood`
    tells whether the Master's posterior of the vowel reaches ``rules.approval``.
    """
    for _ in range(steps):
        vowel, _sound = master.say(rng)
        gesture = sampler.draw(rng, log_communicative, mind, vowel, NO_SOUND)  # P(M | O_S, C=1).
        if is_understood[gesture, vowel]:
            mind.update_motor(vowel, gesture)
