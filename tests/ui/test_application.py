"""Files that the system hands to the window."""

import pytest
from PySide6.QtGui import QFileOpenEvent

from bachbyte_desktop.locations import RESOURCES
from bachbyte_desktop.ui.application import HandedFiles
from bachbyte_desktop.ui.window import MainWindow


@pytest.mark.parametrize("has_started", [False, True])
def test_a_file_from_the_finder_opens_however_early_it_comes(qtbot, qapp, has_started):
    window = MainWindow()
    qtbot.addWidget(window)
    qapp.installEventFilter(HandedFiles(window))
    if has_started:
        window.show()
        qtbot.waitUntil(lambda: window.has_started)
    qapp.sendEvent(qapp, QFileOpenEvent(str(RESOURCES / "examples" / "hymn.bachbyte")))
    window.show()
    qtbot.waitUntil(lambda: window.workspace.document.score.note_count > 0)
    assert window.windowTitle().startswith("hymn")
