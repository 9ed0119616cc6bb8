import pytest

from bachbyte_desktop.playback.rack import Rack


@pytest.fixture
def organ():
    """A synthesizer with the built-in font alone."""
    with Rack([]) as rack:
        yield rack


@pytest.fixture
def general_midi():
    with Rack() as rack:
        if not all(map(rack.has, range(128))):
            pytest.skip("no General MIDI SoundFont is installed")
        yield rack
