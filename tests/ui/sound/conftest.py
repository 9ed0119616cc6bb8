import pytest

from bachbyte_desktop.playback.fonts import BUILT_IN_FONT, choose_font
from bachbyte_desktop.playback.synth import FRAMES_PER_SECOND, Synth
from bachbyte_desktop.ui.sound.engine import Engine
from bachbyte_desktop.ui.sound.player import Player
from tests.ui.dialogs import finish_jobs


@pytest.fixture
def workspace(open_window, qtbot, monkeypatch):
    """A window whose synthesizer has the built-in font, and runs only while a test listens."""
    choose_font(BUILT_IN_FONT)
    monkeypatch.delenv("BACHBYTE_AUDIO")
    monkeypatch.setattr(Synth, "open_device", lambda _: None)
    workspace = open_window().workspace
    finish_jobs(qtbot, workspace)
    return workspace


@pytest.fixture
def window(workspace):
    return workspace.window


@pytest.fixture
def player(workspace):
    return workspace.find(Player)


@pytest.fixture
def listen(workspace, qtbot):
    """Return a function that lets the window catch up, then hears up to a second of its sound."""

    def listen(seconds):
        finish_jobs(qtbot, workspace)
        qtbot.wait(50)
        frames = workspace.find(Engine).rack.synth.render(round(seconds * FRAMES_PER_SECOND))
        qtbot.wait(40)
        return frames

    return listen
