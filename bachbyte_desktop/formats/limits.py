"""How large a file or a piece may be. Each limit is far above what musicians bring."""

from bachbyte_desktop.formats.outcome import FormatError
from bachbyte_desktop.score.piece import Score

MEGABYTE = 1_000_000
MOST_FILE_BYTES = 200 * MEGABYTE  # and as many once unzipped
MOST_NOTES = 500_000
MOST_MIDI_EVENTS = 400_000  # other than notes
MOST_TRACKS = 1_000
MOST_BARS = 100_000
MOST_QUARTERS = 1_000_000
MOST_UNISONS = 64  # in one track of a written score
MOST_STAFF_BARS = 1_000_000  # bars times staves, which is what a written score costs


def check_count(count: int, most: int, things: str) -> None:
    if count > most:
        raise FormatError(f"it has more than the limit of {most:,} {things}")


def check_staff_bars(count: int) -> None:
    check_count(count, MOST_STAFF_BARS, "bars in all its parts")


def check_size(byte_count: int, when: str = "") -> None:
    if byte_count > MOST_FILE_BYTES:
        raise FormatError(f"it is larger than the limit of {MOST_FILE_BYTES // MEGABYTE} MB{when}")


def check_length(ticks: int, ticks_per_quarter: int) -> None:
    if ticks > MOST_QUARTERS * ticks_per_quarter:
        raise FormatError(f"it lasts longer than the limit of {MOST_QUARTERS:,} quarter notes")


def check_piece(score: Score) -> None:
    check_count(score.note_count, MOST_NOTES, "notes")
    check_count(len(score.tracks), MOST_TRACKS, "tracks")
    check_length(score.end_tick, score.ticks_per_quarter)
    check_count(score.bars.at(score.end_tick - 1).number, MOST_BARS, "bars")
