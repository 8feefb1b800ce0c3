"""Run a grid of settings over seeds, and keep what is finished."""

import logging
import math
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from itertools import islice, product
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache

from .._jit import CORES
from ..files import journals
from ..files.journals import Measures
from ..files.summary import MEASURES, measures_by_vowel
from ..files.writing import AnyPath
from ..learning import Stop
from ..model.checks import check_world
from ..model.heights import heights
from ..progress import progress
from ..settings import Settings, SettingsError
from ..simulation import simulate
from ..version import MODEL_VERSION

if TYPE_CHECKING:
    import pandas as pd

MOST_RUNS = 20_000
_IN_FLIGHT = 1000  # Runs handed to the executor at a time.

_finished: MutableMapping[Settings, Measures] = LRUCache(MOST_RUNS)


def _measure(settings: Settings, stop: Stop | None, model_version: int) -> Measures:
    if model_version != MODEL_VERSION:
        raise ValueError("the executor's workers have another version of COSMO: install this one")
    return measures_by_vowel(simulate(settings, threads=1, on_learner=lambda _: None, stop=stop))


def _plan(
    grid: Mapping[str, Iterable[Any]], seeds: int | Iterable[int], base: Settings
) -> list[Settings]:
    axes = {**grid, "seed": range(seeds) if isinstance(seeds, int) else seeds}
    if "seed" in grid:
        raise SettingsError("give seeds through `seeds`, not in the grid")
    lists = {}
    for name, values in axes.items():
        is_list = isinstance(values, Iterable) and not isinstance(values, str)
        lists[name] = list(islice(values, MOST_RUNS + 1)) if is_list else []
        if not lists[name]:
            raise SettingsError(f"{name}: give a list of one or more values (got {values!r})")
    if math.prod(map(len, lists.values())) > MOST_RUNS:
        raise SettingsError(f"a sweep takes up to {MOST_RUNS:,} runs: use fewer values or seeds")
    points = product(*lists.values())
    plan = [*dict.fromkeys(base.replace(**dict(zip(lists, p, strict=True))) for p in points)]
    for world in dict.fromkeys(settings.world for settings in plan):
        check_world(world)
    return plan


def _resumed(journal: AnyPath) -> dict[Settings, Measures]:
    entries = journals.resume(journal)
    current = [entry for entry in entries if entry.model_version == MODEL_VERSION]
    if len(current) < len(entries):
        logging.getLogger(__name__).warning(
            "%s holds %d runs of another version of the model. They stay there, for "
            "cosmo_core.read_journal, and this sweep does not use them.",
            journal,
            len(entries) - len(current),
        )
    return {entry.settings: entry.measures for entry in current}


def _results(
    plan: list[Settings], executor: Executor | None, stop: Stop
) -> Iterator[tuple[Settings, Measures]]:
    pool, waiting = executor or ThreadPoolExecutor(CORES), iter(plan)
    local_stop = None if executor else stop  # Another process could not share it.
    jobs: dict[Future[Measures], Settings] = {}
    try:
        while True:
            for settings in islice(waiting, _IN_FLIGHT - len(jobs)):
                jobs[pool.submit(_measure, settings, local_stop, MODEL_VERSION)] = settings
            if not jobs:
                return
            for job in wait(jobs, timeout=0.1, return_when=FIRST_COMPLETED).done:
                yield jobs.pop(job), job.result()
    finally:
        stop.set()
        for job in jobs:
            job.cancel()
        if not executor:
            pool.shutdown(wait=False)


def sweep(
    grid: Mapping[str, Iterable[Any]],
    seeds: int | Iterable[int] = 10,
    *,
    base: Settings | None = None,
    executor: Executor | None = None,
    journal: AnyPath | None = None,
) -> "pd.DataFrame":
    """Return the measures of every run in a grid: one row for each run and vowel.

    An interrupted sweep resumes when it is called again.

    Parameters
    ----------
    grid
        Values for each setting to vary, as in ``{"rules.background": [0, 0.01]}``.
    seeds
        The seeds, or how many to take from 0 up.
    base
        The settings that stay the same.
    executor
        Where to run; the default is this machine's cores. It never changes the rows.
    journal
        A file that keeps each finished run. Without one, they last as long as this Python.
        Its runs from another version of the model are kept, but run again.
    """
    plan, stop = _plan(grid, seeds, base or Settings()), Stop()
    kept = _finished if journal is None else _resumed(journal)
    found = {settings: kept[settings] for settings in plan if settings in kept}
    missing = [settings for settings in plan if settings not in found]
    with progress("Sweep", len(plan), "runs", stop, done=len(found)) as advance:
        for settings, measures in _results(missing, executor, stop):
            found[settings] = kept[settings] = measures
            if journal is not None:
                journals.append(journal, settings, measures)
            advance()
    names = [*grid, "seed"]
    rows = [
        {name: settings.get(name) for name in names} | row | {"height": height}
        for settings in plan
        for row, height in zip(
            _rows(settings, found[settings]), heights(settings.world).names, strict=True
        )
    ]
    return _table(rows)


def read_journal(path: AnyPath) -> "pd.DataFrame":
    """Return all that a sweep's journal holds, from any release: one row for each run and vowel.

    Each row has every setting, and the versions of the software and the model that made it.
    """
    rows = []
    for settings, measures, software_version, model_version in journals.read(path):
        made_by = {"software_version": software_version, "model_version": model_version}
        chosen = {name: settings.get(name) for name in Settings.names()}
        rows += [made_by | chosen | row for row in _rows(settings, measures)]
    return _table(rows)


def _rows(settings: Settings, measures: Measures) -> list[dict[str, Any]]:
    return [
        {"vowel": vowel} | {name: measures.get(name, {}).get(vowel) for name in MEASURES}
        for vowel in settings.world.labels
    ]


def _table(rows: list[dict[str, Any]]) -> "pd.DataFrame":
    import pandas as pd  # Slow to import, and the dashboard does not need it.

    table = pd.DataFrame(rows, columns=None if rows else ["vowel", *MEASURES])
    return table.astype(dict.fromkeys(MEASURES, float))
