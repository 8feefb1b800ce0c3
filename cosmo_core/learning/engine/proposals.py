"""Proposals, made in batches and queued by the vowel and the sound that they are for."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..._jit import routine, with_methods
from ...units import Floats, Ints
from .bars import BLOCK, Bars, Indices, single_log
from .cumulative import Cumulative, cumulative

_LONGEST = 1024  # Proposals in one batch.
_STORE = 1 << 21  # Proposals in all the queues. When they fill it, all queues start afresh.
_START, _SIZE, _LEFT = range(3)
_PROPOSAL = np.dtype([("gesture", np.uint32), ("log_height", np.float32)], align=True)


@with_methods
class Queues(NamedTuple):
    """A queue for each vowel and cell. Nothing has looked at the proposals that wait in them."""

    places: Indices  # (vowels, cells, 3): each queue's _START in the store, _SIZE and number _LEFT
    log_units: Floats  # (vowels, cells): of each queue's heights
    store: NDArray[np.void]  # (_STORE,) of _PROPOSAL
    used: Ints  # (1,): how much of the store is given out
    line: Cumulative
    points: Floats  # (_LONGEST,): scratch

    def is_empty(self, vowel: int, cell: int) -> bool:
        """Tell whether a queue must be refilled."""
        return bool(self.places[vowel, cell, _LEFT] == 0)

    def take(self, vowel: int, cell: int) -> tuple[int, float]:
        """Remove a queue's next proposal, and return its gesture and the log of its height."""
        place = self.places[vowel, cell]
        place[_LEFT] = left = place[_LEFT] - 1
        proposal = self.store[np.uint32(place[_START] + left)]
        return proposal["gesture"], proposal["log_height"] + self.log_units[vowel, cell]

    def discard(self, vowel: int) -> None:
        """Empty a vowel's queues, whose envelope holds no longer."""
        _empty(self.places[vowel])

    def refill(self, rng: Generator, vowel: int, cell: int, bars: Bars) -> None:
        """Queue a new batch: more where the bars were costly, or where the queue is in demand."""
        place = self.places[vowel, cell]
        fair_share = _STORE // (2 * self.log_units.size)
        first_size = min(8 + len(bars.heights) // 48, fair_share)
        size = min(max(2 * place[_SIZE], first_size), _LONGEST)
        if size > place[_SIZE]:
            if self.used[0] + size > _STORE:
                for places in self.places:
                    _empty(places)
                self.used[0] = 0
            place[_START] = self.used[0]
            self.used[0] += size
        place[_SIZE] = place[_LEFT] = size
        self.log_units[vowel, cell] = bars.log_unit
        queue = self.store[place[_START] : place[_START] + size]
        _propose(rng, bars, self.line, self.points[:size], queue)


def queues(vowels: int, cells: int, gestures: int) -> Queues:
    """Return empty queues."""
    return Queues(
        places=np.zeros((vowels, cells, 3), np.uint32),
        log_units=np.zeros((vowels, cells)),
        store=np.empty(_STORE, _PROPOSAL),
        used=np.zeros(1, np.int64),
        line=cumulative(gestures),
        points=np.empty(_LONGEST),
    )


@routine
def _empty(places: Indices) -> None:
    for cell in range(len(places)):
        places[cell, _SIZE] = places[cell, _LEFT] = 0


@routine
def _propose(
    rng: Generator, bars: Bars, line: Cumulative, points: Floats, proposals: NDArray[np.void]
) -> None:
    """Lay the bars end to end, then all the bases, and draw points evenly along them.

    Short loops, one after another, let the processor work on several proposals at once.
    """
    bars_length, blocks = line.lay_out(bars.heights), len(bars.heights) // BLOCK
    length, last_bar = bars_length + bars.base * bars.all_gestures, len(bars.gestures) - 1
    for i in range(len(points)):
        points[i] = rng.random() * length
    for i, proposal in enumerate(proposals):
        if points[i] < bars_length:
            proposal["gesture"] = line.block_under(points[i])
    for i, proposal in enumerate(proposals):
        if points[i] < bars_length:
            bar, height = line.bar_under(points[i], proposal["gesture"], blocks)
            proposal["gesture"] = bars.gestures[np.uint32(min(bar, last_bar))]
            points[i] = bars.base + height
        else:
            bases = (points[i] - bars_length) / bars.base
            proposal["gesture"] = min(int(bases), bars.all_gestures - 1)
            points[i] = (bases - proposal["gesture"]) * bars.base
    for i in range(len(points)):
        points[i] = single_log(np.float32(points[i]))
    for i, proposal in enumerate(proposals):
        proposal["log_height"] = points[i]
