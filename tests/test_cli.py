import os
import re
import subprocess
import sys
import wave
from pathlib import Path

import pytest

from bachbyte_desktop.cli import main
from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.track import Track
from tests.pieces import heard, piece

TUNE = piece("G4 A4 B4 G4 C5 B4 A4:2 B4 C5 D5 B4 A4 A4 G4:2")


@pytest.fixture(autouse=True)
def tune_in_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_file(TUNE, Path("tune.bachbyte"))


def written(command, name="out.bachbyte"):
    assert main([*command.split(), "-o", name]) == 0
    return read_file(Path(name)).score


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def in_a_process(command, stdout=subprocess.PIPE, **variables):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])} | variables
    words = [sys.executable, "-m", "bachbyte_desktop", *command.split()]
    return subprocess.run(words, env=environment, stdout=stdout, stderr=subprocess.PIPE)


def test_compose_writes_four_voices_in_the_key_metre_and_length():
    score = written("compose --bars 8 --key Gm --meter 3/4 --form aaba --seed 1", "out.mid")
    assert [track.name for track in score.tracks] == ["Soprano", "Alto", "Tenor", "Bass"]
    assert score.end_tick == 8 * 3 * score.ticks_per_quarter
    assert score.signature_at(0) == Key.parse("G minor")
    assert heard(score)[3][-1][2] % 12 == 7


@pytest.mark.parametrize("model", ["markov1", "markov2", "markov3", "rnn"])
def test_continue_keeps_the_phrase_and_adds_the_bars(model):
    score = written(f"continue tune.bachbyte --bars 2 --model {model} --seed 1")
    assert heard(score)[0][:14] == heard(TUNE)[0]
    assert score.end_tick == 6 * 4 * score.ticks_per_quarter
    assert heard(score)[1:] == [[], [], []]


def test_continuing_from_earlier_bars_moves_what_follows_unless_told_to_replace_it():
    command = "continue tune.bachbyte --bars 2 --from 1-2 --seed 1"
    later = [(start + 8, *rest) for start, *rest in heard(TUNE)[0][7:]]
    assert heard(written(command))[0][-7:] == later
    assert written(f"{command} --replace").end_tick == TUNE.end_tick


def test_the_printed_seed_gives_the_same_notes_again(capsys):
    first = written("continue tune.bachbyte --bars 2 --voices SATB")
    output = capsys.readouterr()
    assert output.out == ""
    seed = re.search(r"--seed \d+", output.err)[0]
    assert written(f"continue tune.bachbyte --bars 2 --voices SATB {seed}") == first


def test_harmonize_and_then_fill_touch_only_what_they_are_asked_to():
    hymn = written("harmonize tune.bachbyte --texture plain --seed 1", "hymn.bachbyte")
    assert heard(hymn)[0] == heard(TUNE)[0]
    assert all(heard(hymn))
    filled = written("fill hymn.bachbyte --range 2-3 --voices ATB --seed 2")
    assert heard(filled) != heard(hymn)
    for voice, (before, after) in enumerate(zip(heard(hymn), heard(filled), strict=True)):
        kept = [note for note in before if voice == 0 or not 4 <= note[0] < 12]
        assert set(kept) <= set(after)


@pytest.mark.parametrize(
    ("voices", "changed"), [("bass", [3]), ("Alto,tenor", [1, 2]), ("bas", [0, 1, 3])]
)
def test_voices_may_be_named_in_full(voices, changed):
    score = written(f"fill tune.bachbyte --range 5 --voices {voices} --seed 1")
    assert [voice for voice in range(4) if heard(score)[voice] != heard(TUNE)[voice]] == changed


@pytest.mark.parametrize(
    "command", ["continue empty.bachbyte --bars 2", "fill empty.bachbyte --range 1"]
)
def test_an_empty_piece_gets_the_voices_of_the_style(command):
    write_file(piece(), Path("empty.bachbyte"))
    score = written(f"{command} --style yaman --seed 1")
    assert [bool(line) for line in heard(score)] == [True, False, False, False]


@pytest.mark.parametrize("melody", ["2", "oboe"])
def test_the_melody_of_a_band_is_asked_for_and_can_be_named(melody, capsys):
    tracks = tuple(map(Track, ["Flute", "Oboe", "Horn", "Viola", "Cello"]))
    band = piece("G5:4", "C5 D5 E5 C5", "G4:4", "E4:4", "C3:4", tracks=tracks)
    write_file(band, Path("band.bachbyte"))
    assert main(["harmonize", "band.bachbyte", "-o", "out.mid"]) == 1
    assert "--melody one of 1 (Flute), 2 (Oboe), 3 (Horn)" in capsys.readouterr().err
    score = written(f"harmonize band.bachbyte --melody {melody} --seed 1")
    assert [track.name for track in score.tracks[1:5]] == ["Oboe", "Alto", "Tenor", "Bass"]
    assert heard(score)[:2] + heard(score)[5:] == heard(band)
    assert all(heard(score))


def test_filling_past_the_end_says_so(capsys):
    assert written("fill tune.bachbyte --range 4-5 --seed 1").end_tick == TUNE.end_tick * 5 // 4
    assert "goes on to bar 5" in capsys.readouterr().err


def test_several_takes_are_numbered_and_differ():
    assert main(["compose", "--bars", "4", "--takes", "3", "-o", "out.mid"]) == 0
    assert set(files()) == {"tune.bachbyte", "out-1.mid", "out-2.mid", "out-3.mid"}
    assert len(set(files().values())) == 4


@pytest.mark.parametrize("name", ["out.MID", "out.musicxml", "out.mxl"])
def test_convert_picks_the_format_by_the_extension(name):
    assert main(["convert", "tune.bachbyte", name]) == 0
    assert heard(read_file(Path(name)).score)[0] == heard(TUNE)[0]


def test_convert_renders_sound():
    assert main(["convert", "tune.bachbyte", "out.wav"]) == 0
    with wave.open("out.wav") as sound:
        assert 12 <= sound.getnframes() / sound.getframerate() <= 16


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("continue missing.mid --bars 2 -o out.mid", "no such file"),
        ("continue tune.bachbyte --bars 2 -o tune.bachbyte", "is the input"),
        ("convert tune.bachbyte ./tune.bachbyte", "is the input"),
        ("convert tune.bachbyte out.mp3", "should end in"),
        ("convert tune.bachbyte nowhere/out.mid", "folder does not exist"),
        ("harmonize missing.mid -o nowhere/out.mid", "folder does not exist"),
        ("harmonize tune.bachbyte --melody 2 -o out.mid", "one of 1 (Soprano)."),
        ("fill tune.bachbyte --range 1-2000 -o out.mid", "That is 2000 bars"),
        ("continue tune.bachbyte --bars 2 --from 9-10 -o out.mid", "no bar 9"),
        ("fill tune.bachbyte --range 40 -o out.mid", "no bar 40"),
        ("compose --bars 4 --style polka -o out.mid", "no style"),
        ("compose --bars 2 --form AABA -o out.mid", "at least 8 bars"),
        ("compose --bars 2 --takes 2 -o taken.mid", "a folder"),
    ],
)
def test_a_failure_is_one_line_and_writes_nothing(command, cause, capsys):
    Path("taken-2.mid").mkdir()
    before = files()
    assert main(command.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert files() == before


@pytest.mark.parametrize(
    "command",
    [
        "contnue tune.bachbyte",
        "compose -o out.mid",
        "compose --bars 0 -o out.mid",
        "compose --bars 4 --key H -o out.mid",
        "compose --bars 4 --temperature nan -o out.mid",
        "compose --bars 4 --model markov4 -o out.mid",
        "fill tune.bachbyte --range 3-2 -o out.mid",
        "continue tune.bachbyte --bars 4 --voices SX -o out.mid",
    ],
)
def test_wrong_usage_exits_with_two(command):
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    assert stop.value.code == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_window_says_so(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main(["tune.bachbyte"]) == 1
    assert "no display" in capsys.readouterr().err


def test_flats_get_through_a_pipe_with_a_narrow_encoding():
    write_file(piece("Bb3"), Path("low.mid"))
    done = in_a_process("check low.mid --ignore FIFTHS", PYTHONIOENCODING="cp1252")
    assert "goes down to B♭3" in done.stdout.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="its closed pipes fail in another way")
def test_a_reader_that_stops_early_causes_no_traceback():
    write_file(piece("Bb3"), Path("low.mid"))
    reader, writer = os.pipe()
    os.close(reader)
    done = in_a_process("check low.mid", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_continue_imports_nothing_heavy():
    done = in_a_process("continue tune.bachbyte --bars 1 -o out.mid", PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0
    imported = set(re.findall(r"\| +(\w+)", done.stderr.decode()))
    assert "numpy" in imported
    assert not imported & {"PySide6", "music21", "verovio", "torch", "fluidsynth"}
