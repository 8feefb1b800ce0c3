"""An envelope over P(M | O_S) times a fixed factor, while P(M | O_S) is being learned.

Each vowel's Gaussian stays under a wider copy of an earlier one, its *reference*. The *slack* says
how much wider: the mean may move by `slack` standard deviations, and the width may grow by that
share. The slack doubles when the Gaussian escapes, and is quartered when rejections cost more.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._jit import routine, with_methods
from ...units import Floats, Ints
from ..gaussians import Ellipsoids, factorised
from ..mind import Mind
from ..voice import Sound
from .bars import NEVER, Bars, Indices, Singles, costs_to_heights, in_blocks, least

_MOST_SLACK, _LEAST_SLACK = 4.0, 1e-9
_NEAR = 20  # Gestures whose cost is within this of the least get bars; the others, only the base.
# What each piece of work costs, in about nanoseconds. They decide the speed, and no result.
_RENEWING_A_GESTURE, _FILLING_A_BAR, _A_BATCH, _A_REJECTION = 2.0, 0.7, 300.0, 30.0
_MEAN1, _MEAN2, _PRECISION1, _PRECISION2 = range(4)
_HALF = np.float32(0.5)


class Candidates(NamedTuple):
    """Gestures, with what it takes to make their bars. A cost is minus the log of a factor."""

    gestures: Indices
    costs: Singles  # Of all that does not depend on the sound.
    forward: Singles  # (4, gestures): the rows named above


@with_methods
class MotorEnvelope(NamedTuple):
    """All but the first two fields have a row for each vowel."""

    gestures: Indices  # 0, 1, 2, ...
    forward: Singles
    log_factors: Floats  # The fixed factor: the peak of P(S | M), or term A.
    reference: Ellipsoids
    reference_covariance: Floats
    slack: Floats
    credit: Floats  # What a renewal would cost, less what rejections have cost since the last.
    has_bars: NDArray[np.bool_]  # For each cell: whether it was heard since then.
    costs: Singles
    near: Candidates  # The gestures near to the reference, which are the first `near_count`.
    near_count: Ints
    far_cost: Floats  # No other gesture's cost is less.
    heights: Singles  # Scratch, shared by the vowels.

    def covers(self, mind: Mind, vowel: int) -> bool:
        """Tell whether the vowel's Gaussian is still within the slack of its reference."""
        slack, mean = self.slack[vowel], mind.motor.mean[vowel]
        drift = self.reference.squared_distance(vowel, mean[0], mean[1], mean[2])
        old, new, growth = self.reference_covariance[vowel], mind.motor.covariance[vowel], 1 + slack
        growth *= growth
        room = factorised(
            growth * old[0, 0] - new[0, 0],
            growth * old[1, 0] - new[1, 0],
            growth * old[1, 1] - new[1, 1],
            growth * old[2, 0] - new[2, 0],
            growth * old[2, 1] - new[2, 1],
            growth * old[2, 2] - new[2, 2],
        )
        is_positive_definite = room[3] > 0 and room[4] > 0 and room[5] > 0
        return bool(is_positive_definite and drift <= slack * slack)

    def renew(self, mind: Mind, vowel: int, is_outdated: bool) -> bool:
        """Take a new reference if `is_outdated`, or if it pays. Tell whether that was done."""
        if is_outdated:
            self.slack[vowel] = min(2 * self.slack[vowel], _MOST_SLACK)
        elif self.credit[vowel] < 0:
            self.slack[vowel] = max(self.slack[vowel] / 4, _LEAST_SLACK)
        else:
            return False
        self.reference.fit(vowel, mind.motor)
        for i in range(3):
            for j in range(3):
                self.reference_covariance[vowel, i, j] = mind.motor.covariance[vowel, i, j]
        for cell in range(self.has_bars.shape[1]):
            self.has_bars[vowel, cell] = False
        _set_costs(self, vowel, mind.gestures)
        _gather_near(self, vowel)
        self.credit[vowel] = _RENEWING_A_GESTURE * len(self.gestures) + 30 * _A_REJECTION
        return True

    def record(self, vowel: int, gesture: int, is_accepted: bool) -> None:
        """Note what became of a proposal."""
        if not is_accepted:
            self.credit[vowel] -= _A_REJECTION

    def bars(self, mind: Mind, vowel: int, sound: Sound) -> Bars:
        """Return bars for the near gestures, or for all if the sound is far from the near ones."""
        size, count, near = len(self.gestures), self.near_count[vowel], self.near
        gestures, heights = near.gestures[vowel, :count], self.heights[: in_blocks(count)]
        log_unit = _fill(near.costs[vowel], near.forward[vowel], sound, heights)
        base = math.exp(-self.far_cost[vowel] - log_unit)
        if base * size > 1:
            gestures, heights, base = self.gestures, self.heights, 0.0
            log_unit = _fill(self.costs[vowel], self.forward, sound, heights)
        if not self.has_bars[vowel, sound.cell]:  # A renewal would bring this work back.
            self.has_bars[vowel, sound.cell] = True
            self.credit[vowel] += _A_BATCH + _FILLING_A_BAR * len(heights)
        return Bars(gestures, heights, base, size, log_unit)


def motor_envelope(
    mind: Mind, cells: int, log_factors: Floats, mean: Floats, precision: Floats
) -> MotorEnvelope:
    """Return an envelope that covers nothing yet. `mean` and `precision` are those of P(S | M)."""
    vowels, size = log_factors.shape
    padded = in_blocks(size)
    forward = np.zeros((4, padded), np.float32)
    forward[:, :size] = np.vstack([mean, precision])
    return MotorEnvelope(
        gestures=np.arange(size, dtype=np.uint32),
        forward=forward,
        log_factors=log_factors,
        reference=Ellipsoids(centre=np.zeros((vowels, 3)), factors=np.zeros((vowels, 6))),
        reference_covariance=np.zeros((vowels, 3, 3)),
        slack=np.full(vowels, _MOST_SLACK),
        credit=np.zeros(vowels),
        has_bars=np.zeros((vowels, cells), np.bool_),
        costs=np.full((vowels, padded), NEVER),
        near=Candidates(
            gestures=np.zeros((vowels, padded), np.uint32),
            costs=np.zeros((vowels, padded), np.float32),
            forward=np.zeros((vowels, 4, padded), np.float32),
        ),
        near_count=np.zeros(vowels, np.int64),
        far_cost=np.zeros(vowels),
        heights=np.empty(padded, np.float32),
    )


@routine
def _set_costs(envelope: MotorEnvelope, vowel: int, gestures: Floats) -> None:
    slack, costs, log_factors = envelope.slack[vowel], envelope.costs[vowel], envelope.log_factors
    shrinkage = 1 / (1 + slack)
    for m in range(gestures.shape[1]):
        lips, body, dorsum = gestures[0, m], gestures[1, m], gestures[2, m]
        distance = math.sqrt(envelope.reference.squared_distance(vowel, lips, body, dorsum))
        least_distance = max(distance - slack, 0.0) * shrinkage
        costs[m] = least_distance * least_distance / 2 - log_factors[vowel, m]


@routine
def _gather_near(envelope: MotorEnvelope, vowel: int) -> None:
    costs, near = envelope.costs[vowel], envelope.near
    gestures, cut, count = near.gestures[vowel], least(costs) + _NEAR, 0
    for m in range(len(envelope.gestures)):
        gestures[count] = m
        count += costs[m] <= cut
    for i in range(count):
        near.costs[vowel, i] = costs[gestures[i]]
        for row in range(4):
            near.forward[vowel, row, i] = envelope.forward[row, gestures[i]]
    for i in range(count, in_blocks(count)):
        near.costs[vowel, i] = NEVER
    envelope.near_count[vowel] = count
    envelope.far_cost[vowel] = cut - 0.01 if count < len(envelope.gestures) else np.inf


@routine
def _fill(costs: Singles, forward: Singles, sound: Sound, heights: Singles) -> float:
    """Fill in `heights`, and return the log of their unit."""
    f1, f2 = np.float32(sound.f1), np.float32(sound.f2)
    for m in range(len(heights)):
        offset1, offset2 = f1 - forward[_MEAN1, m], f2 - forward[_MEAN2, m]
        along_f1 = offset1 * offset1 * forward[_PRECISION1, m]
        along_f2 = offset2 * offset2 * forward[_PRECISION2, m]
        heights[m] = costs[m] + _HALF * (along_f1 + along_f2)
    return costs_to_heights(heights)
