"""A progress bar that keeps moving, however long one piece of the work takes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from .learning import Stop

_FIRST_S, _EVERY_S = 1.0, 0.5


@contextmanager
def progress(
    title: str, total: int, unit: str, stop: Stop, *, done: int = 0, is_shown: bool = True
) -> Iterator[Callable[[], None]]:
    """Show the pieces that are done, and `stop`'s steps, once the work has taken a second.

    Call what this yields after each piece.
    """
    is_over = Event()

    def advance() -> None:
        nonlocal done
        done += 1

    def show() -> None:
        if not is_shown or is_over.wait(_FIRST_S):
            return
        from tqdm import tqdm  # Quick work does without it.

        with tqdm(desc=title, total=total, initial=done, unit=f" {unit}", leave=False) as bar:
            while not is_over.is_set():
                bar.n = done
                bar.set_postfix_str(f"{stop.steps:,} steps" if stop.steps else "")
                is_over.wait(_EVERY_S)

    ticker = Thread(target=show, daemon=True)
    ticker.start()
    try:
        yield advance
    finally:
        is_over.set()
        ticker.join()
