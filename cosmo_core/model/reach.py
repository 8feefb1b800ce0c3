"""Which vowels a Master cannot say, and whether one of them is to blame for the rest."""

from typing import NamedTuple

from ..settings import World
from .spaces import REACHED_BARK, fitted_size, misses_bark

_FAR_BARK = 0.5  # An outlier is at least this far from the tract that fits the other vowels.


class Outlier(NamedTuple):
    """A vowel that pulls the fitted tract away from a size at which it would reach the others."""

    label: str
    size_without: float  # The size that fits the other vowels.
    victims: list[str]  # Those that the tract misses because of it.


def outlier(world: World) -> Outlier | None:
    """Return the vowel whose leaving would bring the most others within reach, if there is one."""
    if world.tract_size is not None:
        return None
    is_missed = misses_bark(world.vowels, fitted_size(world.vowels)) > REACHED_BARK
    if not is_missed.any():
        return None
    suspects = {}
    for v, label in enumerate(world.labels):
        size = fitted_size(world.vowels[:v] + world.vowels[v + 1 :])
        misses = misses_bark(world.vowels, size)
        is_saved = is_missed & (misses <= REACHED_BARK)
        victims = [name for name, saved in zip(world.labels, is_saved, strict=True) if saved]
        if victims and misses[v] >= max(_FAR_BARK, misses.max()):
            suspects[len(victims), misses[v]] = Outlier(label, size, victims)
    return suspects[max(suspects)] if suspects else None
