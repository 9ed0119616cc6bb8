"""Finds one tick for each held chord, however many voices mark it."""

from collections.abc import Sequence

from bachbyte_desktop.formats.musicxml.reading.measure import Measure
from bachbyte_desktop.formats.musicxml.reading.playing import PlayedNote
from bachbyte_desktop.formats.musicxml.reading.timing import Timing


def fermata_ticks(
    parts: Sequence[Sequence[Measure]], played: Sequence[Sequence[PlayedNote]], timing: Timing
) -> tuple[int, ...]:
    """Of marks that sound together, the top voice's says where the fermata starts."""
    marks = [
        (note.start_tick, note.end_tick, (0, place, -note.written.pitch))
        for place, notes in enumerate(played)
        for note in notes
        if note.has_fermata
    ]
    marks += [
        (bar_tick + offset, bar_tick + offset + length, (1, place, 0))
        for place, measures in enumerate(parts)
        for (index, _), bar_tick in zip(timing.visits, timing.start_ticks, strict=False)
        if index < len(measures)
        for offset, length in measures[index].held_rests.items()
    ]
    chords: list[list[tuple[tuple[int, int, int], int]]] = []
    release_tick = 0
    for start_tick, end_tick, rank in sorted(marks):
        if not chords or start_tick >= release_tick:
            chords.append([])
        chords[-1].append((rank, start_tick))
        if min(chords[-1])[0] == rank:
            release_tick = end_tick
    return tuple(min(chord)[1] for chord in chords)
