"""Progress through one stage of a longer piece of work."""

from bachbyte_desktop.progress import Progress


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Return a callback whose 0 to 1 covers only this share of the whole."""
    return lambda share_done: progress(start + (end - start) * share_done)
