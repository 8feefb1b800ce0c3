"""What `simulate` refuses, because its numbers would mean nothing.

`Settings` itself allows these, so that any stored run or link still opens, and so that a single
learner can be worked by hand on tiny grids.
"""

from itertools import combinations

import numpy as np

from ..settings import SettingsError, World
from ..units import Floats
from .heights import heights
from .master import Master
from .spaces import body, open_gestures, spaces, targets_bark

LEAST_SENSORY_POINTS = 20  # With 15, the motor theory's slopes run from 0.2 to 0.95, not near 1.
_IDENTICAL_BARK = 0.01
_COARSEST_PUBLISHED = 15  # Points of the motor grid, in the 2016 paper.
_LOST_BARK = 0.6  # About as far as the nearest other vowel.


def check_world(world: World) -> None:
    """Refuse identical vowels, and grids that are too coarse for them."""
    if min(world.sensory_points) < LEAST_SENSORY_POINTS:
        raise SettingsError(
            f"world.sensory_points: {list(world.sensory_points)} is too coarse. Learners' accents "
            f"would be lost within one cell; give {LEAST_SENSORY_POINTS} or more for each formant"
        )
    targets = targets_bark(world.vowels)
    for first, second in combinations(range(len(targets)), 2):
        if np.linalg.norm(targets[first] - targets[second]) < _IDENTICAL_BARK:
            raise SettingsError(
                f"/{world.labels[first]}/ and /{world.labels[second]}/ have the same formants, so "
                "nobody could tell them apart; move or remove one"
            )
    check_heights(world)
    _check_motor_grid(world)


def check_heights(world: World) -> None:
    """Refuse a user's high and low vowels that leave no scale, or turn it upside down."""
    if world.high_vowels is None and world.low_vowels is None:
        return
    found, f1 = heights(world), targets_bark(world.vowels)[:, 0]
    if not found.high or not found.low:
        lacking = "low" if found.high else "high"
        raise SettingsError(f"the heights that are set leave no {lacking} vowel: name one as well")
    highest, lowest = max(found.high, key=f1.__getitem__), min(found.low, key=f1.__getitem__)
    if f1[highest] >= f1[lowest]:
        raise SettingsError(
            f"/{world.labels[highest]}/ counts as high and /{world.labels[lowest]}/ as low, but a "
            "high vowel has the smaller F1: change the heights or the formants"
        )


def _check_motor_grid(world: World) -> None:
    """Refuse a grid that is coarser than the papers', and leaves a vowel far from all gestures."""
    if world.motor_points >= _COARSEST_PUBLISHED:
        return
    finer = world.replace(motor_points=_COARSEST_PUBLISHED)
    gaps, finer_gaps = _gaps_bark(world), _gaps_bark(finer)
    worst = (gaps - finer_gaps).argmax()
    if gaps[worst] - finer_gaps[worst] > _LOST_BARK:
        raise SettingsError(
            f"world.motor_points: {world.motor_points} is too coarse. No gesture of that grid "
            f"comes within {gaps[worst]:.1f} Bark of /{world.labels[worst]}/; "
            "the papers have 15 and 25"
        )


def _gaps_bark(world: World) -> Floats:
    sounds = open_gestures(body(world))[2]
    gaps = np.linalg.norm(sounds[:, None] - targets_bark(world.vowels), axis=2)
    return np.asarray(gaps.min(axis=0))


def check_master(master: Master, world: World) -> None:
    """Refuse a Master who was made for other vowels or other grids than `world`'s."""
    if not isinstance(master, Master):
        raise TypeError(f"expected a Master; got {master!r}")
    if master.world.labels != world.labels:
        raise ValueError(
            f"the Master says /{' '.join(master.world.labels)}/, but the settings have "
            f"/{' '.join(world.labels)}/. Use Settings(world=master.world)"
        )
    if master.world != world and not master.space.is_same_as(spaces(world)):
        names = [name for name in World.model_fields if master.world.get(name) != world.get(name)]
        raise ValueError(
            f"the Master has another tract or other grids than the settings: its world differs in "
            f"{', '.join(names)}. Use Settings(world=master.world)"
        )
