import codecs
import io
import random
import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats import limits
from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.progress import CancelledError
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score
from tests.formats.midi_files import midi_file
from tests.formats.musicxml_files import document
from tests.formats.samples import hymn
from tests.pieces import QUARTER, heard

every_format = pytest.mark.parametrize("extension", [".bachbyte", ".mid", ".musicxml", ".mxl"])


@pytest.fixture
def saved(tmp_path, extension):
    path = tmp_path / f"hymn{extension}"
    write_file(hymn(), path)
    return path


def refusal(path, data):
    path.write_bytes(data)
    with pytest.raises(BachByteError, match=f'^"{re.escape(path.name)}" could not') as caught:
        read_file(path)
    return str(caught.value)


@every_format
def test_the_piece_comes_back(saved):
    score, notices = read_file(saved)
    assert not notices
    assert heard(score) == heard(hymn())
    for name in ("title", "composer", "meters", "tempos", "keys", "fermatas", "lyrics"):
        assert getattr(score, name) == getattr(hymn(), name)
    for name in ("name", "program", "volume", "pan"):
        assert [getattr(t, name) for t in score.tracks] == [getattr(t, name) for t in hymn().tracks]


@every_format
def test_an_empty_piece_comes_back(tmp_path, extension):
    write_file(Score(), tmp_path / f"new{extension}")
    tracks = read_file(tmp_path / f"new{extension}").score.tracks
    assert [track.name for track in tracks] == ["Soprano", "Alto", "Tenor", "Bass"]


@pytest.mark.parametrize("extension", [".bachbyte", ".musicxml"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"\n{text}\n\n".encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.replace("UTF-8", "UTF-16").encode("utf-16-be"),
    ],
)
def test_text_saved_by_other_editors_reads_the_same(saved, resave):
    variant = saved.with_name(f"OTHER{saved.suffix.upper()}")
    variant.write_bytes(resave(saved.read_text(encoding="utf-8")))
    assert read_file(variant) == read_file(saved)


@pytest.mark.parametrize("extension", [".mid", ".musicxml", ".mxl"])
def test_the_contents_outrank_the_extension(saved):
    assert read_file(saved).score == read_file(saved.rename(saved.with_suffix(".txt"))).score


@every_format
def test_damage_gives_a_score_or_one_sentence(saved):
    data, chance = saved.read_bytes(), random.Random(5)
    for _ in range(20):
        assert "\n" not in refusal(saved, data[: chance.randrange(len(data) - 3)])
    for _ in range(80):
        damaged = bytearray(data)
        damaged[chance.randrange(len(data))] = chance.choice([chance.randrange(256), *b"0179"])
        saved.write_bytes(damaged)
        try:
            assert read_file(saved).score.tracks
        except BachByteError as error:
            assert re.fullmatch(r'"hymn\.\w+" could not be opened: [^\n]+\.', str(error))


@every_format
def test_progress_rises_to_one_and_cancelling_leaves_the_old_file(saved):
    for work in (
        lambda watch: read_file(saved, watch),
        lambda watch: write_file(hymn(), saved, watch),
    ):
        shares = []
        work(shares.append)
        assert shares == sorted(shares)
        assert shares[0] >= 0
        assert shares[-1] == 1

    def cancel(share_done):
        raise CancelledError

    before = saved.read_bytes()
    with pytest.raises(CancelledError):
        write_file(replace(hymn(), title="New"), saved, cancel)
    assert saved.read_bytes() == before


def test_missing_and_foreign_files_are_named(tmp_path):
    with pytest.raises(BachByteError, match=r"gone\.mid.*no such file"):
        read_file(tmp_path / "gone.mid")
    with pytest.raises(BachByteError, match=r"a\.doc.*should end in"):
        write_file(hymn(), tmp_path / "a.doc")
    assert "none of the kinds" in refusal(tmp_path / "a.doc", b"Dear choir")
    assert "not a MIDI file" in refusal(tmp_path / "a.mid", b"Dear choir")
    assert "not a MusicXML score" in refusal(tmp_path / "a.xml", b"<html/>")


def test_size_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FILE_BYTES", limits.MEGABYTE)
    large = document("C4") + b" " * limits.MEGABYTE
    assert "limit of 1 MB" in refusal(tmp_path / "a.xml", large)
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.xml", large)
    assert "once unzipped" in refusal(tmp_path / "a.mxl", zipped.getvalue())


def test_note_and_length_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_NOTES", 3)
    assert "limit of 3 notes" in refusal(tmp_path / "a.mid", midi_file("00 903c40" * 4))
    monkeypatch.setattr(limits, "MOST_MIDI_EVENTS", 3)
    assert "limit of 3 MIDI events" in refusal(tmp_path / "a.mid", midi_file("00 b00100" * 4))
    assert "limit of 3 notes" in refusal(tmp_path / "a.xml", document("C4 C4 :|"))
    assert "quarter notes" in refusal(tmp_path / "a.mid", midi_file("ffffff7f 903c40 01 3c00"))
    assert "quarter notes" in refusal(tmp_path / "a.xml", document("C4:99999999999"))
    endless = add_notes(Score(), 0, make_notes(0, 500_000 * QUARTER, 60))
    with pytest.raises(BachByteError, match="100,000 bars"):
        write_file(endless, tmp_path / "a.musicxml")


def test_entities_and_external_definitions_are_never_read(tmp_path):
    (tmp_path / "other.txt").write_text("<not a definition")
    address = (tmp_path / "other.txt").as_uri()
    for entity in (f'SYSTEM "{address}"', '"text"'):
        doctype = f"<!DOCTYPE score-partwise [<!ENTITY e {entity}>]>".encode()
        assert "entities" in refusal(tmp_path / "a.xml", doctype + document("C4", name="&e;"))
    path = tmp_path / "b.xml"
    path.write_bytes(f'<!DOCTYPE score-partwise SYSTEM "{address}">'.encode() + document("C4"))
    assert read_file(path).score.note_count == 1
    path.write_bytes(path.read_bytes().replace(b"Voice", b"Fl&ouml;te"))
    score, notices = read_file(path)
    assert score.tracks[0].name == "Flte"
    assert notices == ("Left out: characters written as XML entities.",)


@pytest.mark.parametrize("extension", [".bachbyte"])
def test_a_format_is_imported_only_when_it_is_used(saved):
    program = (
        "import sys, pathlib, bachbyte_desktop.formats.files as files;"
        "files.read_file(pathlib.Path(sys.argv[1]));"
        "print({'lxml', 'ftfy', 'music21'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, saved]).strip() == b"set()"
