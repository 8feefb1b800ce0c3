"""Resonances of a chain of tubes that is closed at the glottis and open at the lips."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .._jit import formula, kernel
from ..units import Floats

SOUND_SPEED_CM_S = 35_000.0
WALL_RESONANCE_HZ = 190.0
_BISECTIONS = 10
_LONGEST_PHASE = 2.5  # Radians along one tube, up to which the series below hold to 4e-6.
_BATCH = 64


def resonances_hz(
    lengths_cm: ArrayLike,
    areas_cm2: ArrayLike,
    *,
    count: int = 4,
    wall_hz: float = WALL_RESONANCE_HZ,
) -> Floats:
    """Return the lowest resonances, ``(..., count)``, of tubes ``(..., tubes)`` from the glottis.

    The lips radiate as a baffled piston, which lengthens the last tube by ``8 r / 3π``. Yielding
    walls raise each resonance to ``sqrt(rigid² + wall_hz²)``; rigid walls have ``wall_hz=0``.
    """
    lengths, areas = np.broadcast_arrays(
        np.asarray(lengths_cm, float), np.asarray(areas_cm2, float)
    )
    shape = lengths.shape[:-1]
    lengths, areas = (a.reshape(-1, a.shape[-1]).T.copy() for a in (lengths, areas))
    lengths[-1] += 8 * np.sqrt(areas[-1] / np.pi) / (3 * np.pi)
    total = lengths.sum(axis=0)
    pieces = math.ceil((lengths / total).max(initial=0) * (count + 2) * np.pi / _LONGEST_PHASE)
    if pieces > 1:
        lengths, areas = np.repeat(lengths / pieces, pieces, 0), np.repeat(areas, pieces, 0)
    steps = np.ones_like(areas)
    steps[:-1] = areas[:-1] / areas[1:]
    wavenumbers = np.empty((count, len(total)))
    _wavenumbers(lengths, steps, total, wavenumbers, *np.empty((8, _BATCH)))
    rigid = wavenumbers.T.reshape(*shape, count) * SOUND_SPEED_CM_S / (2 * np.pi)
    return np.sqrt(rigid**2 + wall_hz**2)


@formula
def _chain_matrix(phase: float, pressure: float, flow: float) -> tuple[float, float]:
    """Carry a standing wave along one tube. Series for sine and cosine let the loop vectorise."""
    x = -phase * phase
    cos = 1 / 40320 + x * (1 / 3628800 + x * (1 / 479001600))
    cos = 1 + x * (1 / 2 + x * (1 / 24 + x * (1 / 720 + x * cos)))
    sin = 1 / 362880 + x * (1 / 39916800 + x * (1 / 6227020800))
    sin = phase * (1 + x * (1 / 6 + x * (1 / 120 + x * (1 / 5040 + x * sin))))
    return cos * pressure - sin * flow, sin * pressure + cos * flow


@kernel
def _wavenumbers(
    lengths: Floats, steps: Floats, total: Floats, out: Floats,
    low: Floats, high: Floats, at_low: Floats, at_high: Floats,
    trial: Floats, pressure: Floats, flow: Floats, nodes: Floats,
) -> None:  # fmt: skip
    """Bisect on the number of pressure nodes, which is the number of resonances below (Sturm).

    Unlike a scan for peaks, this cannot miss one of two close resonances.
    """
    for first in range(0, len(total), _BATCH):
        size = min(_BATCH, len(total) - first)
        for n in range(len(out)):
            for i in range(size):
                low[i], high[i] = 0.0, (n + 3) * np.pi / total[first + i]
                at_low[i], at_high[i] = 1.0, np.nan
            for _ in range(_BISECTIONS):
                for i in range(size):
                    trial[i], pressure[i], flow[i], nodes[i] = (low[i] + high[i]) / 2, 1.0, 0.0, 0.0
                for tube in range(len(lengths)):
                    length, step = lengths[tube, first:], steps[tube, first:]
                    for i in range(size):
                        p, u = _chain_matrix(trial[i] * length[i], pressure[i], flow[i])
                        nodes[i] += (p < 0) != (pressure[i] < 0)
                        pressure[i], flow[i] = p, u * step[i]
                for i in range(size):
                    if nodes[i] > n:
                        high[i], at_high[i] = trial[i], abs(pressure[i])
                    else:
                        low[i], at_low[i] = trial[i], abs(pressure[i])
            for i in range(size):
                share = at_low[i] / (at_low[i] + at_high[i])
                out[n, first + i] = low[i] + share * (high[i] - low[i])
