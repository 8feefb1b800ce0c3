"""Questions about one sound: which gestures make it, and what each theory makes of it."""

from functools import lru_cache

import numpy as np

from ..model.decoders import THEORIES, answers, forced_choice, log_scores
from ..model.learner import Learner
from ..model.master import Master
from ..model.noise import heard_distribution
from ..model.probability import normalise
from ..model.spaces import Spaces
from ..units import Floats
from .listening import accuracy

_SAME_SOUND_BARK = 0.12


def gestures_for(space: Spaces, sound_bark: Floats, count: int = 3) -> tuple[Floats, float]:
    """Return the most unlike gestures that make a sound, and how far it is from the nearest."""
    misses = np.linalg.norm(space.true_sounds_bark - sound_bark, axis=1)
    near = space.gestures[misses <= max(_SAME_SOUND_BARK, misses.min() + 0.02)]
    chosen = [space.gestures[misses.argmin()]]
    while len(chosen) < min(count, len(near)):
        gaps = np.linalg.norm(near[:, None] - chosen, axis=-1).min(axis=1)
        chosen.append(near[gaps.argmax()])
    return np.array(chosen), float(misses.min())


def scores(learner: Learner, sounds_bark: Floats) -> dict[str, Floats]:
    """Return each theory's log scores, ``(..., vowels)``."""
    return {theory: log_scores(learner, sounds_bark, theory) for theory in THEORIES}


@lru_cache(maxsize=2)
def _grid_scores(learner: Learner) -> dict[str, Floats]:
    return scores(learner, learner.space.sounds_bark)


def posteriors(learner: Learner, sounds_bark: Floats, noise_sd: float = 0) -> dict[str, Floats]:
    """Return each theory's posterior, ``(sounds, vowels)``, averaged over any noise."""
    if not noise_sd:
        return {theory: normalise(own) for theory, own in scores(learner, sounds_bark).items()}
    heard = heard_distribution(learner.space, sounds_bark[:, None], noise_sd)
    return {theory: heard.T @ normalise(own) for theory, own in _grid_scores(learner).items()}


def disputed(learner: Learner) -> np.ndarray:
    """Tell for each sound of the grid whether the theories' answers differ, ``(cells,)``."""
    named = np.array([answers(own) for own in _grid_scores(learner).values()])
    return np.asarray((named != named[0]).any(axis=0))


@lru_cache(maxsize=8)
def robustness(
    learner: Learner, master: Master, noise_sd: float, shift_bark: float
) -> dict[str, float]:
    """Return how many of the Master's vowels each theory gets, with noise and shifted formants."""
    sd = np.sqrt(master.world.noise_variance + noise_sd**2)
    heard = heard_distribution(learner.space, master.pool_bark[:, ::4] + shift_bark, sd)
    on_grid = _grid_scores(learner)
    return {theory: accuracy(forced_choice(own), heard) for theory, own in on_grid.items()}
