"""Small scores for tests, written as text."""

import re
from fractions import Fraction

from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score

QUARTER = Score().ticks_per_quarter


def pitch_of(name):
    letter, accidentals, octave = re.fullmatch(r"([A-G])([#b]*)(\d)", name).groups()
    alter = accidentals.count("#") - accidentals.count("b")
    return "C D EF G A B".index(letter) + alter + 12 * (int(octave) + 1)


def piece(*lines, meter="4/4", pickup=0, **fields):
    """Build a score from one line a voice, such as "C4 D4:1/2 r:1/2 C4+E4:2", in quarter notes."""
    change = MeterChange(0, Meter.parse(meter), int(pickup * QUARTER))
    score = Score(meters=(change,), **fields)
    for index, line in enumerate(lines):
        tick, rows = 0, []
        for word in line.split():
            names, _, quarters = word.partition(":")
            length = int(Fraction(quarters or 1) * QUARTER)
            rows += [(tick, length, pitch_of(name)) for name in names.split("+") if name != "r"]
            tick += length
        if rows:
            score = add_notes(score, index, make_notes(*zip(*rows, strict=True)))
    return score


def heard(score):
    """Return each track's notes as (start, length, pitch), in quarter notes."""
    unit = score.ticks_per_quarter
    return [
        [
            (Fraction(start, unit), Fraction(length, unit), pitch)
            for start, length, pitch in track.notes[
                ["start_tick", "length_ticks", "pitch"]
            ].tolist()
        ]
        for track in score.tracks
    ]
