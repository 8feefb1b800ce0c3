"""An envelope over P(M) P(S | M), while P(S | M) is being learned.

A gesture's Gaussian only narrows. So its bar is the most that it could reach at any variance from
its present one down to the `narrowest`, and proposals that were queued long ago stay valid.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ..._jit import formula, routine, with_methods
from ...model.forward import ForwardModel
from ...units import Floats
from ..mind import Mind
from ..voice import Sound
from .bars import NEVER, Bars, Indices, Singles, costs_to_heights, in_blocks

_HEADROOM = 64  # The envelope allows for precisions of up to this many times the greatest so far.
_MEAN1, _MEAN2, _PRECISION1, _PRECISION2, _COST, _UNTRIED_COST = range(6)
_HALF, _ONE, _TINY = np.float32(0.5), np.float32(1), np.float32(1e-12)
_PER_TURN = np.float32(1 / (2 * np.pi))


@with_methods
class BabblingEnvelope(NamedTuple):
    """A cost is minus the log of a factor. An untried gesture is listed as if tried once."""

    table: Singles  # (6, gestures in whole blocks): the rows named above
    untried: ForwardModel  # The one Gaussian that all untried gestures share.
    narrowest: Floats  # (2,): the greatest precisions that the bars allow for
    last: Indices  # (1,): the gesture of the last proposal
    gestures: Indices  # 0, 1, 2, ...
    heights: Singles  # Scratch, as is the next.
    peaks: Singles

    def covers(self, mind: Mind, vowel: int) -> bool:
        """Take in the last visit, and tell whether the queued proposals are still valid."""
        gesture, forward = self.last[0], mind.forward
        if mind.visits[gesture] == 0:
            return True
        is_covered = True
        for axis in range(2):
            mean, precision = forward.mean[axis, gesture], forward.precision[axis, gesture]
            has_moved = np.float32(mean) != self.table[_MEAN1 + axis, gesture]
            if has_moved or precision > self.narrowest[axis]:
                is_covered = False
            self.table[_MEAN1 + axis, gesture] = mean
            self.table[_PRECISION1 + axis, gesture] = precision
        self.table[_UNTRIED_COST, gesture] = NEVER
        return is_covered

    def renew(self, mind: Mind, vowel: int, is_outdated: bool) -> bool:
        """Allow for narrower Gaussians if `is_outdated`. Tell whether the envelope changed."""
        if is_outdated:
            for axis in range(2):
                wanted = _HEADROOM * mind.forward.precision[axis, self.last[0]]
                possible = 1 / mind.narrowing[axis].floor
                self.narrowest[axis] = max(self.narrowest[axis], min(wanted, possible))
        return is_outdated

    def record(self, vowel: int, gesture: int, is_accepted: bool) -> None:
        """Note what became of a proposal."""
        self.last[0] = gesture

    def bars(self, mind: Mind, vowel: int, sound: Sound) -> Bars:
        """Return a bar for every gesture."""
        untried_cost = -self.untried.log_likelihood(sound.f1, sound.f2, 0)
        log_unit = _fill(self.table, self.narrowest, sound, untried_cost, self.heights, self.peaks)
        return Bars(self.gestures, self.heights, 0.0, len(self.gestures), log_unit)


def babbling_envelope(mind: Mind, own_sounds_bark: Floats) -> BabblingEnvelope:
    """Return the envelope for a mind whose untried gestures will make `own_sounds_bark`."""
    forward, size = mind.forward, len(mind.visits)
    is_tried, first_untried = mind.visits > 0, [mind.visits.argmin()]
    visits = np.maximum(mind.visits, 1.0)
    precisions = np.array([1 / axis.variance(visits) for axis in mind.narrowing])
    possible = [1 / axis.floor for axis in mind.narrowing]

    table = np.ones((6, in_blocks(size)), np.float32)
    table[[_MEAN1, _MEAN2], :size] = np.where(is_tried, forward.mean, own_sounds_bark.T)
    table[[_PRECISION1, _PRECISION2], :size] = precisions
    table[[_COST, _UNTRIED_COST]] = NEVER
    table[_COST, :size] = -mind.log_any_vowel
    least_peaks = np.sqrt(precisions.prod(axis=0)) * _PER_TURN  # `_fill` multiplies by no less.
    table[_UNTRIED_COST, :size] = np.where(
        is_tried, NEVER, np.log(least_peaks) - mind.log_any_vowel
    )
    return BabblingEnvelope(
        table=table,
        untried=ForwardModel(*(part[..., first_untried].copy() for part in forward)),
        narrowest=np.minimum(_HEADROOM * precisions.max(axis=1), possible),
        last=np.zeros(1, np.uint32),
        gestures=np.arange(size, dtype=np.uint32),
        heights=np.empty_like(table[0]),
        peaks=np.empty_like(table[0]),
    )


@formula
def _best_precision(squared_offset: Any, present: Any, narrowest: Any) -> Any:
    """A Gaussian's density at an offset is greatest where its variance is the offset's square."""
    return max(present, min(_ONE / (squared_offset + _TINY), narrowest))


@routine
def _fill(
    table: Singles, narrowest: Floats, sound: Sound, untried_cost: float,
    heights: Singles, peaks: Singles,
) -> float:  # fmt: skip
    """Fill in `heights`, and return the log of their unit."""
    f1, f2 = np.float32(sound.f1), np.float32(sound.f2)
    most1, most2 = np.float32(narrowest[0]), np.float32(narrowest[1])
    as_untried = np.float32(untried_cost)
    for m in range(len(heights)):
        offset1, offset2 = f1 - table[_MEAN1, m], f2 - table[_MEAN2, m]
        square1, square2 = offset1 * offset1, offset2 * offset2
        precision1 = _best_precision(square1, table[_PRECISION1, m], most1)
        precision2 = _best_precision(square2, table[_PRECISION2, m], most2)
        as_tried = table[_COST, m] + _HALF * (square1 * precision1 + square2 * precision2)
        heights[m] = min(as_tried, table[_UNTRIED_COST, m] + as_untried)
        peaks[m] = math.sqrt(precision1 * precision2) * _PER_TURN
    log_unit = costs_to_heights(heights)
    for m in range(len(heights)):
        heights[m] *= peaks[m]
    return log_unit
