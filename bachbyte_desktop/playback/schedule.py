"""What a score asks of the synthesizer in any stretch of ticks. Nothing is worked out ahead."""

from dataclasses import dataclass

from bachbyte_desktop.playback.messages import (
    DRONE_CHANNEL,
    METRONOME_CHANNEL,
    Control,
    Controls,
    Kind,
)
from bachbyte_desktop.playback.mixing import heard_tracks
from bachbyte_desktop.playback.parts import Change, Strike, VoicingOf, parts_of
from bachbyte_desktop.playback.timing import Timing
from bachbyte_desktop.playback.voicing import METRONOME
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import DEFAULT_VOLUME, PIPE_ORGAN

DOWNBEAT_CLICK, BEAT_CLICK = 76, 77  # General MIDI's wood blocks
_DRONE_VELOCITY = 56


@dataclass(frozen=True)
class Accompaniment:
    """What sounds along with the score."""

    metronome: bool = False
    drone_pitches: tuple[int, ...] = ()


UNACCOMPANIED = Accompaniment()


class Schedule:
    def __init__(self, score: Score, voicing_of: VoicingOf, accompaniment: Accompaniment) -> None:
        self.score = score
        self.timing = Timing(score)
        self._voicing_of = voicing_of
        self._has_metronome = accompaniment.metronome
        self.drone = {
            Control(DRONE_CHANNEL, Kind.KEY, pitch): _DRONE_VELOCITY
            for pitch in accompaniment.drone_pitches
        }
        heard = heard_tracks(score)
        self._parts = [part for part in parts_of(score, voicing_of) if heard[part.track_index]]

    def settings_before(self, tick: int) -> Controls:
        """Return how the controls stand just before a tick, with the drone's keys held."""
        settings = self._voicing_of(*METRONOME).settings(METRONOME_CHANNEL, DEFAULT_VOLUME)
        if self.drone:
            organ = self._voicing_of(0, PIPE_ORGAN)
            settings |= organ.settings(DRONE_CHANNEL, DEFAULT_VOLUME) | self.drone
        for part in self._parts:
            settings |= part.settings_before(tick)
        return settings

    def held_over(self, tick: int) -> list[Strike]:
        return [strike for part in self._parts for strike in part.held_over(tick)]

    def changes(self, start_tick: int, end_tick: int) -> list[Change]:
        return [change for part in self._parts for change in part.changes(start_tick, end_tick)]

    def strikes(self, start_tick: int, end_tick: int) -> list[Strike]:
        """Return the notes and clicks that start in a stretch, in order."""
        strikes = [strike for part in self._parts for strike in part.strikes(start_tick, end_tick)]
        if self._has_metronome:
            strikes += self._clicks(start_tick, end_tick)
        return sorted(strikes)

    def _clicks(self, start_tick: int, end_tick: int) -> list[Strike]:
        clicks = []
        for bar in self.score.bars.between(start_tick, end_tick):
            for tick in range(bar.downbeat_tick, min(bar.end_tick, end_tick), bar.beat_ticks):
                if tick >= max(bar.start_tick, start_tick):
                    is_downbeat = tick == bar.downbeat_tick
                    pitch, velocity = (DOWNBEAT_CLICK, 127) if is_downbeat else (BEAT_CLICK, 105)
                    key = Control(METRONOME_CHANNEL, Kind.KEY, pitch)
                    clicks.append((tick, tick + bar.beat_ticks // 2, key, velocity))
        return clicks
