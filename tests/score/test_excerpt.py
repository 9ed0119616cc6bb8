from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.excerpt import excerpt
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.score.track import MidiEvent
from tests.pieces import QUARTER, heard, piece


def test_chosen_tracks_keep_their_place_in_time():
    score = piece("C5:8", "r:4 E4", "r:5 G3", lyrics={0: (Syllable("Ah"),)})
    chosen = excerpt(score, track_indexes=[2, 1])
    assert [track.name for track in chosen.tracks] == ["Alto", "Tenor"]
    assert heard(chosen) == heard(score)[1:3]
    assert not chosen.lyrics


def test_a_selection_starts_in_the_first_bar_with_what_was_in_force():
    score = piece(
        "C4 D4:3 E4 F4 G4 A4:3",
        "C3:10",
        meter="3/4",
        pickup=1,
        keys=(KeyChange(0, Key()), KeyChange(QUARTER, Key(2)), KeyChange(7 * QUARTER, Key(3))),
        tempos=(TempoChange.of(0, 60), TempoChange.of(2 * QUARTER, 100)),
        fermatas=(QUARTER, 6 * QUARTER, 7 * QUARTER),
        lyrics={0: (Syllable("A"),), 3: (Syllable("men"),)},
    )
    down, up = b"\xb0\x40\x7f", b"\xb0\x40\x00"
    score = change_track(score, 0, events=(MidiEvent(0, down), MidiEvent(9 * QUARTER, up)))
    part = excerpt(score, note_ids=[3, 4])
    assert heard(part) == [[(1, 1, 65), (2, 1, 67)]]
    assert not part.bars.at(0).is_upbeat
    assert (part.keys, part.tempos) == ((KeyChange(0, Key(2)),), (TempoChange.of(0, 100),))
    assert (part.fermatas, list(part.lyrics)) == ((2 * QUARTER,), [3])
    assert part.tracks[0].events == ((0, down), (3 * QUARTER, up))
