"""One part's measure as it is written, before repeats are played out and ties are joined."""

from dataclasses import dataclass, field

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.meter import Meter


@dataclass(slots=True)
class WrittenNote:
    offset_ticks: int  # from the start of the measure
    length_ticks: int
    pitch: int
    alter: int
    voice: int
    staff: int
    is_drum: bool = False
    velocity: int = 0  # 0 leaves it to the dynamics in force
    grace_number: int = 0  # its place in a run of grace notes, from 1
    starts_tie: bool = False
    stops_tie: bool = False
    has_fermata: bool = False
    syllables: tuple[Syllable, ...] = ()


@dataclass
class Signposts:
    """The marks that say which measure is played next."""

    starts_repeat: bool = False
    repeat_times: int = 0  # at a closing repeat sign, how often its section is played in all
    ending_numbers: frozenset[int] = frozenset()  # where an ending's bracket starts
    ends_ending: bool = False
    jumps: set[str] = field(default_factory=set)  # attributes of <sound>, such as "dacapo"

    def add(self, other: "Signposts") -> None:
        self.starts_repeat |= other.starts_repeat
        self.repeat_times = max(self.repeat_times, other.repeat_times)
        self.ending_numbers = self.ending_numbers or other.ending_numbers
        self.ends_ending |= other.ends_ending
        self.jumps |= other.jumps


@dataclass
class Measure:
    """Each dictionary here is keyed by ticks from the start of the measure."""

    length_ticks: int = 0  # 0 if it is empty or holds only a whole-bar rest
    is_implicit: bool = False  # left out of the bar count, as an upbeat is
    ends_section: bool = False  # with a double bar or a repeat sign
    meter: Meter | None = None
    notes: list[WrittenNote] = field(default_factory=list)
    keys: dict[int, Key] = field(default_factory=dict)
    tempos: dict[int, float] = field(default_factory=dict)  # in quarter notes a minute
    velocities: dict[int, int] = field(default_factory=dict)
    held_rests: dict[int, int] = field(default_factory=dict)  # lengths of those with fermatas
    signposts: Signposts = field(default_factory=Signposts)
