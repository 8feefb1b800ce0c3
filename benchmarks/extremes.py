"""The slowest settings, against the default's time for the same steps."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from cosmo_core import INVENTORIES, Settings, SettingsError, simulate
from cosmo_core.settings import LEARNINGS

from .driver import Row
from .model import run_seconds

_TWENTY = {f"v{n}": (280 + 110 * (n % 5), 900 + 330 * (n // 5)) for n in range(20)}
_BEYOND = {"i": (100, 5000), "a": (1600, 1700), "u": (100, 200)}
EXTREMES = {
    "master_variance": [0, 1],
    "world.vowels": [_TWENTY, _BEYOND, INVENTORIES["english"].vowels],
    "world.tract_size": [0, 1.2],
    "world.closed_area_cm2": [0.01, 0.3],
    "world.noise_variance": [0, 4],
    "world.motor_points": [3, 6, 8, 11, 35],
    "world.lip_height_range": [(2.5, 3), (-5, 5)],
    "world.tongue_range": [(0, 0.5), (-5, 5)],
    "world.sensory_points": [(20, 20), (100, 100)],
    "world.sensory_margin_bark": [0, 2],
    "world.master_pool": [64, 65_536],
    "rules.prior_width": [0.1, 5],
    "rules.sensory_prior_weight": [0.001, 100],
    "rules.sensorimotor_prior_weight": [0.001, 100],
    "rules.motor_prior_weight": [0.001, 100],
    "rules.sensory_floor": [0.001, 1],
    "rules.sensorimotor_floor": [0.001, 1],
    "rules.background": [0, 0.5],
    "rules.approval": [0, 0.99],
    "rules.anchoring": [10_000],
}
_MIXTURES = 40


def ratios(changes: list[dict]) -> Iterator[tuple[float, str]]:
    """Yield the time of each allowed change over the default's, once the Master is fitted."""
    for learning in LEARNINGS:
        base = Settings(learning=learning, agents=2)
        simulate(base.replace(steps=10), on_learner=lambda _: None)
        usual = run_seconds(base)
        for change in changes:
            with suppress(SettingsError):
                settings = base.replace(**change)
                simulate(settings.replace(steps=10), on_learner=lambda _: None)
                named = ", ".join(f"{name} = {str(value)[:24]}" for name, value in change.items())
                yield run_seconds(settings, repeats=1) / usual, f"{learning}, {named}"


def singles() -> list[dict]:
    return [{name: value} for name, values in EXTREMES.items() for value in values]


def mixtures(seed: int | None = None) -> list[dict]:
    """Return random sets of three extremes."""
    rng, each = np.random.default_rng(seed), singles()
    picks = (rng.choice(len(each), 3, replace=False) for _ in range(_MIXTURES))
    return [each[a] | each[b] | each[c] for a, b, c in picks]


def rows() -> Iterator[Row]:
    for title, changes in (("One setting at its limit", singles()), ("Three at once", mixtures())):
        found = sorted(ratios(changes))
        (worst, named), over = found[-1], sum(ratio > 10 for ratio, _ in found)
        yield title, f"at most {worst:.1f}× ({named}); {over} of {len(found)} over 10×", "≤ 10×"
