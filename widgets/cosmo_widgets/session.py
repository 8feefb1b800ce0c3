"""The state that screens share, and the runs that follow from it."""

import threading
from collections.abc import Callable, MutableMapping
from typing import Any

from cachetools import LRUCache

from cosmo_core import Master, Run, Settings, Stop, fitted_master, simulate

from .state import State
from .worker import K, Outcome, V, Worker

_CACHED_BYTES = 30_000_000


def _run_bytes(run: Run) -> int:
    """Estimate what a run holds on to, but never as more than the cache can take."""
    master = (
        2 * run.master.pool_bark.nbytes + run.master.hearing.nbytes + run.master.heard_sounds.nbytes
    )
    return min(
        master
        + sum(one.visits.nbytes + one.forward_mean_bark.nbytes + 8000 for one in run.learners),
        _CACHED_BYTES,
    )


def _simulate(settings: Settings, stop: Stop, publish: Callable[[Run], None]) -> Run:
    return simulate(settings, stop=stop, on_learner=publish)


class Session:
    """One `State`, for any number of widgets. Give it to each as ``session=``."""

    def __init__(self, state: State | None = None) -> None:
        self.state = state or State()
        self.lock = threading.RLock()
        self.listeners: list[Callable[[], None]] = []
        self._workers: list[Worker[Any, Any]] = []
        runs: LRUCache[Settings, Run] = LRUCache(_CACHED_BYTES, getsizeof=_run_bytes)
        self._runs, self._pins = self.worker(_simulate, runs), self.worker(_simulate, runs)
        self._masters = self.worker(lambda key, *_: fitted_master(*key), LRUCache[Any, Master](2))

    def worker(
        self, compute: Callable[[K, Stop, Callable[[V], None]], V], cache: MutableMapping[K, V]
    ) -> Worker[K, V]:
        """Return a background worker whose results repaint this session's screens."""
        self._workers.append(Worker(compute, self._notify, cache, self.lock))
        return self._workers[-1]

    def update(self, **changes: Any) -> None:
        """Change any values of the state or its settings, then notify the listeners once."""
        with self.lock:
            self.state = self.state.changed(**changes)
            self._notify()

    def _notify(self) -> None:
        with self.lock:
            for listener in tuple(self.listeners):
                listener()

    def run(self) -> Outcome[Run]:
        """Return the learners so far, and start learning if the settings are new."""
        return self._runs.get(self.state.settings)

    def master(self) -> Outcome[Master]:
        """Return the Master alone, which takes no learning."""
        settings = self.state.settings
        return self._masters.get((settings.world, settings.rules, settings.master_variance))

    def known_tract_size(self) -> float | None:
        """Return the tract's size if some worker has fitted it already."""
        run, master = self._runs.latest, self._masters.latest
        known = (one for one in (run and run.master, master) if one)
        return next(
            (one.space.tract_size for one in known if one.world == self.state.settings.world), None
        )

    def pinned_run(self) -> Run | None:
        """Return the pinned run, as far as it has got."""
        if self.state.pin is None:
            self._pins.cancel()
            return None
        outcome = self._pins.get(self.state.pin.settings)
        return outcome.value if outcome.is_current else None

    def cancel(self) -> None:
        """Stop all background work. It starts again when a screen next asks for it."""
        for worker in self._workers:
            worker.cancel()

    def wait(self) -> None:
        """Block until all background work is done. An interrupt stops that work."""
        try:
            while busy := [worker for worker in self._workers if not worker.idle.is_set()]:
                busy[0].idle.wait(0.1)
        except KeyboardInterrupt:
            self.cancel()
            raise
