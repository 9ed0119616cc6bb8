"""A part is the notes of one track on one MIDI channel, with a synthesizer channel of its own."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from bachbyte_desktop.playback.lanes import (
    PAN_LANE,
    PROGRAM_LANE,
    RESTING_VALUES,
    VOLUME_LANE,
    Lane,
    LaneName,
    Lanes,
    lanes_by_channel,
)
from bachbyte_desktop.playback.messages import DRUM_BANK, PART_CHANNELS, Control, Controls, Kind
from bachbyte_desktop.playback.voicing import Voicing
from bachbyte_desktop.score.notes import DRUM_CHANNEL, Notes, end_ticks
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import CENTRE_PAN, DEFAULT_VOLUME, Track

VoicingOf = Callable[[int, int], Voicing]  # given a bank and a program
Change = tuple[int, Control, int]  # a tick, a control and its new value
Strike = tuple[int, int, Control, int]  # a start tick, an end tick, a key and a velocity

_FULL_VOLUME_PARTS = 4
_NO_LANE = Lane()
_COLUMNS = ["start_tick", "length_ticks", "pitch", "velocity", "channel"]
_TRACK_SETTINGS = (PROGRAM_LANE, VOLUME_LANE, PAN_LANE)


@dataclass(frozen=True)
class Part:
    track_index: int
    track: Track
    midi_channel: int
    channel: int
    lanes: Lanes
    voicing_of: VoicingOf
    volume_share: float = 1

    def programs(self) -> set[tuple[int, int]]:
        """Return every bank and program that the part uses."""
        codes = {self._opening_program, *self.lanes.get(PROGRAM_LANE, _NO_LANE).values}
        return set(map(self._bank_and_program, codes))

    def voicing_before(self, tick: int) -> Voicing:
        opening, current = self._from_file(PROGRAM_LANE, tick, 0)
        code = current if opening == self._opening_program else self._opening_program
        return self.voicing_of(*self._bank_and_program(code))

    def settings_before(self, tick: int) -> Controls:
        """Return how every control but the keys stands just before a tick."""
        return self._mix_before(tick) | {
            Control(self.channel, *name): self.lanes.get(name, _NO_LANE).value_before(tick, resting)
            for name, resting in RESTING_VALUES.items()
        }

    def changes(self, start_tick: int, end_tick: int) -> Iterator[Change]:
        for name, lane in self.lanes.items():
            for tick, value in lane.between(start_tick, end_tick):
                if name in _TRACK_SETTINGS:
                    yield from ((tick, *each) for each in self._mix_before(tick + 1).items())
                else:
                    yield tick, Control(self.channel, *name), value

    def strikes(self, start_tick: int, end_tick: int) -> list[Strike]:
        """Return the notes that start in a stretch."""
        starts = self.track.notes["start_tick"]
        first, last = bisect_left(starts, start_tick), bisect_left(starts, end_tick)
        return self._strikes(self.track.notes[first:last])

    def held_over(self, tick: int) -> list[Strike]:
        """Return the notes that began before a tick and go on after it."""
        if self.midi_channel == DRUM_CHANNEL:
            return []
        earlier = self.track.notes[: bisect_left(self.track.notes["start_tick"], tick)]
        return self._strikes(earlier[end_ticks(earlier) > tick])

    def _strikes(self, notes: Notes) -> list[Strike]:
        strikes = []
        for start, length, pitch, velocity, midi_channel in notes[_COLUMNS].tolist():
            if midi_channel == self.midi_channel and velocity > 0:
                key = Control(self.channel, Kind.KEY, self.voicing_before(start + 1).key(pitch))
                strikes.append((start, start + length, key, velocity))
        return strikes

    def _mix_before(self, tick: int) -> Controls:
        """The track's volume and pan replace its file's opening ones, and carry the later ones."""
        opening, current = self._from_file(VOLUME_LANE, tick, DEFAULT_VOLUME)
        volume = self.track.volume * current / opening if opening else self.track.volume + current
        opening, current = self._from_file(PAN_LANE, tick, CENTRE_PAN)
        pan = min(max(self.track.pan + current - opening, 0), 127)
        settings = self.voicing_before(tick).settings(self.channel, volume * self.volume_share)
        return settings | {Control(self.channel, *PAN_LANE): pan}

    def _from_file(self, name: LaneName, tick: int, default: int) -> tuple[int, int]:
        """Return a setting as the track's file opened with it, and has it just before a tick."""
        lane = self.lanes.get(name, _NO_LANE)
        opening = default if lane.opening is None else lane.opening
        return opening, lane.value_before(tick, opening)

    @property
    def _opening_program(self) -> int:
        return 128 * self.track.bank + self.track.program

    def _bank_and_program(self, code: int) -> tuple[int, int]:
        bank, program = divmod(code, 128)
        return (DRUM_BANK if self.midi_channel == DRUM_CHANNEL else bank), program


def parts_of(score: Score, voicing_of: VoicingOf) -> list[Part]:
    parts: list[Part] = []
    for index, track in enumerate(score.tracks):
        for midi_channel in np.flatnonzero(np.bincount(track.notes["channel"])).tolist():
            lanes = _lanes_for(score, track, midi_channel)
            channel = _free_channel(parts, track, midi_channel)
            parts.append(Part(index, track, midi_channel, channel, lanes, voicing_of))
    if len(parts) <= _FULL_VOLUME_PARTS:
        return parts
    # A large band would clip, so it gets a choir's power. Power is the fourth power of volume.
    share = (_FULL_VOLUME_PARTS / len(parts)) ** 0.25
    return [replace(part, volume_share=share) for part in parts]


def _lanes_for(score: Score, track: Track, midi_channel: int) -> Lanes:
    """Gather a part's events. A piano's two hands are often two tracks with one pedal."""
    lanes = dict(lanes_by_channel(score.events).get(midi_channel, {}))
    for other in score.tracks:
        if other.events and (other.program == track.program or not len(other.notes)):
            lanes |= lanes_by_channel(other.events).get(midi_channel, {})
    shared = {name: lane for name, lane in lanes.items() if name not in _TRACK_SETTINGS}
    return shared | lanes_by_channel(track.events).get(midi_channel, {})


def _free_channel(parts: list[Part], track: Track, midi_channel: int) -> int:
    """Once the channels run out, share with a part that has the same instrument if there is one."""
    if len(parts) < len(PART_CHANNELS):
        return PART_CHANNELS[len(parts)]
    return max(
        parts,
        key=lambda part: (
            (part.midi_channel == DRUM_CHANNEL) == (midi_channel == DRUM_CHANNEL),
            part.track.program == track.program,
        ),
    ).channel
