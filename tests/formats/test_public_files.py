"""The public collection of real files, against its recorded answers."""

import json
import shutil
import subprocess

import pytest
from lxml import etree

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import MIDI, format_of, read_file, write_file
from bachbyte_desktop.formats.midi import writer as midi_writer
from bachbyte_desktop.formats.musicxml import reader as musicxml_reader
from bachbyte_desktop.formats.musicxml.writer import musicxml_bytes
from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.notes import pitched
from tests.formats.midi_files import contents
from tests.formats.samples import hymn


@pytest.fixture(scope="module")
def collection(shared):
    """Each file that opens, with its score and its answers."""
    opened = []
    for name, answers in json.loads((shared / "files" / "expected.json").read_bytes()).items():
        path = shared / "files" / name
        try:
            opened.append((path, read_file(path).score, answers))
        except BachByteError:
            assert answers.get("may_refuse"), name
    assert len(opened) > 140
    return opened


def test_every_file_has_its_notes(collection):
    for path, score, answers in collection:
        # The answers count a MIDI file's drums, but not a score's.
        notes = score.all_notes() if format_of(path) == MIDI else pitched(score.all_notes())
        if answers["notes"] is None:
            assert len(notes), path
        elif answers.get("repeats") or answers.get("grace"):
            assert len(notes) >= answers["notes"], path
        else:
            assert (len(notes), notes["pitch"].sum()) == (answers["notes"], answers["pitch_sum"]), (
                path
            )


def test_every_file_exports_valid_musicxml_with_the_same_pitches(collection, schema):
    for path, score, _ in collection:
        data = musicxml_bytes(score)
        assert schema.validate(etree.fromstring(data)), (path, schema.error_log)
        back = musicxml_reader.read(data).score
        for ours, theirs in zip(score.tracks, back.tracks, strict=True):
            assert sorted(ours.notes["pitch"]) == sorted(theirs.notes["pitch"]), path


def test_every_midi_file_comes_back_tick_for_tick(collection):
    for path, score, _ in collection:
        if format_of(path) != MIDI:
            continue
        original = path.read_bytes()
        if original[9] == 2:  # sequences that play in turn, so only the first keeps its ticks
            assert score.tracks[1].notes["start_tick"][0] >= score.tracks[0].end_tick
            continue
        if not score.note_count:  # opens as a new piece, with four named voices
            continue
        if (junk := original.find(b"Junk")) > 0:  # an unknown chunk, which mido refuses
            original = original[:junk] + original[original.index(b"MTrk", junk) :]
        (events, releases), (our_events, our_releases) = map(
            contents, (original, midi_writer.write(score).data)
        )
        assert our_events == events, path
        assert our_releases <= releases, path
        assert our_releases.total() == score.note_count, path


@pytest.mark.skipif(not shutil.which("mscore3"), reason="MuseScore 3 is not installed")
def test_musescore_opens_an_export_quietly_and_finds_its_notes(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    # MuseScore 3 takes a part's name for markup.
    write_file(change_track(hymn(), 2, name="Tenor"), tmp_path / "ours.mxl")
    command = ["mscore3", "-o", "theirs.musicxml", "ours.mxl"]
    run = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=True, timeout=60
    )
    assert "error" not in run.stderr.lower()
    columns = ["start_tick", "length_ticks", "pitch"]
    theirs = read_file(tmp_path / "theirs.musicxml").score
    assert theirs.all_notes()[columns].tolist() == hymn().all_notes()[columns].tolist()
