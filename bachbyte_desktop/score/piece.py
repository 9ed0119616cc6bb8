"""The score: everything that is saved, and nothing that is not."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from bachbyte_desktop.score.bars import Bars
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.lyrics import Lyrics
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.notes import Notes, join
from bachbyte_desktop.score.tempo import DEFAULT_QUARTERS_PER_MINUTE, TempoChange
from bachbyte_desktop.score.track import MidiEvent, Track

VOICE_NAMES = ("Soprano", "Alto", "Tenor", "Bass")
DEFAULT_TICKS_PER_QUARTER = 480
MOST_TICKS_PER_QUARTER = 32_767  # all that a MIDI file can hold


@dataclass(frozen=True)
class Score:
    """Score() is a new, empty piece for four voices. Every list here is in order of tick."""

    tracks: tuple[Track, ...] = tuple(Track(name) for name in VOICE_NAMES)
    ticks_per_quarter: int = DEFAULT_TICKS_PER_QUARTER
    meters: tuple[MeterChange, ...] = (MeterChange(0, Meter()),)  # the first is at tick 0
    tempos: tuple[TempoChange, ...] = (TempoChange.of(0, DEFAULT_QUARTERS_PER_MINUTE),)  # likewise
    keys: tuple[KeyChange, ...] = ()  # empty until a file or the user names a key
    fermatas: tuple[int, ...] = ()  # the ticks at which held notes start
    lyrics: Lyrics = field(default_factory=dict)
    events: tuple[MidiEvent, ...] = ()  # those that belong to no track
    title: str = ""
    composer: str = ""
    next_note_id: int = 0

    @cached_property
    def bars(self) -> Bars:
        return Bars(self.meters, self.ticks_per_quarter)

    @property
    def end_tick(self) -> int:
        """Where the last note ends."""
        return max((track.end_tick for track in self.tracks), default=0)

    @property
    def note_count(self) -> int:
        return sum(len(track.notes) for track in self.tracks)

    def all_notes(self) -> Notes:
        """Return a copy of every note, track after track."""
        return join(track.notes for track in self.tracks)

    def key_change_at(self, tick: int) -> KeyChange | None:
        index = bisect_right(self.keys, tick, key=lambda change: change.tick)
        return self.keys[index - 1] if index else None

    def signature_at(self, tick: int) -> Key:
        """Return the key as it is marked; theory.key_finding says which key the music is in."""
        change = self.key_change_at(tick)
        return change.key if change else Key()

    def tempo_at(self, tick: int) -> TempoChange:
        index = bisect_right(self.tempos, tick, key=lambda change: change.tick)
        return self.tempos[max(index - 1, 0)]
