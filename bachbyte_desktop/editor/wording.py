"""What the window calls a piece's tracks, bars and beats."""

from bachbyte_desktop.score.bars import Bar
from bachbyte_desktop.score.piece import Score


def track_name(name: str, index: int) -> str:
    """Return a name on one line, or the track's number where it has none."""
    return " ".join(name.split()) or f"Track {index + 1}"


def track_names(score: Score) -> list[str]:
    return [track_name(track.name, index) for index, track in enumerate(score.tracks)]


def bars_text(score: Score, start_tick: int, end_tick: int) -> str:
    first, last = (score.bars.at(tick).number for tick in (start_tick, end_tick - 1))
    return f"bars {first}–{last}" if last > first else f"bar {first}"


def beat_number(bar: Bar, tick: int) -> int:
    return (tick - bar.downbeat_tick) // bar.beat_ticks + 1
