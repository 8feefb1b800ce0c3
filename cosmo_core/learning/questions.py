"""The questions that a learner asks of equation 1 to choose a gesture.

Each ``log_`` function gives the log probability of a gesture, up to a constant. The phases draw
from these. To look at a whole answer, use the ``_question`` functions, which tabulate them. All
three take the same arguments, so that one sampler serves them; each uses only those in its formula.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .._jit import formula
from ..model.decoders import auditory
from ..model.judgement import judged_as
from ..model.learner import Learner
from ..model.probability import normalise
from ..model.sums import sum_over_sounds
from ..units import Floats
from .mind import Mind, mind_of
from .voice import NO_SOUND, Sound

Question = Callable[[Mind, int, Sound, Any], Any]
ANY_VOWEL = 0  # A placeholder, for the question that ignores its vowel.
_LEAST_ACCEPTABILITY = 1e-30  # `sum_over_sounds` leaves out smaller terms, and a log needs no 0.


@formula
def log_babbling(mind: Mind, vowel: int, sound: Sound, gesture: Any) -> Any:
    """P(M | S) ∝ Σ_O P(M | O_S) · P(S | M)."""
    return mind.log_any_vowel[gesture] + mind.forward.log_likelihood(sound.f1, sound.f2, gesture)


@formula
def log_imitative(mind: Mind, vowel: int, sound: Sound, gesture: Any) -> Any:
    """P(M | O_S, S) ∝ P(M | O_S) · P(S | M), which is the 2016 paper's equation 1."""
    return mind.log_motor(vowel, gesture) + mind.forward.log_likelihood(sound.f1, sound.f2, gesture)


@formula
def log_communicative(mind: Mind, vowel: int, sound: Sound, gesture: Any) -> Any:
    """Equation 6: P(M | O_S, C=1) ∝ P(M | O_S) · A."""
    return mind.log_motor(vowel, gesture) + mind.log_acceptability[vowel, gesture]


def acceptability(learner: Learner) -> Floats:
    """Return equation 6's term A = Σ_S P(S | M) P(O_L | S), ``(gestures, vowels)``.

    The learner is judging its own productions, so here P(O_L | S) has the class "no vowel".
    """
    space = learner.space
    heard_as = judged_as(auditory(learner, space.sounds_bark), space, learner.rules.background)
    planes = heard_as.reshape(len(space.f1_bark), len(space.f2_bark), -1)
    sums = sum_over_sounds(learner.forward_model(), planes, space.f1_bark, space.f2_bark)
    return np.asarray(sums * space.spacing_bark.prod())


def babbling_mind(learner: Learner) -> Mind:
    """Return a mind that can answer `log_babbling`."""
    log_repertoire = learner.log_motor_repertoire()
    greatest = log_repertoire.max(axis=1)  # Taken out of the sum over vowels, against underflow.
    log_total = greatest + np.log(np.exp(log_repertoire - greatest[:, None]).sum(axis=1))
    return mind_of(learner)._replace(log_any_vowel=log_total)


def communicative_mind(learner: Learner) -> Mind:
    """Return a mind that can answer `log_communicative`."""
    term_a = np.maximum(acceptability(learner).T, _LEAST_ACCEPTABILITY, order="C")
    return mind_of(learner)._replace(log_acceptability=np.log(term_a))


def babbling_question(learner: Learner, sound_bark: Floats) -> Floats:
    """Return P(M | S), ``(gestures,)``, for one sound."""
    return _tabulated(log_babbling, babbling_mind(learner), sound_bark)[:, ANY_VOWEL]


def imitative_question(learner: Learner, sound_bark: Floats) -> Floats:
    """Return P(M | O_S, S), ``(gestures, vowels)``, for one sound."""
    return _tabulated(log_imitative, mind_of(learner), sound_bark)


def communicative_question(learner: Learner) -> Floats:
    """Return P(M | O_S, C=1), ``(gestures, vowels)``."""
    return _tabulated(log_communicative, communicative_mind(learner), np.zeros(2))


def _tabulated(question: Question, mind: Mind, sound_bark: Floats) -> Floats:
    sound, gestures = NO_SOUND._replace(f1=sound_bark[0], f2=sound_bark[1]), slice(None)
    scores = [question(mind, vowel, sound, gestures) for vowel in range(len(mind.motor.mean))]
    return normalise(np.array(scores).T, axis=0)
