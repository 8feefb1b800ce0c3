"""Where a speaker's sounds are heard on the sensory grid, once noise is added to them."""

import math

import numpy as np

from .._jit import formula, kernel
from ..units import Floats
from .spaces import Spaces

_REACH_SD = 7.0  # Noise goes farther once in 400 billion sounds; it is then heard at this distance.


def heard_distribution(space: Spaces, pool_bark: Floats, noise_sd: float) -> Floats:
    """Return P(S | O), ``(cells, vowels)``, for equally likely sounds ``(vowels, draws, 2)``.

    A draw that is NaN does not count, and a sound past the grid is heard at its edge.
    """
    rows, columns = len(space.f1_bark), len(space.f2_bark)
    in_cells = np.ascontiguousarray((pool_bark - space.sensory_limits[0]) / space.spacing_bark)
    f1_sd, f2_sd = max(noise_sd, 1e-9) / space.spacing_bark
    planes = np.zeros((len(pool_bark), rows, columns))
    _spread(in_cells, f1_sd, f2_sd, np.empty(rows), np.empty(columns), planes)
    counts = planes.reshape(len(planes), -1).T
    return np.asarray(counts / counts.sum(axis=0))


@formula
def _shares(place: float, sd: float, shares: Floats) -> tuple[int, int]:
    """Share one sound among the cells of an axis. Return the first and the end of those used."""
    last_cell = len(shares) - 1.0
    first = int(min(max(place - _REACH_SD * sd + 0.5, 0.0), last_cell))
    last = int(min(max(place + _REACH_SD * sd + 0.5, 0.0), last_cell))
    below = 0.0
    for cell in range(first, last):
        up_to_edge = math.erfc((place - cell - 0.5) / (sd * math.sqrt(2))) / 2
        shares[cell] = up_to_edge - below
        below = up_to_edge
    shares[last] = 1 - below
    return first, last + 1


@kernel
def _spread(
    pool: Floats, f1_sd: float, f2_sd: float, by_row: Floats, by_column: Floats, planes: Floats
) -> None:
    for vowel in range(len(pool)):
        for sound in pool[vowel]:
            if math.isnan(sound[0]):
                continue
            first_row, end_row = _shares(sound[0], f1_sd, by_row)
            first, end = _shares(sound[1], f2_sd, by_column)
            shares = by_column[first:end]
            for row in range(first_row, end_row):
                share, line = by_row[row], planes[vowel, row, first:end]
                for column in range(len(line)):
                    line[column] += share * shares[column]
