import pytest

from bachbyte_desktop.ui.window import MainWindow


@pytest.fixture
def open_window(qtbot):
    """Return a function that opens the whole window. Each is closed without questions."""
    windows = []

    def open_window():
        window = MainWindow()
        windows.append(window)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        qtbot.waitUntil(lambda: window.has_started)
        return window

    yield open_window
    for window in windows:
        window.workspace.may_close.clear()
        window.close()
        window.deleteLater()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def workspace(window):
    return window.workspace
