"""How slow work reports to whoever waits for it."""

from collections.abc import Callable

# Called with the share of the work done, from 0 to 1. It raises to cancel the work.
Progress = Callable[[float], None]


class CancelledError(Exception):
    """Raised through slow work by its progress callback, to stop it."""


def unwatched(share_done: float) -> None:
    """The progress callback for work that nobody watches."""
