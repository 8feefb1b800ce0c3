"""The Master as a learner meets it: a source of vowels, each with a sound."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .._jit import with_methods
from ..model.master import Master
from ..units import Floats

_SHORTCUTS = 16_384


class Sound(NamedTuple):
    """A value of S: its formants in Bark, and its cell of the sensory grid."""

    f1: float
    f2: float
    cell: int


NO_SOUND = Sound(f1=0.0, f2=0.0, cell=0)  # A placeholder, for the question that ignores its sound.


@with_methods
class Voice(NamedTuple):
    """P(O_Master, S), as a list of the pairs that can occur."""

    sounds_bark: Floats  # (cells, 2)
    pairs: NDArray[np.uint32]  # (pairs, 2): a vowel and a cell
    cumulative: Floats  # (pairs,): the probability of this pair or an earlier one
    shortcuts: NDArray[
        np.uint32
    ]  # (_SHORTCUTS,): the first pair of each equal slice of probability

    def say(self, rng: Generator) -> tuple[int, Sound]:
        """Draw a vowel, all being equally likely, and the sound that it is heard as."""
        chance = rng.random()
        pair = self.shortcuts[np.uint32(chance * _SHORTCUTS)]
        while self.cumulative[pair] <= chance:
            pair = np.uint32(pair + 1)
        vowel, cell = int(self.pairs[pair, 0]), self.pairs[pair, 1]
        return vowel, Sound(self.sounds_bark[cell, 0], self.sounds_bark[cell, 1], int(cell))


@lru_cache(maxsize=4)
def voice(master: Master) -> Voice:
    """Return what a learner can hear from `master`."""
    by_vowel = master.heard_sounds.T
    cumulative = by_vowel[by_vowel > 0].cumsum()
    cumulative /= cumulative[-1]
    slices = np.arange(_SHORTCUTS) / _SHORTCUTS
    return Voice(
        sounds_bark=master.space.sounds_bark,
        pairs=np.argwhere(by_vowel > 0).astype(np.uint32, order="C"),
        cumulative=cumulative,
        shortcuts=np.searchsorted(cumulative, slices, side="right").astype(np.uint32),
    )
