import numpy as np
import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.edits import change_notes
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import changed
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.score.track_edits import add_track, delete_track, move_to_track
from tests.pieces import piece


def test_a_new_track_has_a_name_of_its_own_and_its_neighbour_s_instrument():
    added = add_track(Score(tracks=(Track("Track 2", program=6),))).tracks[-1]
    assert (added.name, added.program) == ("Track 3", 6)


def test_a_deleted_track_takes_its_words_and_the_last_cannot_go():
    assert not delete_track(piece("C4", lyrics={0: (Syllable("A"),)}), 0).lyrics
    with pytest.raises(BachByteError, match="at least one track"):
        delete_track(Score(tracks=(Track("Solo"),)), 0)


def test_a_moved_note_keeps_its_word_and_takes_the_track_s_channel():
    score = piece("C4", "G3", lyrics={0: (Syllable("A"),)})
    score = change_notes(score, np.array([1]), lambda notes: changed(notes, channel=5))
    moved = move_to_track(score, np.array([0]), 1)
    assert moved.tracks[1].notes[["id", "channel"]].tolist() == [(1, 5), (0, 5)]
    assert moved.lyrics == score.lyrics
