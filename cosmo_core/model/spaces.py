"""The discrete variables M and S, and the tract's map from one to the other."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ..body import tract
from ..limits import TRACT_SIZES
from ..settings import SettingsError, Vowel, World
from ..units import Floats, Ints, hz_to_bark

MOTOR_AXES = ("lip_height", "tongue_body", "tongue_dorsum")
REACHED_BARK = 0.15  # A target this near to a sound of the grid is within the tract's reach.


def articulators(gestures: Floats) -> Floats:
    """Return all seven articulators for gestures ``(..., 3)``; the other four are neutral."""
    full = np.zeros((*gestures.shape[:-1], 7))
    full[..., [tract.ARTICULATORS.index(name) for name in MOTOR_AXES]] = gestures
    return full


def sound_bark(gestures: Floats, world: World) -> Floats:
    """Return f(M): F1 and F2 in Bark for gestures ``(..., 3)``, with NaN where closed."""
    size, closed = tract_size(world), world.closed_area_cm2
    formants = tract.formants_hz(articulators(gestures), size=size, count=2, closed_area_cm2=closed)
    return hz_to_bark(formants)


def targets_bark(vowels: tuple[Vowel, ...]) -> Floats:
    """Return the F1 and F2 that the Master aims at, ``(vowels, 2)``."""
    return hz_to_bark([(vowel.f1_hz, vowel.f2_hz) for vowel in vowels])


@dataclass(frozen=True, eq=False)
class Spaces:
    """The open gestures of the motor grid, and the sensory grid that hears them."""

    tract_size: float
    motor_limits: Floats  # (2, 3): lowest and highest value of each of MOTOR_AXES
    gestures: Floats  # (gestures, 3), ordered by the cell of their sound
    true_sounds_bark: Floats  # (gestures, 2): f(M)
    f1_bark: Floats  # (rows,)
    f2_bark: Floats  # (columns,)

    @cached_property
    def sounds_bark(self) -> Floats:
        """The values of S, ``(rows * columns, 2)``. A cell is an index into them."""
        return _grid(self.f1_bark, self.f2_bark)

    @cached_property
    def sensory_limits(self) -> Floats:
        """The first and last sound, ``(2, 2)``."""
        return self.sounds_bark[[0, -1]]

    @cached_property
    def spacing_bark(self) -> Floats:
        """The height and width of a cell."""
        return np.array([self.f1_bark[1] - self.f1_bark[0], self.f2_bark[1] - self.f2_bark[0]])

    @cached_property
    def cells(self) -> Ints:
        """The cell in which each gesture is heard, ``(gestures,)``."""
        index = np.rint((self.true_sounds_bark - self.sensory_limits[0]) / self.spacing_bark)
        return np.array(index[:, 0] * len(self.f2_bark) + index[:, 1], np.int64)

    @cached_property
    def own_sounds_bark(self) -> Floats:
        """What a learner hears of each of its gestures, ``(gestures, 2)``: f(M) on the grid."""
        return self.sounds_bark[self.cells]

    @property
    def uniform_density(self) -> float:
        """The density of a sound that could be anywhere on the grid, in Bark⁻²."""
        return float(1 / (len(self.sounds_bark) * self.spacing_bark.prod()))

    def is_same_as(self, other: "Spaces") -> bool:
        """Tell whether both grids, and the map between them, are the other's."""
        pairs = [
            (self.gestures, other.gestures),
            (self.true_sounds_bark, other.true_sounds_bark),
            (self.sounds_bark, other.sounds_bark),
        ]
        return self is other or all(a.shape == b.shape and np.allclose(a, b) for a, b in pairs)


def _grid(*axes: Floats) -> Floats:
    return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))


def body(world: World) -> World:
    """Return `world` without its language, as the key for what all languages can share."""
    language = {"vowels": (), "high_vowels": None, "low_vowels": None, "noise_variance": 0.0}
    return world.model_copy(update=language | {"tract_size": tract_size(world)})


@lru_cache(maxsize=4)
def open_gestures(world: World) -> tuple[Floats, Floats, Floats]:
    """Return the motor grid's limits, its open gestures, and their sounds in Bark."""
    limits = np.array([world.lip_height_range, world.tongue_range, world.tongue_range]).T
    gestures = _grid(*np.linspace(limits[0], limits[1], world.motor_points).T)
    sounds = sound_bark(gestures, world)
    is_open = np.isfinite(sounds[:, 0])
    if is_open.sum() < 2:
        raise SettingsError("world: the tract is closed over its motor grid; widen the ranges")
    return limits, gestures[is_open], sounds[is_open]


@lru_cache(maxsize=32)
def _reach_bark(size: float) -> Floats:
    return open_gestures(body(World(tract_size=size)))[2]


@lru_cache(maxsize=1024)
def _miss_bark(vowel: Vowel, size: float) -> float:
    offsets = _reach_bark(size) - targets_bark((vowel,))
    return float(np.hypot(offsets[:, 0], offsets[:, 1]).min())


def misses_bark(vowels: tuple[Vowel, ...], size: float) -> Floats:
    """Return how far each target is from all that a tract of this size can say."""
    return np.array([_miss_bark(vowel, size) for vowel in vowels])


@lru_cache(maxsize=64)
def fitted_size(vowels: tuple[Vowel, ...]) -> float:
    """Return a man's size if that reaches all the vowels, and else the size that misses least."""
    if misses_bark(vowels, 1.0).max() <= REACHED_BARK:
        return 1.0

    def cost(size: float) -> float:
        """Of sizes that fit alike, prefer the nearest to a man's."""
        return float(np.sqrt(np.mean(misses_bark(vowels, size) ** 2)) + abs(1 - size) / 50)

    return min(TRACT_SIZES, key=cost)


def tract_size(world: World) -> float:
    """Return the size that is set, or else the one that fits the vowels."""
    return fitted_size(world.vowels) if world.tract_size is None else world.tract_size


@lru_cache(maxsize=4)
def spaces(world: World) -> Spaces:
    """Lay the sensory grid over the targets and all that the tract can say."""
    limits, gestures, sounds = open_gestures(body(world))
    covered = np.vstack([sounds, targets_bark(world.vowels)])
    low = covered.min(axis=0) - world.sensory_margin_bark
    high = covered.max(axis=0) + world.sensory_margin_bark
    rows, columns = world.sensory_points
    unordered = Spaces(
        tract_size=tract_size(world),
        motor_limits=limits,
        gestures=gestures,
        true_sounds_bark=sounds,
        f1_bark=np.linspace(low[0], high[0], rows),
        f2_bark=np.linspace(low[1], high[1], columns),
    )
    order = np.argsort(unordered.cells, kind="stable")
    return replace(unordered, gestures=gestures[order], true_sounds_bark=sounds[order])
