"""An experiment's results over seeds, with their uncertainty."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..learning import Stop
from ..settings import Settings

if TYPE_CHECKING:
    import pandas as pd

Level = float | str
Values = dict[str, dict[str, float]]  # {measure: {series: value}}, at one level and on one seed.
Measure = Callable[[Settings, Sequence[Level], Stop], Iterator[Values]]


class Finding(NamedTuple):
    """One number from one seed. The measure, the series and a named level are `ids`."""

    measure: str
    series: str
    level: Level
    seed: int
    value: float


class Estimate(NamedTuple):
    """A mean over seeds, and the standard deviation between them (NaN with one seed)."""

    mean: float
    sd: float


def estimate(values: Iterable[float]) -> Estimate:
    """Summarise one value from each seed, leaving out those that are undefined."""
    known = [value for value in values if np.isfinite(value)]
    mean = float(np.mean(known)) if known else np.nan
    return Estimate(mean, float(np.std(known, ddof=1)) if len(known) > 1 else np.nan)


class Wording(NamedTuple):
    """All that is said about an experiment. `english` has one for each."""

    title: str
    question: str
    variable: str
    published: str  # What the papers say.
    method: str
    verdict: Callable[["Findings"], str]  # What the findings say, in their own numbers.


@dataclass(frozen=True)
class Experiment:
    """The function that measures each level of one variable on one seed, and its words."""

    name: str
    levels: Sequence[Level]
    measure: Measure
    wording: Wording
    sets_learning: bool = False  # Whether it chooses the learning model itself.

    def stream(self, settings: Settings, seeds: Iterable[int], stop: Stop) -> Iterator["Findings"]:
        """Yield the findings so far, after each level of each seed."""
        if settings.agents < 3:
            raise ValueError(f"An experiment needs 3 or more agents (got {settings.agents}).")
        rows: list[Finding] = []
        for seed in seeds:
            found = self.measure(settings.replace(seed=seed), self.levels, stop)
            for level, values in zip(self.levels, found, strict=True):
                stop.check()
                for measure, own in values.items():
                    rows += [Finding(measure, name, level, seed, float(own[name])) for name in own]
                yield Findings(self, tuple(rows))


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """What an experiment found. ``findings.mean(measure, series, level)`` looks one value up."""

    experiment: Experiment
    rows: tuple[Finding, ...]

    @cached_property
    def estimates(self) -> dict[str, dict[str, dict[Level, Estimate]]]:
        """``{measure: {series: {level: estimate}}}``."""
        values = defaultdict(list)
        for row in self.rows:
            values[row[:3]].append(row.value)
        found: dict[str, dict[str, dict[Level, Estimate]]] = {}
        for (measure, series, level), own in values.items():
            found.setdefault(measure, {}).setdefault(series, {})[level] = estimate(own)
        return found

    @property
    def steps_done(self) -> int:
        """The number of levels measured, over all seeds."""
        return len({(row.level, row.seed) for row in self.rows})

    @property
    def verdict(self) -> str:
        """A sentence on what was found."""
        return re.sub(r"[+-]?\bnan\b%?", "undefined", self.experiment.wording.verdict(self))

    def mean(self, measure: str, series: str, level: Level) -> float:
        """Return one mean over the seeds."""
        return self.estimates[measure][series][level].mean

    def means_at(self, level: Level) -> Values:
        """Return all the means over the seeds at one level."""
        return {
            measure: {series: own[level].mean for series, own in by_series.items() if level in own}
            for measure, by_series in self.estimates.items()
        }

    def table(self) -> "pd.DataFrame":
        """Return a tidy table: one row for each measure, series, level and seed."""
        import pandas as pd  # Slow to import, and the dashboard does not need it.

        return pd.DataFrame(self.rows)

    def __repr__(self) -> str:
        return f"{self.experiment.wording.title}. {self.verdict}"
