"""Sums over P(S | M), whose whole table would have 44 million entries.

Each function equals the plain sum to about nine digits. `docs/engine.md` says what is left out.
"""

from typing import Any

import numpy as np

from .._jit import formula, kernel
from ..units import Floats, Ints
from .forward import ForwardModel
from .probability import log

_NEGLIGIBLE = -30.0  # A term whose log is this far under the total's is left out.
_LEAST_FACTOR = -320.0  # The product of two larger factors cannot underflow.
_LEAST_TOTAL = _LEAST_FACTOR + 50  # A smaller total may lack terms, and is summed again in logs.
_LEAST_DENSITY = 1e-30
_TILE = 64  # Sounds, or gestures, at a time.
_BATCH = 8  # Rows that `_add_rows` takes at once.


def log_sum_over_gestures(
    forward: ForwardModel, log_weights: Floats, sounds_bark: Floats
) -> Floats:
    """Return log Σ_M weights(M) P(S | M), ``(sounds, k)``, for weights ``(gestures, k)``."""
    ceilings = np.ascontiguousarray(log_weights.T + forward.log_peak)
    orders = np.argsort(-ceilings, axis=1)  # The gestures whose terms can be greatest come first.
    sums = np.full((len(ceilings), len(sounds_bark)), -np.inf)

    f1, row = np.unique(sounds_bark[:, 0], return_inverse=True)
    f2, column = np.unique(sounds_bark[:, 1], return_inverse=True)
    if _TILE <= len(f1) * len(f2) <= 4 * len(sounds_bark):
        for k in range(len(sums)):
            sums[k] = _on_lattice(forward, ceilings[k], orders[k], f1, f2)[row, column]

    neighbours = np.lexsort((sounds_bark[:, 1], np.floor(sounds_bark[:, 0])))
    for k in range(len(sums)):
        left = neighbours[sums[k, neighbours] < _LEAST_TOTAL]
        if len(left):
            sums[k, left] = _one_by_one(forward, ceilings[k], orders[k], sounds_bark[left])
    return sums.T


def sum_over_sounds(forward: ForwardModel, values: Floats, f1: Floats, f2: Floats) -> Floats:
    """Return Σ_S values(S) P(S | M), ``(gestures, k)``, for values ``(f1, f2, k)``."""
    planes = np.zeros((values.shape[2], len(f1) + _BATCH, _padded(len(f2), _BATCH)))
    kept = np.where(values < _LEAST_DENSITY, 0, values)
    planes[:, : len(f1), : len(f2)] = np.moveaxis(kept, 2, 0)
    rows = np.minimum(_spans(planes.any(axis=2)), len(f1))
    columns = _spans(planes.reshape(*planes.shape[:2], -1, _BATCH).any(axis=(1, 3))) * _BATCH
    order = np.lexsort((forward.precision[0], forward.mean[0]))
    axes = _padded_axis(f1, planes.shape[1]), _padded_axis(f2, planes.shape[2])
    profiles = np.empty(planes.shape[1]), np.empty(planes.shape[2])
    lines, sums = np.empty_like(planes[:, 0]), np.empty((len(order), len(planes)))
    _sum_over_sounds(forward, order, planes, rows, columns, *axes, *profiles, lines, sums)
    return sums


def _spans(is_used: Any) -> Ints:
    """Return where the used part of each row starts and ends, ``(rows, 2)``."""
    ends = is_used.shape[1] - is_used[:, ::-1].argmax(axis=1)
    return np.stack([is_used.argmax(axis=1), ends], axis=1)


def _padded(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


def _padded_axis(values: Floats, size: int) -> Floats:
    """Repeat the last value, so that loops run over whole vectors of the processor."""
    return np.concatenate([values, np.full(size - len(values), values[-1])])


def _on_lattice(
    forward: ForwardModel, ceilings: Floats, order: Ints, f1: Floats, f2: Floats
) -> Floats:
    """Sum for every pair of an F1 and an F2, where a Gaussian is a product of two profiles."""
    axes = _padded_axis(f1, _padded(len(f1), 16)), _padded_axis(f2, _padded(len(f2), 16))
    totals = np.zeros((len(axes[0]), len(axes[1])))
    profiles = np.empty((_BATCH, len(axes[0]))), np.empty((_BATCH, len(axes[1])))
    _add_on_lattice(forward, ceilings, order, *axes, *profiles, totals)
    return log(totals)


def _one_by_one(forward: ForwardModel, ceilings: Floats, order: Ints, sounds: Floats) -> Floats:
    """Sum in logs, which is slower than `_on_lattice` but takes any sounds, however far."""
    size = _padded(len(sounds), _TILE)
    f1, f2 = (_padded_axis(axis, size).reshape(-1, _TILE) for axis in sounds.T)
    greatest, totals = np.full(f1.shape, -1e300), np.zeros(f1.shape)
    _add_one_by_one(forward, ceilings, order, f1, f2, greatest, totals, np.empty(_TILE))
    return np.asarray(greatest + np.log(totals)).ravel()[: len(sounds)]


@formula
def _exp(x: float) -> float:
    """Return e^x to eleven digits, or 0 under `_LEAST_FACTOR`. Unlike `exp`, it vectorises."""
    y = max(x, _LEAST_FACTOR) / 2048
    power = 1 / 720 + y * (1 / 5040 + y * (1 / 40320 + y * (1 / 362880 + y * (1 / 3628800))))
    power = 1 + y * (1 + y * (1 / 2 + y * (1 / 6 + y * (1 / 24 + y * (1 / 120 + y * power)))))
    for _ in range(11):
        power *= power
    return power if x > _LEAST_FACTOR else 0.0


@formula
def _profile(axis: Floats, mean: float, precision: float, log_height: float, out: Floats) -> None:
    for i in range(len(axis)):
        out[i] = _exp(log_height - (axis[i] - mean) ** 2 * precision / 2)


@formula
def _add_rows(weights: Floats, rows: Floats, out: Floats, first: int, end: int) -> None:
    """Add some columns of the first `_BATCH` rows to `out`, each row times its weight."""
    w0, w1, w2, w3 = weights[0], weights[1], weights[2], weights[3]
    w4, w5, w6, w7 = weights[4], weights[5], weights[6], weights[7]
    for i in range(np.uint64(first), np.uint64(end)):
        first_half = w0 * rows[0, i] + w1 * rows[1, i] + w2 * rows[2, i] + w3 * rows[3, i]
        second_half = w4 * rows[4, i] + w5 * rows[5, i] + w6 * rows[6, i] + w7 * rows[7, i]
        out[i] += first_half + second_half


@formula
def _least(values: Floats) -> float:
    found = np.inf
    for value in values:
        found = min(found, value)
    return found


@kernel
def _add_on_lattice(
    forward: ForwardModel, ceilings: Floats, order: Ints, f1: Floats, f2: Floats,
    f1_profiles: Floats, f2_profiles: Floats, totals: Floats,
) -> None:  # fmt: skip
    for first in range(0, len(order), _BATCH):
        if first % _TILE == 0:
            least_total = 1e300
            for row in range(len(f1)):
                least_total = min(least_total, _least(totals[row]))
            if ceilings[order[first]] < max(np.log(least_total), _LEAST_TOTAL) + _NEGLIGIBLE:
                return
        for i in range(_BATCH):
            gesture = order[min(first + i, len(order) - 1)]
            height = ceilings[gesture] if first + i < len(order) else -np.inf
            mean, precision = forward.mean[:, gesture], forward.precision[:, gesture]
            _profile(f1, mean[0], precision[0], height, f1_profiles[i])
            _profile(f2, mean[1], precision[1], 0.0, f2_profiles[i])
        for row in range(len(f1)):
            _add_rows(f1_profiles[:, row], f2_profiles, totals[row], 0, len(f2))


@kernel
def _add_one_by_one(
    forward: ForwardModel, ceilings: Floats, order: Ints, f1: Floats, f2: Floats,
    greatest: Floats, totals: Floats, terms: Floats,
) -> None:  # fmt: skip
    """Keep each sound's greatest term so far, and its total as a multiple of that."""
    for tile in range(len(f1)):
        top, total, least_top = greatest[tile], totals[tile], -np.inf
        for gesture in order:
            if ceilings[gesture] < least_top + _NEGLIGIBLE:
                break
            log_weight = ceilings[gesture] - forward.log_peak[gesture]
            new_tops = mattering = 0
            for i in range(len(terms)):
                terms[i] = log_weight + forward.log_likelihood(f1[tile, i], f2[tile, i], gesture)
                new_tops += terms[i] > top[i]
                mattering += terms[i] > top[i] + _NEGLIGIBLE
            if new_tops:
                for i in range(len(terms)):
                    total[i] *= _exp(min(top[i] - terms[i], 0.0))
                    top[i] = max(top[i], terms[i])
                least_top = _least(top)
            if mattering:
                for i in range(len(terms)):
                    total[i] += _exp(terms[i] - top[i])


@kernel
def _sum_over_sounds(
    forward: ForwardModel, order: Ints, planes: Floats, rows: Ints, columns: Ints,
    f1: Floats, f2: Floats, f1_profile: Floats, f2_profile: Floats, lines: Floats, sums: Floats,
) -> None:  # fmt: skip
    """Sum along F1 once for all gestures that share an F1 profile, then along F2 for each."""
    shared = np.nan, np.nan
    for gesture in order:
        mean, precision = forward.mean[:, gesture], forward.precision[:, gesture]
        if (mean[0], precision[0]) != shared:
            shared = mean[0], precision[0]
            _profile(f1, mean[0], precision[0], 0.0, f1_profile)
            for k in range(len(planes)):
                for column in range(len(f2)):
                    lines[k, column] = 0.0
                first, end = columns[k, 0], columns[k, 1]
                for row in range(rows[k, 0], rows[k, 1], _BATCH):
                    is_near = f1[row] <= mean[0] <= f1[row + _BATCH - 1]
                    if is_near or f1_profile[row] + f1_profile[row + _BATCH - 1] > _LEAST_DENSITY:
                        _add_rows(f1_profile[row:], planes[k, row:], lines[k], first, end)
        _profile(f2, mean[1], precision[1], forward.log_peak[gesture], f2_profile)
        for k in range(len(planes)):
            total = 0.0
            for column in range(len(f2)):
                total += f2_profile[column] * lines[k, column]
            sums[gesture, k] = total
