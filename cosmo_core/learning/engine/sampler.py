"""Exact draws of a gesture, without scoring every gesture at every step.

This is rejection sampling. An *envelope* gives each gesture a bar that is never lower than its
score under the question. A *proposal* is a point drawn evenly from within all the bars: a gesture
and a height. It is accepted if that height is under the gesture's score now.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..._jit import with_methods
from ...units import Floats
from ..mind import Mind
from ..voice import Sound
from .babbling_envelope import BabblingEnvelope, babbling_envelope
from .motor_envelope import MotorEnvelope, motor_envelope
from .proposals import Queues, queues


@with_methods
class Sampler(NamedTuple):
    """One phase's working memory."""

    envelope: BabblingEnvelope | MotorEnvelope
    proposals: Queues

    def draw(
        self, rng: Generator, question: Callable[..., float], mind: Mind, vowel: int, sound: Sound
    ) -> int:
        """Draw a gesture with the probability that `question` gives it."""
        envelope, proposals = self.envelope, self.proposals
        is_outdated = not envelope.covers(mind, vowel)
        while True:
            if is_outdated or proposals.is_empty(vowel, sound.cell):
                if envelope.renew(mind, vowel, is_outdated):
                    proposals.discard(vowel)
                proposals.refill(rng, vowel, sound.cell, envelope.bars(mind, vowel, sound))
                is_outdated = False
            gesture, log_height = proposals.take(vowel, sound.cell)
            is_accepted = log_height < question(mind, vowel, sound, gesture)
            envelope.record(vowel, gesture, is_accepted)
            if is_accepted:
                return gesture


def babbling_sampler(mind: Mind, cells: int, own_sounds_bark: Floats) -> Sampler:
    """Return a sampler for `log_babbling`, whose tried gestures will make `own_sounds_bark`."""
    return Sampler(
        babbling_envelope(mind, own_sounds_bark),
        queues(vowels=1, cells=cells, gestures=len(mind.visits)),
    )


def imitative_sampler(mind: Mind, cells: int) -> Sampler:
    """Return a sampler for `log_imitative`."""
    forward, vowels = mind.forward, len(mind.motor.mean)
    log_peaks = np.tile(forward.log_peak, (vowels, 1))
    envelope = motor_envelope(mind, cells, log_peaks, forward.mean, forward.precision)
    return Sampler(envelope, queues(vowels=vowels, cells=cells, gestures=len(mind.visits)))


def communicative_sampler(mind: Mind) -> Sampler:
    """Return a sampler for `log_communicative`, to which no sound matters."""
    flat = np.zeros_like(mind.forward.mean)
    envelope = motor_envelope(mind, 1, mind.log_acceptability, mean=flat, precision=flat)
    return Sampler(
        envelope, queues(vowels=len(mind.motor.mean), cells=1, gestures=len(mind.visits))
    )
