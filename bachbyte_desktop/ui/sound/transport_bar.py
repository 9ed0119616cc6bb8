"""The toolbar's transport: its buttons, the position and the tempo."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.wording import beat_number
from bachbyte_desktop.playback.mixing import with_tempo
from bachbyte_desktop.ui.controls import label, named, row
from bachbyte_desktop.ui.sound.edit_slider import EditSlider
from bachbyte_desktop.ui.sound.player import Player
from bachbyte_desktop.ui.theme.icons import icon
from bachbyte_desktop.ui.workspace import Workspace

_TEMPOS = range(30, 241)
_BUTTONS = ("play.rewind", "play.toggle", "play.loop", "play.metronome")


class TransportBar(QWidget):
    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__()
        self._document = document = workspace.document
        self._player = player
        self._play_action = workspace.action("play.toggle")
        self.position = named(label(""), "Position", "The bar and the beat")
        font = self.position.font()
        font.setBold(True)
        self.position.setFont(font)
        self.position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.position.setFixedWidth(self.position.fontMetrics().horizontalAdvance("0000:00"))
        self.tempo_slider = EditSlider(
            document,
            "Change Tempo",
            _TEMPOS,
            lambda score, tempo: with_tempo(score, document.cursor_tick, tempo),
        )
        tip = "Quarter notes a minute at the cursor. Any other tempos change in proportion"
        named(self.tempo_slider, "Tempo", tip).setFixedWidth(96)
        self.tempo = named(label(""), "Quarter notes a minute")
        self.tempo.setFixedWidth(self.tempo.fontMetrics().horizontalAdvance("♩ = 0000"))
        buttons = row(*map(workspace.button, _BUTTONS), spacing=2)
        self.setLayout(row(buttons, self.position, self.tempo, self.tempo_slider, spacing=4))
        document.changed.connect(self._show_all)
        player.changed.connect(self._show_all)
        player.moved.connect(self._show_position)
        self._show_all()

    def _show_all(self) -> None:
        tempo = round(self._document.score.tempo_at(self._document.cursor_tick).quarters_per_minute)
        self.tempo.setText(f"♩ = {tempo}")
        self.tempo_slider.show_value(tempo)
        self._play_action.setIcon(icon("mdi6.stop" if self._player.is_playing else "mdi6.play"))
        self._show_position()

    def _show_position(self) -> None:
        tick = self._player.position_tick
        tick = self._document.cursor_tick if tick is None else tick
        bar = self._player.score.bars.at(tick)
        self.position.setText(f"{bar.number}:{beat_number(bar, tick)}")
