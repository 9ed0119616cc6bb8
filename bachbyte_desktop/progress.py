"""How slow work reports to whoever waits for it."""

from collections.abc import Callable

# Called with the share of the work done, from 0 to 1. It raises to cancel the work.
Progress = Callable[[float], None]


class CancelledError(Exception):
    """Raised through slow work by its progress callback, to stop it."""


def unwatched(share_done: float) -> None:
    """The progress callback for work that nobody watches."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Return a callback whose 0 to 1 covers only this share of the whole."""
    return lambda share_done: progress(start + (end - start) * share_done)
