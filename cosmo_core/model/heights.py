"""Which vowels are high, mid and low: the ends of equation 5's scale, and what lies between."""

from typing import NamedTuple

import numpy as np

from ..settings import World
from .spaces import targets_bark

# Shares of the inventory's range of F1, in Bark.
_NEAR_EXTREME = 0.14  # A vowel this near to the least F1 is high, and to the greatest, low.
_NEAR_CORNER = 0.25  # So is the front or the back vowel of least F1, up to here.
_LEAST_RANGE_BARK = 0.5  # Vowels that span less are all of one height.


class Heights(NamedTuple):
    """The indices of the high, mid and low vowels."""

    high: list[int]
    mid: list[int]
    low: list[int]

    @property
    def names(self) -> list[str]:
        """Each vowel's height, as "high", "mid" or "low"."""
        by_index = {v: name for name, group in self._asdict().items() for v in group}
        return [by_index[v] for v in sorted(by_index)]

    @property
    def lacking(self) -> str:
        """Why relative F1 is undefined, or "" where it is defined."""
        missing = [name for name, group in self._asdict().items() if not group]
        if not missing:
            return ""
        return f"Relative F1 is undefined: these vowels include no {' or '.join(missing)} vowel."


def heights(world: World) -> Heights:
    """Sort the vowels by the F1 of their targets, except where `world` names them."""
    high, low = _by_formants(world)
    named_high = {world.labels.index(label) for label in world.high_vowels or ()}
    named_low = {world.labels.index(label) for label in world.low_vowels or ()}
    high = named_high or high - named_low
    low = named_low or low - named_high
    mid = set(range(len(world.vowels))) - high - low
    return Heights(high=sorted(high), mid=sorted(mid), low=sorted(low))


def _by_formants(world: World) -> tuple[set[int], set[int]]:
    f1, f2 = targets_bark(world.vowels).T
    if np.ptp(f1) < _LEAST_RANGE_BARK:
        return set(), set()
    openness = (f1 - f1.min()) / np.ptp(f1)
    high = set(np.flatnonzero(openness <= _NEAR_EXTREME).tolist())
    low = set(np.flatnonzero(openness >= 1 - _NEAR_EXTREME).tolist())

    # Real speakers' /u/ often has a higher F1 than their /i/, by as much as a French /e/ has.
    is_front = f2 >= (f2.min() + f2.max()) / 2
    for side in (is_front, ~is_front):
        corner = int(np.where(side, openness, np.inf).argmin())
        if side[corner] and openness[corner] <= _NEAR_CORNER:
            high.add(corner)
    return high, low
