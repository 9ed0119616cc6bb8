"""Moves loose timing onto a musical grid, in a copy, and leaves written rhythms alone."""

from dataclasses import replace

import numpy as np

from bachbyte_desktop.score.notes import DRUM_CHANNEL, Notes, changed, end_ticks
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.beat_grids import Flags, Places, Ticks, choose_grids

# A played note lasts between these shares of its written length.
_SHORTEST_SHARE, _USUAL_SHARE, _LONGEST_SHARE = 0.72, 0.9, 1.25
_LONGEST_GAP_BEATS = 0.9  # any longer is a rest
_LONGEST_OVERLAP_BEATS = 1 / 3
_RELEASE_SPREAD_BEATS = 0.2
_FINEST_WRITTEN_GRID = 96  # to the beat
_LARGEST_TUPLET = 13


def tidy_timing(score: Score) -> Score:
    """Return the same notes, under the same ids and resolution, as they would be written.

    A score that is already exact is returned itself.
    """
    tidy = _with_tidy_bar_lines(score)
    notes = score.all_notes()
    edges = np.concatenate([notes["start_tick"], end_ticks(notes)])
    places = Places.of(tidy, edges)
    on_sixteenths = places.snapped(np.where(places.is_compound, 6, 4)) == edges
    is_plain = (on_sixteenths | (places.snapped(3) == edges)).all()
    has_strokes = ((notes["channel"] == DRUM_CHANNEL) & (notes["voice"] == 0)).any()
    if is_plain and notes["length_ticks"].all() and not has_strokes:
        return tidy
    tracks = []
    fermatas: dict[int, int] = {}
    for track in reversed(score.tracks):
        notes = _tidied(tidy, track.notes) if len(track.notes) else track.notes
        was_held = np.isin(track.notes["start_tick"], score.fermatas)
        moves = (each["start_tick"][was_held].tolist() for each in (track.notes, notes))
        fermatas.update(zip(*moves, strict=True))
        tracks.append(replace(track, notes=notes))
    held = {fermatas.get(tick, tick) for tick in score.fermatas}
    return replace(tidy, tracks=tuple(reversed(tracks)), fermatas=tuple(sorted(held)))


def _with_tidy_bar_lines(score: Score) -> Score:
    """A recording may change metre anywhere, but a bar's length must be one that can be written."""

    def writable(ticks: int) -> int:
        if ticks * 48 % score.ticks_per_quarter == 0:
            return ticks
        return round(4 * ticks / score.ticks_per_quarter) * score.ticks_per_quarter // 4

    by_tick = {writable(change.tick): change for change in score.meters}
    meters = tuple(
        replace(change, tick=tick, first_bar_ticks=writable(change.first_bar_ticks))
        for tick, change in by_tick.items()
    )
    return score if meters == score.meters else replace(score, meters=meters)


def _tidied(score: Score, notes: Notes) -> Notes:
    starts, ends = Places.of(score, notes["start_tick"]), Places.of(score, end_ticks(notes))
    grids = choose_grids(starts, ends.ticks)
    # A note with a staff voice came from a score, so any reasonable tuplet is meant.
    is_written = (notes["voice"] > 0) & _is_writable(starts) & _is_writable(ends)
    is_written &= notes["length_ticks"] > 0
    if is_written.mean() < 0.9:
        is_written[:] = False
    new_starts = np.maximum(np.where(is_written, starts.ticks, starts.snapped(grids)), 0)

    # An end is written on the grid that the starts in its beat use.
    beat = np.minimum(np.searchsorted(starts.beat_start, ends.beat_start), len(notes) - 1)
    end_grids = np.where(starts.beat_start[beat] == ends.beat_start, grids[beat], 1)
    new_ends = _played_ends(score, starts, ends, new_starts, grids, end_grids)
    exact_ends = _exact_ends(ends, end_grids, starts.lie_on(grids))
    new_ends = _ending_chords_together(ends, new_starts, new_ends)
    new_ends = np.where(exact_ends > new_starts, exact_ends, new_ends)
    is_drum = notes["channel"] == DRUM_CHANNEL
    if is_drum.any():
        new_ends = np.where(is_drum, _drum_ends(score, new_starts), new_ends)
    new_ends = np.where(is_written, ends.ticks, new_ends)
    return changed(notes, start_tick=new_starts, length_ticks=np.maximum(new_ends - new_starts, 1))


def _is_writable(places: Places) -> Flags:
    common = np.gcd(places.ticks - places.beat_start, places.beat_ticks)
    grids = places.beat_ticks // common
    odd_parts = grids // (grids & -grids)
    writable: Flags = (grids <= _FINEST_WRITTEN_GRID) & (odd_parts <= _LARGEST_TUPLET)
    return writable


def _exact_ends(ends: Places, grids: Ticks, start_is_exact: Flags) -> Ticks:
    """Return the ends that were written rather than played, and 0 for the others."""
    exact = np.zeros_like(ends.ticks)
    choices: list[Ticks | int] = [np.where(ends.is_compound, 6, 4), 3, grids]
    # Seven eighths of a beat is a played quarter note, unless most of the track ends exactly.
    if (ends.are_plain() | ends.lie_on(grids)).mean() > 0.5:
        choices = [np.where(ends.is_compound, 12, 8), 6, *choices]
    for grid in choices:
        exact = np.where(start_is_exact & ends.lie_on(grid), ends.snapped(grid), exact)
    return exact


def _played_ends(
    score: Score, starts: Places, ends: Places, new_starts: Ticks, start_grids: Ticks, grids: Ticks
) -> Ticks:
    """End each note where another starts if that is near, else on the coarsest grid that is."""
    lengths = ends.ticks - starts.ticks
    placed = Places.of(score, new_starts)
    # A note that was early for its beat is in the next one now, where its old grid does not hold.
    start_grids = np.where(placed.beat_start == starts.beat_start, start_grids, 1)
    shortest = placed.after(_finer(start_grids, placed.is_compound))
    new_ends = np.maximum(ends.snapped(_finer(grids, ends.is_compound)), shortest)

    following = np.searchsorted(starts.ticks, ends.ticks)
    later, earlier = np.minimum(following, len(lengths) - 1), np.maximum(following - 1, 0)
    overlaps = ends.ticks - starts.ticks[earlier]
    is_legato = (following == len(lengths)) | (2 * overlaps < starts.ticks[later] - ends.ticks)
    next_starts = new_starts[np.where(is_legato, earlier, later)]
    usual_share = _usual_share(lengths, next_starts - new_starts)
    meant = Places.of(score, new_starts + np.rint(lengths / usual_share).astype(np.int64))
    coarse = np.where(grids == 1, np.where(ends.is_compound, 3, 2), grids)
    on_beat = meant.snapped(1)
    for choice in (  # the last one that is near wins
        ends.after(coarse),
        meant.snapped(coarse),
        np.where(np.abs(on_beat - meant.ticks) < meant.beat_ticks / 3, on_beat, 0),
        new_starts[np.where(is_legato, later, earlier)],
        next_starts,
    ):
        is_near = _could_be_played_as(choice - new_starts, lengths)
        is_near &= choice - ends.ticks <= _LONGEST_GAP_BEATS * ends.beat_ticks
        is_near &= ends.ticks - choice <= _LONGEST_OVERLAP_BEATS * ends.beat_ticks
        new_ends = np.where(is_near, choice, new_ends)
    # A note that was released in time must not be pushed into the next one.
    is_clear = (following < len(lengths)) & (new_starts[later] > new_starts)
    return np.where(is_clear, np.minimum(new_ends, new_starts[later]), new_ends)


def _ending_chords_together(played_ends: Places, starts: Ticks, ends: Ticks) -> Ticks:
    """Fingers leave a chord at slightly different times, but it has one written length."""
    order = np.lexsort((played_ends.ticks, starts))
    spread_beats = np.diff(played_ends.ticks[order]) / played_ends.beat_ticks[order][1:]
    is_first = np.r_[True, (np.diff(starts[order]) != 0) | (spread_beats > _RELEASE_SPREAD_BEATS)]
    firsts, chord = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    middles = (firsts + np.r_[firsts[1:], len(order)] - 1) // 2
    together = np.empty_like(ends)
    together[order] = ends[order][middles][chord]
    return together


def _could_be_played_as(written: Ticks, played: Ticks) -> Flags:
    is_long_enough = (written > 0) & (played >= _SHORTEST_SHARE * written)
    return is_long_enough & (played <= _LONGEST_SHARE * written)


def _usual_share(played: Ticks, written: Ticks) -> float:
    """Return how much of its written length this player gives a note."""
    known = _could_be_played_as(written, played)
    return float(np.median(played[known] / written[known])) if known.any() else _USUAL_SHARE


def _finer(grids: Ticks, is_compound: Flags) -> Ticks:
    """Refine the grids that hold only eighth notes to sixteenths."""
    sixteenths = np.where(is_compound, 6, 4)
    return np.where(sixteenths % grids == 0, sixteenths, grids)


def _drum_ends(score: Score, starts: Ticks) -> Ticks:
    """A stroke has no length of its own, so it is written up to the next one or the next beat."""
    strokes = np.r_[np.unique(starts), np.iinfo(np.int64).max]
    next_strokes = strokes[np.searchsorted(strokes, starts, "right")]
    ends: Ticks = np.minimum(next_strokes, Places.of(score, starts).after(1))
    return ends
