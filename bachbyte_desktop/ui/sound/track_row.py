"""One track in the Tracks panel: its name and switches, and its mix behind a disclosure."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFormLayout, QToolButton, QWidget

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.wording import track_name
from bachbyte_desktop.playback.mixing import instrument_of, is_drums
from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.ui.controls import STRETCH, column, icon_button, label, named, row
from bachbyte_desktop.ui.sound.edit_slider import EditSlider
from bachbyte_desktop.ui.sound.engine import Engine
from bachbyte_desktop.ui.sound.instruments import TrackInstrument
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.theme.icons import icon
from bachbyte_desktop.ui.workspace import Workspace

# For each of a track's switches: what turns it on, what turns it off, and its icons off and on.
SWITCHES = {
    "muted": ("Mute", "Unmute", "mdi6.volume-high", "mdi6.volume-off"),
    "solo": ("Solo", "Unsolo", "mdi6.headphones", "mdi6.headphones"),
    "locked": ("Lock", "Unlock", "mdi6.lock-open-variant-outline", "mdi6.lock"),
}
_HEIGHT = 32
_NAME_LEFT = 20


def flip(document: Document, track_index: int, switch: str) -> None:
    was_on = getattr(document.score.tracks[track_index], switch)
    document.apply(
        f"{SWITCHES[switch][was_on]} Track",
        lambda score: change_track(score, track_index, **{switch: not was_on}),
    )


class TrackMix(QWidget):
    def __init__(self, document: Document, engine: Engine, index: int) -> None:
        super().__init__()

        def slider(field: str) -> EditSlider:
            return EditSlider(
                document,
                f"Change {field.title()}",
                range(128),
                lambda score, value: change_track(score, index, **{field: value}),
            )

        self.instrument = TrackInstrument(document, engine, index)
        self.volume = named(slider("volume"), "Volume")
        self.pan = named(slider("pan"), "Pan", "From left to right")
        form = QFormLayout(self)
        form.setContentsMargins(_NAME_LEFT, 0, 10, 8)
        form.addRow(self.instrument)
        form.addRow(label("Volume", "quiet"), self.volume)
        form.addRow(label("Pan", "quiet"), self.pan)

    def show_track(self, track: Track) -> None:
        self.instrument.show_track(track)
        self.volume.show_value(track.volume)
        self.pan.show_value(track.pan)


class TrackRow(QWidget):
    def __init__(self, workspace: Workspace, engine: Engine, index: int) -> None:
        super().__init__()
        self._workspace, self._engine, self._index = workspace, engine, index
        self._name = ""
        self._is_active = self._is_heard = False
        self._shown: object = None
        self.mix: TrackMix | None = None
        self.switches = {
            switch: _small(icon_button(off, name, partial(flip, workspace.document, index, switch)))
            for switch, (name, _, off, _) in SWITCHES.items()
        }
        self.disclosure = _small(icon_button("mdi6.chevron-down", "", self._disclose))
        for button in self.switches.values():
            button.setCheckable(True)
        header = row(STRETCH, *self.switches.values(), self.disclosure, spacing=0)
        header.setContentsMargins(0, 4, 6, 4)
        self._column = column(header, spacing=0)
        self.setLayout(self._column)

    def show_track(self, track: Track, is_active: bool, is_heard: bool) -> None:
        states = [getattr(track, switch) for switch in SWITCHES]
        mix = self.mix and (instrument_of(track), track.volume, track.pan, self._engine.rack)
        shown = (track.name, is_drums(track), states, is_active, is_heard, mix)
        if shown == self._shown:
            return
        self._shown, self._is_active, self._is_heard = shown, is_active, is_heard
        self._name = track_name(track.name, self._index)
        if is_drums(track) and "drum" not in self._name.casefold():
            self._name += " (drums)"
        named(self, self._name)
        named(self.disclosure, f"Instrument, volume and pan of {self._name}")
        arrow = "mdi6.chevron-up" if self.mix else "mdi6.chevron-down"
        self.disclosure.setIcon(icon(arrow, "quiet_text"))
        for (switch, button), is_on in zip(self.switches.items(), states, strict=True):
            verb, _, off, on = SWITCHES[switch]
            named(button, f"{verb} {self._name}").setChecked(is_on)
            button.setIcon(icon(on, "accent") if is_on else icon(off, "quiet_text"))
        if self.mix:
            self.mix.show_track(track)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_active:
                painter.setPen(colours().voice(self._index))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(3.5, 0.5, -2.5, -0.5), 6, 6)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours().voice(self._index))
            painter.drawRoundedRect(QRectF(9, 8, 5, _HEIGHT - 16), 2, 2)
            painter.setPen(colours().text if self._is_heard else colours().disabled_text)
            room = self.switches["muted"].x() - _NAME_LEFT
            name = self.fontMetrics().elidedText(self._name, Qt.TextElideMode.ElideRight, room)
            painter.drawText(_NAME_LEFT, 0, room, _HEIGHT, Qt.AlignmentFlag.AlignVCenter, name)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._workspace.document.activate_track(self._index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() < _HEIGHT:
            self._workspace.document.activate_track(self._index)
            self._workspace.run("track.rename")

    def _disclose(self) -> None:
        document = self._workspace.document
        if self.mix:
            self.mix.hide()
            self.mix.deleteLater()
            self.mix = None
        else:
            self.mix = TrackMix(document, self._engine, self._index)
            self._column.addWidget(self.mix)
        self.show_track(document.score.tracks[self._index], self._is_active, self._is_heard)


def _small(button: QToolButton) -> QToolButton:
    button.setIconSize(QSize(16, 16))
    button.setFixedSize(24, _HEIGHT - 8)
    return button
