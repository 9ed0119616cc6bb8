"""The Tracks panel: a row for each track, above the buttons that add, order and delete them."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QScrollArea, QWidget

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.playback.mixing import heard_tracks
from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.ui.controls import STRETCH, column, holding, label, row
from bachbyte_desktop.ui.editing.form import ask
from bachbyte_desktop.ui.sound.engine import Engine
from bachbyte_desktop.ui.sound.track_row import TrackRow
from bachbyte_desktop.ui.workspace import Workspace

_COMMANDS = ("track.add", "track.rename", "track.up", "track.down", "track.delete")


class TracksPanel(QWidget):
    def __init__(self, workspace: Workspace, engine: Engine) -> None:
        super().__init__()
        self._workspace, self._engine = workspace, engine
        self.rows: list[TrackRow] = []
        self._column = column(STRETCH, spacing=1)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(holding(self._column, "contents"))
        heading = row(label("Tracks", "heading"))
        heading.setContentsMargins(10, 8, 10, 2)
        workspace.add_commands(
            [
                Command(
                    "track.rename",
                    "Rename Track…",
                    self._ask_name,
                    keys=("F2",),
                    icon="mdi6.form-textbox",
                    menu="Piece/Tracks",
                    group=30,
                )
            ]
        )
        *buttons, delete = map(workspace.button, _COMMANDS)
        footer = row(*buttons, STRETCH, delete, spacing=2)
        footer.setContentsMargins(6, 0, 6, 4)
        self.setLayout(column(heading, self._scroll, footer, spacing=4))
        self.setMinimumWidth(200)
        workspace.document.score_changed.connect(self._show_tracks)
        workspace.document.active_track_changed.connect(self._reveal_active)
        engine.changed.connect(self._show_tracks)
        self._show_tracks()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(self._workspace.action("select.track"))
        menu.addSeparator()
        menu.addActions([self._workspace.action(command_id) for command_id in _COMMANDS])
        menu.popup(event.globalPos())

    def _ask_name(self) -> None:
        document = self._workspace.document
        index = document.active_track
        field = QLineEdit(document.score.tracks[index].name)
        field.selectAll()
        if ask(self, "Rename Track", {"Name": field}, verb="Rename") and field.text().strip():
            name = field.text().strip()
            document.apply("Rename Track", lambda score: change_track(score, index, name=name))

    def _show_tracks(self) -> None:
        document = self._workspace.document
        tracks = document.score.tracks
        for index in range(len(self.rows), len(tracks)):
            self.rows.append(TrackRow(self._workspace, self._engine, index))
            self._column.insertWidget(index, self.rows[index])
            self.rows[index].show()
        while len(self.rows) > len(tracks):
            self.rows[-1].hide()
            self.rows.pop().deleteLater()
        for index, is_heard in enumerate(heard_tracks(document.score)):
            self.rows[index].show_track(tracks[index], index == document.active_track, is_heard)

    def _reveal_active(self) -> None:
        self._show_tracks()
        # A new row has its place only once the layout has run.
        QTimer.singleShot(0, self, self._scroll_to_active)

    def _scroll_to_active(self) -> None:
        self._scroll.ensureWidgetVisible(self.rows[self._workspace.document.active_track], 0, 0)
