"""Following and stopping long work from another thread."""

from collections.abc import Callable
from threading import Event, Lock


class CancelledError(Exception):
    """Learning was stopped through its `Stop`."""


class Stop:
    """A switch that any thread can throw to end learning, and a count of the steps so far.

    `on_steps` is called from the learning threads, many times a second, as the count grows.
    """

    def __init__(self, on_steps: Callable[[], None] | None = None) -> None:
        self.steps = 0
        self._on_steps, self._thrown, self._lock = on_steps, Event(), Lock()

    def set(self) -> None:
        """Make the learning that was given this switch raise `CancelledError`."""
        self._thrown.set()

    def check(self) -> None:
        """Raise `CancelledError` if the switch is thrown."""
        if self._thrown.is_set():
            raise CancelledError

    def advance(self, steps: int) -> None:
        """Count steps of learning that are done, then `check`."""
        with self._lock:
            self.steps += steps
        if self._on_steps:
            self._on_steps()
        self.check()
