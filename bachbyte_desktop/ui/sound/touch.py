"""Sounds the notes that the user touches, and takes keys from a MIDI keyboard."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.playback.audition import Audition
from bachbyte_desktop.playback.keyboard import MidiKeyboard
from bachbyte_desktop.playback.mixing import instrument_of
from bachbyte_desktop.playback.voicing import Voicing
from bachbyte_desktop.score.notes import Notes
from bachbyte_desktop.ui.sound.engine import Engine
from bachbyte_desktop.ui.workspace import Workspace


class Touch(QObject):
    key_moved = Signal(int, int)  # a pitch and a velocity, from FluidSynth's thread

    def __init__(self, workspace: Workspace, engine: Engine) -> None:
        super().__init__(workspace.window)
        self._document = workspace.document
        self._step_entry = workspace.find(StepEntry)
        self._engine = engine
        self._audition = Audition(engine.output)
        self._keyboard: MidiKeyboard | None = None
        self._touched: list[tuple[Voicing, int, int]] = []
        self._chord_timer = QTimer(self, singleShot=True, interval=0)
        self._chord_timer.timeout.connect(self._sound_chord)
        self.key_moved.connect(self._take_key, Qt.ConnectionType.QueuedConnection)
        workspace.find(Workbench).touched.connect(self._gather)
        engine.changed.connect(self._take_new_output)

    def _gather(self, track_index: int, notes: Notes) -> None:
        # A chord across several voices is reported one track at a time.
        voicing = self._voicing(track_index)
        for pitch, velocity in notes[["pitch", "velocity"]].tolist():
            self._touched.append((voicing, pitch, velocity))
        self._chord_timer.start()

    def _sound_chord(self) -> None:
        self._audition.touch(self._touched)
        self._touched = []

    def _take_key(self, pitch: int, velocity: int) -> None:
        self._audition.press(self._voicing(self._document.active_track), pitch, velocity)
        if velocity:
            self._step_entry.midi_note_on(pitch, velocity)
        else:
            self._step_entry.midi_note_off(pitch)

    def _voicing(self, track_index: int) -> Voicing:
        return self._engine.voicing_of(*instrument_of(self._document.score.tracks[track_index]))

    def _take_new_output(self) -> None:
        self._audition, self._touched = Audition(self._engine.output), []
        if self._keyboard:
            self._keyboard.close()
        self._keyboard = MidiKeyboard(self.key_moved.emit) if self._engine.rack else None
