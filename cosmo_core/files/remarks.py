"""Sentences that tables and screens add to a run's numbers. Each is "" where it does not apply."""

from collections.abc import Iterable

import numpy as np

from ..model.heights import heights
from ..model.master import Master
from ..model.population import Population
from ..model.reach import outlier
from ..settings import World


def _listed(labels: Iterable[str]) -> str:
    return f"/{' '.join(labels)}/"


def heights_remark(world: World) -> str:
    """Say which vowels count as high and low, or why relative F1 is undefined."""
    found = heights(world)
    high, low = (_listed(world.labels[v] for v in group) for group in (found.high, found.low))
    if not found.high or not found.low:
        return found.lacking
    if not found.mid:
        return f"{found.lacking} High: {high}. Low: {low}."
    return f"Relative F1 is 0 at high {high}, and 100 at low {low}."


def outlier_remark(master: Master) -> str:
    """Name the one vowel that makes the tract miss others."""
    found = outlier(master.world)
    if found is None:
        return ""
    return (
        f"/{found.label}/ lies far from the other vowels, and pulls the tract's size from "
        f"{found.size_without:g} to {master.space.tract_size:g}. That is why the tract misses "
        f"{_listed(found.victims)}. Check the formants of /{found.label}/, or set the size."
    )


def never_kept_remark(run: Population) -> str:
    """Name the vowels for which no learner has kept a gesture, whose measures mean nothing."""
    is_unlearned = np.all([one.kept == 0 for one in run.learners], axis=0)
    labels = [run.vowels[v] for v in np.flatnonzero(is_unlearned)]
    if not labels:
        return ""
    return f"No learner has kept a gesture for {_listed(labels)}, so they still say it at random."
