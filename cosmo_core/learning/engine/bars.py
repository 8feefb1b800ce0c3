"""An envelope's bars for one sound, in single precision, with room for its rounding."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._jit import formula, routine

Singles = NDArray[np.float32]
Indices = NDArray[np.uint32]  # numba must check a signed index for a minus sign.

BLOCK = 16  # Bars are added up in blocks of this many.
NEVER = np.float32(1e30)  # The cost of what cannot happen.
_LOG_ROOM = 0.002
_SHRINK = np.float32(1 - 4e-6)
_ZERO, _HALF, _ONE, _PARTS = (np.float32(number) for number in (0, 0.5, 1, 64))
_THIRD, _FIFTH, _SEVENTH = (np.float32(1 / number) for number in (3, 5, 7))
_LOG_2, _ROOT_HALF_BITS = np.float32(np.log(2)), np.float32(0.5**0.5).view(np.int32)


class Bars(NamedTuple):
    """Gesture m's score is at most ``exp(log_unit) * (base + its height)``.

    All gestures have the `base`, and those that are listed have a height as well.
    """

    gestures: Indices
    heights: Singles  # In whole blocks; those past the gestures are 0.
    base: float
    all_gestures: int
    log_unit: float


@formula
def in_blocks(size: int) -> int:
    """Round a number of bars up to whole blocks."""
    return (size + BLOCK - 1) // BLOCK * BLOCK


@routine
def least(values: Singles) -> np.float32:
    """Return the least value, by comparing bits: numba vectorises that for integers alone."""
    signed, unsigned = values.view(np.int32), values.view(np.uint32)
    least_bits, most_bits = signed[0], unsigned[0]
    for i in range(len(values)):
        least_bits, most_bits = min(least_bits, signed[i]), max(most_bits, unsigned[i])
    if least_bits < 0:  # Of negative values, the least has the greatest bits.
        return np.uint32(most_bits).view(np.float32)
    return np.int32(least_bits).view(np.float32)


@routine
def costs_to_heights(values: Singles) -> float:
    """Replace each cost c by a height of at least exp(-c), in a unit whose log is returned.

    Heights are relative to the greatest, so they do not underflow however far a sound is. They use
    exp(-c) ≤ (1 - y + y²/2)⁶⁴ with y = c / 64, which the processor takes many at a time.
    """
    lowest = least(values)
    for i in range(len(values)):
        y = min((values[i] - lowest) * _SHRINK, _PARTS) / _PARTS
        height = _ONE - y + _HALF * y * y
        for _ in range(6):
            height *= height
        values[i] = height if values[i] < NEVER else _ZERO
    return float(_LOG_ROOM + abs(lowest) * (1 - _SHRINK) - lowest)


@formula
def single_log(value: np.float32) -> np.float32:
    """Return a logarithm to single precision. Unlike `log`, it vectorises."""
    bits = np.float32(value).view(np.int32)
    exponent = np.int32((bits - _ROOT_HALF_BITS) >> 23)
    mantissa = np.int32(bits - (exponent << 23)).view(np.float32)  # From √½ to √2.
    ratio = (mantissa - _ONE) / (mantissa + _ONE)
    square = ratio * ratio
    series = _ONE + square * (_THIRD + square * (_FIFTH + square * _SEVENTH))
    return np.float32(np.float32(exponent) * _LOG_2 + (ratio + ratio) * series)
