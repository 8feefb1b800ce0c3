"""What several studies share: their runs, and the mean slope and range of a run."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from .._jit import THREADS
from ..learning import Stop
from ..model.decoders import THEORIES, Decoder
from ..model.learner import Learner
from ..model.master import Master
from ..model.measures import perception_prototypes_bark
from ..run import Run
from ..settings import Settings
from ..simulation import growing
from .findings import estimate


@cached(LRUCache[Settings, Run](10), key=lambda settings, _: settings, lock=Lock())
def _default_run(settings: Settings, stop: Stop) -> Run:
    """Keep the runs that most experiments start from."""
    *_, run = growing(settings, stop)
    return run


def population(
    settings: Settings,
    stop: Stop,
    masters: list[Master] | None = None,
    theories: Collection[str] = tuple(THEORIES),
) -> Run:
    """Simulate without a progress bar: a study shows its own. It names the `theories` it needs."""
    if not masters and settings.replace(seed=0) == Settings():
        return _default_run(settings, stop)
    *_, run = growing(settings, stop, masters=masters, theories=theories)
    return run


def with_learners(run: Run, learners: list[Learner]) -> Run:
    """Return the run with other listeners in place of its own."""
    return replace(run, learners=tuple(learners))


def measure_perception(run: Run) -> None:
    """Measure each learner's prototypes under every theory, on all cores. They are remembered."""

    def measure(learner: Learner) -> None:
        for theory in THEORIES:
            perception_prototypes_bark(learner, theory)

    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(measure, run.learners))


def slope(run: Run, theory: str | Decoder, definition: str = "mean") -> float:
    """Return the mean slope over the mid vowels; NaN where there are none."""
    return estimate(run.coupling(theory, definition).slope).mean if run.mid_vowels else np.nan


def relative_range(run: Run) -> float:
    """Return the range of produced relative F1 over the learners, as a mean over the mid vowels."""
    return estimate(np.ptp(run.relative_f1(), axis=0)).mean if run.mid_vowels else np.nan


def read_as(run: Run, fusion: str) -> Run:
    """Return the run under one reading of equation 4, which changes no learning."""
    rules = run.settings.rules.replace(fusion=fusion)
    if rules == run.settings.rules:
        return run
    return with_learners(run, [one.with_rules(rules) for one in run.learners])
