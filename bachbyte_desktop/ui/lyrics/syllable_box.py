"""A field for one syllable, which moves from note to note as in a notation program."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.score.underlay import set_syllable, sung_notes, syllable_of
from bachbyte_desktop.score.verses import MOST_VERSES, parse_syllable, typed
from bachbyte_desktop.ui.controls import named

Key = Qt.Key
_CLOSING_KEYS = (Key.Key_Return, Key.Key_Enter, Key.Key_Escape)
# How many notes and how many verses each key moves by.
_MOVES: dict[int, tuple[int, int]] = {
    Key.Key_Space: (1, 0),
    Key.Key_Minus: (1, 0),
    Key.Key_Underscore: (1, 0),
    Key.Key_Tab: (1, 0),
    Key.Key_Backtab: (-1, 0),
    Key.Key_Down: (0, 1),
    Key.Key_Up: (0, -1),
}


class Spot(NamedTuple):
    track_index: int
    note_id: int
    tick: int
    verse: int


class SyllableBox(QLineEdit):
    moved = Signal()

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, maxLength=200)
        named(self, "Syllable", "Space, - or _ goes on; Up and Down change verse; Enter ends")
        self.setStyleSheet("padding: 0 2px; border-radius: 3px; font-size: 12px")
        self.spot: Spot | None = None
        self._document = document
        self._stroke = object()
        self._before = ""
        self._is_writing = False
        self.textEdited.connect(self._write)
        document.score_changed.connect(self._close_on_other_edits)
        self.hide()

    def open(self, spot: Spot | None) -> None:
        """Move to a syllable, or with None close."""
        if spot is None and self.spot is None:
            return
        self.spot, self._stroke = spot, object()
        self.moved.emit()
        self.setVisible(spot is not None)
        if spot:
            syllable = syllable_of(self._document.score, spot.note_id, spot.verse)
            self._before = typed(syllable) + "_" * syllable.extended if syllable else ""
            self.setText(self._before)
            self.selectAll()
            self.setFocus()

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and self.spot):
            return super().event(event)
        is_plain_text = self.text()[: self.cursorPosition()].endswith("\\")
        is_ours = event.key() in _CLOSING_KEYS or (event.key() in _MOVES and not is_plain_text)
        if not is_ours or event.type() == QEvent.Type.KeyRelease:
            return super().event(event)
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._obey(self.spot, event)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self.open(None)

    def _close_on_other_edits(self) -> None:
        if not self._is_writing:
            self.open(None)

    def _obey(self, spot: Spot, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Escape and self.text() != self._before:
            self._write(self._before)
        if event.key() in _CLOSING_KEYS:
            self.open(None)
            return
        if event.text() in ("-", "_") and self.text():
            self._write(self.text().rstrip("-_") + event.text())
        notes = sung_notes(self._document.score, spot.track_index)
        by_notes, by_verses = _MOVES[event.key()]
        place = int(notes["start_tick"].searchsorted(spot.tick)) + by_notes
        if not 0 <= place < len(notes):
            self.open(None)
            return
        verse = min(max(spot.verse + by_verses, 1), MOST_VERSES)
        note = notes[place]
        self.open(Spot(spot.track_index, int(note["id"]), int(note["start_tick"]), verse))

    def _write(self, text: str) -> None:
        """Put every key straight into the piece, so that saving never misses one."""
        if not (spot := self.spot):
            return
        syllable = parse_syllable(text, spot.verse)
        self._is_writing = True
        self._document.apply(
            "Edit Syllable",
            lambda score: set_syllable(score, spot.note_id, spot.verse, syllable),
            gesture=self._stroke,
        )
        self._is_writing = False
