import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.playback.fonts import BUILT_IN_FONT, chosen_font
from bachbyte_desktop.playback.synth import Synth
from bachbyte_desktop.ui.files.choosers import last_folder
from bachbyte_desktop.ui.sound.engine import Engine
from bachbyte_desktop.ui.sound.instruments import PieceInstrument
from bachbyte_desktop.ui.sound.tracks_panel import TracksPanel
from tests.pieces import piece
from tests.playback.listening import read_wav, stretch, strongest
from tests.ui.dialogs import answering, choose, click, finish_jobs, press


def test_lacking_instruments_are_disabled_with_the_way_to_get_them(workspace):
    chooser = workspace.find(PieceInstrument)
    QTest.keyClick(chooser, Qt.Key.Key_Down)
    assert chooser.currentText() == "Pipe organ"
    assert not chooser.model().item(chooser.findText("Piano")).isEnabled()
    assert "Choose SoundFont" in workspace.banners.texts[0]


def test_a_general_midi_font_offers_its_instruments_to_piece_and_track(workspace, qtbot):
    workspace.document.load(piece("C5", "E4"))
    choose(workspace.window, "Play", "Use the Default SoundFont")
    finish_jobs(qtbot, workspace)
    if not workspace.find(Engine).rack.has(40):
        pytest.skip("no General MIDI SoundFont is installed")
    chooser, panel = workspace.find(PieceInstrument), workspace.find(TracksPanel)
    QTest.keyClick(chooser, Qt.Key.Key_Down)
    click(panel, "Instrument, volume and pan of Alto")
    QTest.keyClicks(panel.rows[1].mix.instrument, "Violin")
    assert [track.program for track in workspace.document.score.tracks] == [0, 40, 0, 0]
    assert (chooser.currentIndex(), chooser.placeholderText()) == (-1, "Mixed")


def test_a_good_font_is_remembered_and_a_bad_one_changes_nothing(workspace, qtbot, tmp_path):
    good, bad = tmp_path / "good.sf2", tmp_path / "bad.sf2"
    good.write_bytes(BUILT_IN_FONT.read_bytes())
    bad.write_text("<html>Not found</html>")
    for path in (good, bad):
        with answering(path):
            choose(workspace.window, "Play", "Choose SoundFont…")
        finish_jobs(qtbot, workspace)
        assert chosen_font() == workspace.find(Engine).rack.font == good
    assert "bad.sf2 is damaged" in workspace.banners.texts[0]


def test_without_a_device_the_playhead_moves_and_a_banner_helps(workspace, player, qtbot):
    def refuse(_):
        raise BachByteError("No audio output was found.")

    workspace.document.load(piece("C5:8"))
    with pytest.MonkeyPatch.context() as unplugged:
        unplugged.setattr(Synth, "open_device", refuse)
        choose(workspace.window, "Play", "Reconnect Speakers and MIDI Keyboard")
        press(workspace.window, "Space")
        qtbot.waitUntil(lambda: (player.position_tick or 0) > 30)
    assert workspace.banners.texts == ["No audio output was found."]
    click(workspace.banners, "Try Again")
    finish_jobs(qtbot, workspace)
    engine = workspace.find(Engine)
    assert (workspace.banners.texts, engine.output) == ([], engine.rack.synth)


def test_sound_files_are_exported_and_replaced_only_with_consent(workspace, qtbot, tmp_path):
    workspace.document.load(piece("D5", "F4"))
    with answering(tmp_path / "all"):
        choose(workspace.window, "File", "Export WAV…")
    alto = tmp_path / "Hymn - 2 Alto.wav"
    alto.write_text("older")
    for answer in ("Cancel", "Replace"):
        assert alto.read_text() == "older"
        with answering(tmp_path / "Hymn", answer):
            choose(workspace.window, "File", "Export Rehearsal Files…")
        finish_jobs(qtbot, workspace)
    assert len(list(tmp_path.glob("*.wav"))) == 3
    assert strongest(stretch(read_wav(alto), 0.1, 0.6), range(60, 76)) == 65


def test_choosing_a_font_does_not_lead_save_to_its_folder(workspace, qtbot):
    before = last_folder(workspace)
    with answering(BUILT_IN_FONT):
        choose(workspace.window, "Play", "Choose SoundFont…")
    finish_jobs(qtbot, workspace)
    assert last_folder(workspace) == before != BUILT_IN_FONT.parent
