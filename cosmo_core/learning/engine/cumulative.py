"""Bars laid end to end, so that the bar under any point is found in a few steps.

Of n blocks, each holds every n-th bar. That lets the processor add up all the blocks at once.
"""

from typing import NamedTuple

import numpy as np

from ..._jit import with_methods
from ...units import Floats
from .bars import BLOCK, Indices, Singles, in_blocks

_ROUND_UP = np.float32(1 + 2**-22)  # So that rounding can lengthen a bar, but never shorten it.


@with_methods
class Cumulative(NamedTuple):
    """Working memory, which each `lay_out` fills anew."""

    bar_starts: Singles  # Within its block, for each bar; then each block's length.
    block_starts: Floats
    shortcuts: Indices  # For each equal slice of the whole length, the block in which it starts.
    slices_per_length: Floats  # (1,)

    def lay_out(self, heights: Singles) -> float:
        """Lay out the bars, and return their whole length."""
        blocks = len(heights) // BLOCK
        for block in range(blocks):
            self.bar_starts[block] = 0
        for first in range(0, len(heights), blocks):
            starts, ends = self.bar_starts[first:], self.bar_starts[first + blocks :]
            row = heights[first : first + blocks]
            for block in range(blocks):
                ends[block] = (starts[block] + row[block]) * _ROUND_UP
        block_lengths, length = self.bar_starts[len(heights) :], 0.0
        for block in range(blocks):
            self.block_starts[block + 1] = length = length + block_lengths[block]
        self.block_starts[blocks + 1] = length

        shortcuts = self.shortcuts[: blocks + 2]
        self.slices_per_length[0] = blocks / length
        for i in range(len(shortcuts)):
            shortcuts[i] = 0
        for block in range(1, blocks):
            shortcuts[np.uint32(self.block_starts[block] * self.slices_per_length[0] + 1)] += 1
        passed = 0
        for i in range(len(shortcuts)):
            shortcuts[i] = passed = passed + shortcuts[i]
        return length

    def block_under(self, point: float) -> int:
        """Return the block under a point that is less than the whole length."""
        block = np.int64(self.shortcuts[np.uint32(point * self.slices_per_length[0])])
        passed = 0
        for i in range(1, 3):  # Counting leaves the processor no branch to guess.
            passed += self.block_starts[np.uint32(block + i)] <= point
        block += passed
        while self.block_starts[np.uint32(block + 1)] <= point:
            block += 1
        return int(block)

    def bar_under(self, point: float, block: int, blocks: int) -> tuple[int, float]:
        """Return the bar under a point of a block, and how far into that bar the point is."""
        point -= self.block_starts[np.uint32(block)]
        bar = np.int64(block)
        for stride in (4 * blocks, blocks):  # Which quarter of the block, then which bar of that.
            passed = 0
            for i in range(1, 4):
                passed += self.bar_starts[np.uint32(bar + i * stride)] <= point
            bar += passed * stride
        return int(bar), point - self.bar_starts[np.uint32(bar)]


def cumulative(gestures: int) -> Cumulative:
    """Return room for a bar for every gesture."""
    bars = in_blocks(gestures)
    blocks = bars // BLOCK
    return Cumulative(
        bar_starts=np.zeros(bars + blocks, np.float32),
        block_starts=np.zeros(blocks + 2),
        shortcuts=np.zeros(blocks + 2, np.uint32),
        slices_per_length=np.zeros(1),
    )
