"""How a piece is played, apart from its notes: instruments, mute and solo, and tempo."""

from dataclasses import replace

from bachbyte_desktop.playback.messages import DRUM_BANK
from bachbyte_desktop.score.notes import DRUM_CHANNEL
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import MOST_MICROSECONDS_PER_QUARTER, TempoChange
from bachbyte_desktop.score.track import Track


def is_drums(track: Track) -> bool:
    return len(track.notes) > 0 and bool(track.notes[0]["channel"] == DRUM_CHANNEL)


def instrument_of(track: Track) -> tuple[int, int]:
    """Return the bank and program in a SoundFont that a track opens with."""
    return (DRUM_BANK if is_drums(track) else track.bank), track.program


def heard_tracks(score: Score) -> list[bool]:
    """Say of each track whether it sounds. Solo wins over mute."""
    any_solo = any(track.solo for track in score.tracks)
    return [track.solo if any_solo else not track.muted for track in score.tracks]


def with_instrument(score: Score, program: int) -> Score:
    """Give every track but the drums one General MIDI instrument."""
    tracks = (
        track if is_drums(track) else replace(track, bank=0, program=program)
        for track in score.tracks
    )
    return replace(score, tracks=tuple(tracks))


def with_tempo(score: Score, tick: int, quarters_per_minute: float) -> Score:
    """Make the tempo at a tick this one, and keep the piece's other tempos in proportion."""
    wanted = TempoChange.of(tick, quarters_per_minute).microseconds_per_quarter
    ratio = wanted / max(score.tempo_at(tick).microseconds_per_quarter, 1)

    def scaled(change: TempoChange) -> TempoChange:
        microseconds = max(round(change.microseconds_per_quarter * ratio), 1)
        return TempoChange(change.tick, min(microseconds, MOST_MICROSECONDS_PER_QUARTER))

    return replace(score, tempos=tuple(map(scaled, score.tempos)))
