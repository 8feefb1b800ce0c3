"""Slow work in the background, where the newest request wins."""

import ctypes
import logging
import math
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterable, MutableMapping
from typing import Generic, NamedTuple, TypeVar

from cosmo_core import CancelledError, Stop

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

# A replaced job may go on this long for its first result. Otherwise a drag would paint nothing.
_GRACE_S = 0.4
_REPAINT_S = 0.12  # Partial results that come faster would only take time from the work.
_SLOW_S = 0.7  # Work that has shown nothing for this long shows its count of steps.


def _return_free_memory() -> None:
    """glibc keeps what each finished thread has freed, which would triple a kernel's size."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)


class Outcome(NamedTuple, Generic[V]):
    """The best that there is for a request."""

    value: V | None
    is_current: bool  # False while the value belongs to an earlier request.
    is_done: bool
    error: str = ""
    steps: int = 0  # Of learning, once the work has been slow for a while.


class Worker(Generic[K, V]):
    """Runs ``compute(key, stop, publish)`` in a thread. It may publish partial results."""

    def __init__(
        self,
        compute: Callable[[K, Stop, Callable[[V], None]], V],
        on_change: Callable[[], None],
        cache: MutableMapping[K, V],
        lock: threading.RLock,
    ) -> None:
        self._compute, self._on_change, self._cache, self._lock = compute, on_change, cache, lock
        self._wanted: K | None = None
        self._shown_key: K | None = None
        self._shown: Outcome[V] = Outcome(None, is_current=True, is_done=False)
        self._job: tuple[K, Stop, float] | None = None
        self._beat_at = math.inf
        self.idle = threading.Event()
        self.idle.set()

    def get(self, key: K) -> Outcome[V]:
        """Ask for `key`, and return at once with what can be shown now."""
        with self._lock:
            if key != self._wanted:
                self._wanted = key
                if key in self._cache:
                    self._shown_key, self._shown = key, Outcome(self._cache[key], True, True)
                self._retire_job()
            if self.idle.is_set() and not self._is_served():
                self.idle.clear()
                threading.Thread(target=self._serve, daemon=True).start()
            if self._shown_key == key:
                return self._shown._replace(steps=self._steps(key))
            return Outcome(
                self._shown.value, is_current=False, is_done=False, steps=self._steps(key)
            )

    def _steps(self, key: K) -> int:
        if self._job is None or self._is_served():
            return 0
        job_key, stop, started = self._job
        return stop.steps if job_key == key and time.monotonic() - started >= _SLOW_S else 0

    def _beat(self) -> None:
        """Repaint now and then while one piece of the work takes long."""
        if time.monotonic() >= self._beat_at:
            self._repaint()

    def _repaint(self) -> None:
        self._beat_at = time.monotonic() + _SLOW_S
        try:
            self._on_change()
        except Exception:  # A faulty observer must not leave the worker stuck.
            logging.getLogger(__name__).exception("Could not show a result")

    @property
    def latest(self) -> V | None:
        """The last result, whatever it was for."""
        return self._shown.value

    def cancel(self) -> None:
        """Stop working, until the next request."""
        with self._lock:
            self._wanted = None
            self._retire_job()

    def _is_served(self) -> bool:
        return self._wanted is None or (self._wanted == self._shown_key and self._shown.is_done)

    def _retire_job(self) -> None:
        if self._job and self._job[0] != self._wanted:
            key, stop, started = self._job
            if self._is_served() or self._shown_key == key:
                stop.set()
            else:
                timer = threading.Timer(started + _GRACE_S - time.monotonic(), stop.set)
                timer.daemon = True
                timer.start()

    def _serve(self) -> None:
        while True:
            with self._lock:
                if self._wanted is None or self._is_served():
                    self._job = None
                    self.idle.set()
                    return
                self._job = key, stop, _ = self._wanted, Stop(self._beat), time.monotonic()
                self._beat_at = time.monotonic() + _SLOW_S
            self._work(key, stop)
            _return_free_memory()

    def _work(self, key: K, stop: Stop) -> None:
        def show(outcome: Outcome[V]) -> None:
            with self._lock:
                if not self._is_served():
                    self._shown_key, self._shown = key, outcome
                if key != self._wanted:
                    stop.set()
            self._repaint()

        shown_at = -math.inf

        def publish(partial: V) -> None:
            nonlocal shown_at
            if time.monotonic() - shown_at > _REPAINT_S:
                shown_at = time.monotonic()
                show(Outcome(partial, True, False))

        try:
            value = self._compute(key, stop, publish)
        except CancelledError:
            return
        except Exception as error:  # The page says what went wrong, and keeps its last plot.
            show(Outcome(self._shown.value, False, True, str(error) or type(error).__name__))
            return
        with self._lock:
            self._cache[key] = value
        show(Outcome(value, True, True))


def last_of(results: Iterable[V], publish: Callable[[V], None]) -> V:
    """Publish each partial result, and return the last."""
    for result in results:
        publish(result)
    return result
