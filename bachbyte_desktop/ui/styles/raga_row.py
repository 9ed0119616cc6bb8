"""What a style in sargam adds to the window: a movable Sa, swara names, a drone and a sitar."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.marks import set_key
from bachbyte_desktop.score.track import SITAR
from bachbyte_desktop.theory.sargam import middle_sa, swara_name
from bachbyte_desktop.theory.spelling import note_name
from bachbyte_desktop.ui.controls import label, named, row, segment
from bachbyte_desktop.ui.generate.fields import OptionList
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.sound.player import Player
from bachbyte_desktop.ui.styles.chosen import ChosenStyle
from bachbyte_desktop.ui.workspace import Workspace

_DRONE_SETTING = "styles.drone"
_DRONE_SEMITONES = (-12, -5)  # Sa and Pa, under the middle Sa


class RagaRow(QWidget):
    def __init__(self, workspace: Workspace, chosen: ChosenStyle) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = workspace.document
        self._chosen = chosen
        names = {tonic: note_name(tonic, Key(), with_octave=False) for tonic in range(12)}
        self.sa = named(OptionList(names), "Sa", "The piece's Sa. Its notes stay where they are")
        self.sa.activated.connect(self._move_sa)
        self.drone = segment("Drone", "Drone", "Hold Sa and Pa under the music", self._switch_drone)
        self.drone.setChecked(workspace.settings.get(_DRONE_SETTING, False))
        self.sitar = segment(
            "Sitar", "Sitar", "Play the active track on the sitar", self._use_sitar
        )
        self.title = label("Sa", "quiet")
        self.sa.setMinimumContentsLength(2)
        self.setLayout(row(self.sa, self.drone, self.sitar, spacing=2))
        chosen.changed.connect(self._follow_style)
        self._document.changed.connect(self._show_instrument)
        self.hide()
        self.title.hide()

    def _follow_style(self) -> None:
        sa, roll = self._chosen.sa, self._workspace.find(PianoRoll)
        self.setVisible(sa is not None)
        self.title.setVisible(sa is not None)
        if sa:
            with QSignalBlocker(self.sa):
                self.sa.show_value(sa.tonic)
            roll.set_pitch_names(lambda pitch, _: swara_name(pitch, middle_sa(sa.tonic)))
        else:
            roll.set_pitch_names(None)
        self._sound_drone()
        self._show_instrument()

    def _move_sa(self, tonic: int) -> None:
        document, sa = self._document, self._chosen.sa
        assert sa
        change = document.score.key_change_at(document.cursor_tick)
        tick, key = change.tick if change else 0, Key.on(tonic, sa.mode)
        self._workspace.find(GenerateForm).choose("key", None)
        document.apply("Move Sa", lambda score: set_key(score, tick, key))
        self._chosen.look_again()
        self._workspace.panels.centre.setFocus()

    def _switch_drone(self) -> None:
        self._workspace.settings.set(_DRONE_SETTING, self.drone.isChecked())
        self._sound_drone()

    def _sound_drone(self) -> None:
        sa = self._chosen.sa if self.drone.isChecked() else None
        pitches = [middle_sa(sa.tonic) + each for each in _DRONE_SEMITONES] if sa else []
        self._workspace.find(Player).set_drone(pitches)

    def _use_sitar(self) -> None:
        index = self._document.active_track
        self._document.apply("Sitar", lambda s: change_track(s, index, program=SITAR, bank=0))
        self._show_instrument()

    def _show_instrument(self) -> None:
        document = self._document
        self.sitar.setChecked(document.score.tracks[document.active_track].program == SITAR)
