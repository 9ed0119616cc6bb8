import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QSlider,
)

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.ui.theme.colours import DARK, LIGHT, colours
from bachbyte_desktop.ui.unexpected import FaultLog
from tests.pieces import piece
from tests.ui.dialogs import choose, press


def test_every_control_has_a_tooltip_and_an_accessible_name(window):
    kinds = (QAbstractButton, QAbstractSpinBox, QComboBox, QSlider, QLineEdit)
    controls = [
        control
        for kind in kinds
        for control in window.centralWidget().findChildren(kind)
        if not isinstance(control.parent(), (QAbstractSpinBox, QComboBox))
    ]
    assert controls
    assert [each for each in controls if not (each.toolTip() and each.accessibleName())] == []


def test_the_window_fits_a_small_screen(window):
    assert window.minimumSizeHint().width() <= 1280
    assert window.minimumSizeHint().height() <= 640  # leaving room for a title bar and a task bar


def test_every_declared_key_is_one_that_qt_knows(workspace):
    keys = [key for command in workspace.actions.commands() for key in command.keys]
    assert [key for key in keys if not QKeySequence(key).toString()] == []


def test_a_shared_key_goes_to_the_last_command_that_is_enabled(window, workspace):
    ran = []
    workspace.add_commands(
        [
            Command("first", "First", lambda: ran.append(1), keys=("F12",)),
            Command("last", "Last", lambda: ran.append(2), keys=("F12",), enabled=lambda: not ran),
        ]
    )
    workspace.refresh()
    press(window, "F12")
    press(window, "F12")
    assert ran == [2, 1]


def test_a_refusal_goes_to_a_banner_as_plain_text_until_the_next_edit(workspace):
    def refuse():
        raise BachByteError("<b>No</b>")

    workspace.add_commands([Command("refuse", "Refuse", refuse)])
    workspace.run("refuse")
    (shown,) = (each for each in workspace.banners.findChildren(QLabel) if "No<" in each.text())
    assert shown.textFormat() == Qt.TextFormat.PlainText
    workspace.document.apply("Write", lambda _: piece("C4"))
    assert "<b>No</b>" not in workspace.banners.texts


def test_the_palette_runs_the_best_match(qtbot, window):
    press(window, "Ctrl+K")
    palette = QApplication.activeModalWidget()
    qtbot.keyClicks(palette.search, "theme")
    assert [each.title for each in palette.shown[:2]] == ["Dark Theme", "Light Theme"]
    qtbot.keyClick(palette.search, Qt.Key.Key_Down)
    qtbot.keyClick(palette.search, Qt.Key.Key_Return)
    assert colours() is LIGHT
    choose(window, "View", "Theme", "Dark Theme")
    assert colours() is DARK


def test_the_shortcut_sheet_lists_every_command_with_a_key(window, workspace):
    press(window, "?")
    sheet = QApplication.activeModalWidget()
    assert {each.command.id for each in sheet.shown if each.command} == {
        each.id for each in workspace.actions.commands() if each.keys
    }
    sheet.reject()


def test_the_layout_is_remembered_and_tabs_are_built_when_first_shown(window, open_window):
    built = []
    window.workspace.add_bottom_tab("Notes", lambda: built.append(1) or QLabel())
    assert not built
    for _ in range(3):
        window.workspace.run("view.notes")
    assert built == [1]
    window.workspace.panels.setSizes([850, 429])
    press(window, "F6")
    window.close()
    later = open_window().workspace
    assert later.panels.left.isHidden()
    assert later.panels.right.width() == window.workspace.panels.right.width() > 400


@pytest.mark.parametrize("stored", ["", "[]", '{"settings": {"layout.window": 3, "theme": "x"}}'])
def test_damaged_settings_do_not_stop_the_window(open_window, user_folder, stored):
    (user_folder / "settings.json").write_text(stored)
    assert open_window().isVisible()


def test_damaged_settings_are_reported_and_set_aside(open_window, user_folder):
    typed = '{"settings": {\n"theme": "light" "roll.snap": "1/4"}}'
    (user_folder / "settings.json").write_text(typed)
    window = open_window()
    assert "settings.json is damaged at line 2" in window.workspace.banners.texts[0]
    window.close()
    assert (user_folder / "settings.damaged.json").read_text() == typed
    assert not open_window().workspace.banners.texts


@pytest.mark.qt_no_exception_capture
def test_a_fault_on_any_thread_is_logged_and_shown(qtbot, window, workspace, user_folder):
    FaultLog(workspace)
    workspace.document.load(piece("C4 D4"), modified=True)
    workspace.add_commands([Command("fault", "Fault", lambda: 1 / 0, keys=("F12",))])
    workspace.refresh()
    press(window, "F12")
    qtbot.waitUntil(lambda: "ZeroDivisionError" in "".join(workspace.banners.texts))
    threading.Thread(target=lambda: {}["missing"]).start()
    qtbot.waitUntil(lambda: "KeyError" in "".join(workspace.banners.texts))
    log = (user_folder / "bachbyte.log").read_text()
    assert "ZeroDivisionError" in log
    assert "KeyError" in log
    assert workspace.document.score == piece("C4 D4")
    workspace.may_close.clear()
    window.close()


def test_the_theme_can_be_given_back_to_the_system(window, workspace):
    of_the_system = colours()
    choose(window, "View", "Theme", "Light Theme" if of_the_system is DARK else "Dark Theme")
    assert colours() is not of_the_system
    choose(window, "View", "Theme", "System Theme")
    assert colours() is of_the_system


def test_the_generate_panel_goes_and_comes_by_its_key(window, workspace):
    for is_shown in (False, True):
        press(window, "F7")
        assert workspace.panels.right.isVisible() == is_shown
