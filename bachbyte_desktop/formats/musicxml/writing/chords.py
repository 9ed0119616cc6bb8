"""One voice, bar by bar, as the chords and rests that stand on the staff."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bachbyte_desktop.formats.musicxml.writing.beams import Beams, beam_groups
from bachbyte_desktop.formats.musicxml.writing.rhythm import BarRhythm, Value
from bachbyte_desktop.formats.musicxml.writing.tones import Tone
from bachbyte_desktop.formats.musicxml.writing.voices import Voice
from bachbyte_desktop.score.bars import Bar


@dataclass(slots=True)
class Chord:
    """A rest is a chord of no tones, and a rest for the whole bar has no value either."""

    start_tick: int
    end_tick: int
    tones: Sequence[Tone] = ()
    value: Value | None = None
    beams: Beams = ()
    tuplet_edges: tuple[str, ...] = ()  # "start" or "stop"
    has_bracket: bool = False
    stem: str = ""
    fermata: str = ""  # "upright" or "inverted"
    is_hidden: bool = False
    accidentals: list[Tone] = field(default_factory=list)


def bars_of(voice: Voice, bars: Sequence[Bar], ticks_per_quarter: int) -> Iterator[list[Chord]]:
    """Yield each bar's chords, or none for a bar in which the voice is silent."""
    following = 0
    present: list[Tone] = []
    for bar in bars:
        present = [tone for tone in present if tone.end_tick > bar.start_tick]
        while following < len(voice) and voice[following].start_tick < bar.end_tick:
            present.append(voice[following])
            following += 1
        yield chords_in(bar, present, ticks_per_quarter) if present else []


def bar_of_rest(bar: Bar, ticks_per_quarter: int) -> list[Chord]:
    if bar.length_ticks == bar.meter.bar_ticks(ticks_per_quarter):
        return [Chord(bar.start_tick, bar.end_tick)]
    return chords_in(bar, [], ticks_per_quarter)


def chords_in(bar: Bar, tones: Sequence[Tone], ticks_per_quarter: int) -> list[Chord]:
    edges = (tick for tone in tones for tick in (tone.start_tick, tone.end_tick))
    inner = {tick for tick in edges if bar.start_tick < tick < bar.end_tick}
    cuts = [bar.start_tick, *sorted(inner), bar.end_tick]
    places = {tick: place for place, tick in enumerate(cuts)}
    sounds: list[list[Tone]] = [[] for _ in cuts[1:]]
    for tone in sorted(tones, key=lambda tone: tone.pitch):
        for place in range(places.get(tone.start_tick, 0), places.get(tone.end_tick, len(sounds))):
            sounds[place].append(tone)

    origin = bar.downbeat_tick
    rests = tuple(not sound for sound in sounds)
    rhythm = BarRhythm(bar.meter, ticks_per_quarter, tuple(tick - origin for tick in cuts), rests)
    chords = [
        Chord(origin + each.start_tick, origin + each.end_tick, sounds[each.stretch], each, beams)
        for group in beam_groups(rhythm)
        for each, beams in group
    ]
    for tuplet, members in groupby(chords, lambda chord: chord.value and chord.value.tuplet):
        if tuplet:
            _bracket(list(members))
    return chords


def _bracket(tuplet: list[Chord]) -> None:
    """Mark a tuplet's ends. One beam over all of it shows it as well as a bracket does."""
    tuplet[0].tuplet_edges += ("start",)
    tuplet[-1].tuplet_edges += ("stop",)
    tuplet[0].has_bracket = not all(chord.beams for chord in tuplet)
