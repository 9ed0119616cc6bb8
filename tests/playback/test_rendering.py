from dataclasses import replace

import numpy as np
import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.playback.fonts import BUILT_IN_FONT, choose_font
from bachbyte_desktop.playback.rendering import write_rehearsal_files, write_wav
from bachbyte_desktop.progress import CancelledError
from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.notes import changed
from tests.pieces import piece
from tests.playback.listening import level, onset_seconds, read_wav, strength, stretch


@pytest.fixture(autouse=True)
def built_in_font():
    choose_font(BUILT_IN_FONT)


def test_a_file_has_the_notes_in_time_and_dies_away(tmp_path):
    shares = []
    assert write_wav(piece("C5 D5 F5", fermatas=(480,)), tmp_path / "a.wav", shares.append) == []
    frames = read_wav(tmp_path / "a.wav")
    onsets = [onset_seconds(frames, pitch) for pitch in (72, 74, 77)]
    assert onsets == pytest.approx([0, 0.75, 2.25], abs=0.03)
    assert level(frames[-2000:]) < 0.001
    assert shares == sorted(shares) and shares[-1] > 0.9


def test_a_huge_chord_does_not_clip_and_the_quiet_note_before_stays_quiet(tmp_path):
    score = piece("C5 " + "+".join(f"{name}{octave}" for name in "CEG" for octave in range(2, 7)))
    loud = replace(score.tracks[0], volume=127, notes=changed(score.tracks[0].notes, velocity=127))
    write_wav(replace(score, tracks=(loud,) * 8), tmp_path / "a.wav")
    frames = read_wav(tmp_path / "a.wav")
    assert np.abs(frames).max() == pytest.approx(0.89, abs=0.01)
    assert np.sum(np.abs(frames) > 0.885) < 10
    assert level(stretch(frames, 0.2, 0.7)) < 0.5 * level(stretch(frames, 0.9, 1.4))


def test_each_rehearsal_file_brings_out_its_voice(tmp_path):
    score = change_track(piece("D5:2", "F4:2"), 1, name="Alto/Mezzo", muted=True)
    paths = write_rehearsal_files(score, tmp_path / "Hymn.wav")
    assert [path.name for path in paths] == ["Hymn - 1 Soprano.wav", "Hymn - 2 Alto Mezzo.wav"]
    for path, (own, other) in zip(paths, [(74, 65), (65, 74)], strict=True):
        frames = stretch(read_wav(path), 0.2, 1.2)
        assert 2 < strength(frames, own) / strength(frames, other) < 8


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        (piece(), "no notes"),
        (change_track(piece("C4"), 0, muted=True), "silent"),
        (piece("C4:20000"), "3 hours"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, score, cause):
    with pytest.raises(BachByteError, match=cause):
        write_wav(score, tmp_path / "a.wav")
    assert not list(tmp_path.iterdir())


def test_cancelling_writes_nothing(tmp_path):
    def cancel_halfway(share_done):
        if share_done > 0.5:
            raise CancelledError

    with pytest.raises(CancelledError):
        write_wav(piece("C4"), tmp_path / "a.wav", cancel_halfway)
    assert not list(tmp_path.iterdir())
