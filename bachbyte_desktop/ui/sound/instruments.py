"""Choosers of instruments: from the catalogue for the piece, and from the font for a track."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.playback.fonts import HOW_TO_GET_INSTRUMENTS, catalogue
from bachbyte_desktop.playback.messages import DRUM_BANK
from bachbyte_desktop.playback.mixing import instrument_of, is_drums, with_instrument
from bachbyte_desktop.playback.rack import Program
from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.ui.controls import PassesWheelOn, named, plain_tooltip
from bachbyte_desktop.ui.sound.engine import Engine

_UNDO_LABEL = "Change Instrument"


def instrument_names(engine: Engine) -> dict[Program, str]:
    """Name what can be played, preferring the catalogue's names to the font's."""
    rack = engine.rack
    ours = {
        (0, program): name
        for name, program in catalogue().items()
        if rack is None or rack.has(program)
    }
    return ours | {
        key: name for key, name in (rack.names if rack else {}).items() if key not in ours
    }


class _Chooser(PassesWheelOn, QComboBox):
    def __init__(self) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=10)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 20)
        super().showPopup()

    def show_choice(self, index: int, otherwise: str) -> None:
        self.setPlaceholderText(otherwise)
        self.setCurrentIndex(index)


class PieceInstrument(_Chooser):
    def __init__(self, document: Document, engine: Engine) -> None:
        super().__init__()
        named(self, "Instrument", "Play the whole piece on one instrument")
        self._document, self._engine = document, engine
        self._programs = list(catalogue().values())
        self._shown: set[Program] | None = None
        self._items = QStandardItemModel(self)
        self.setModel(self._items)
        self.activated.connect(self._choose)
        document.score_changed.connect(self._show_piece)
        engine.changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        self._items.clear()
        playable = instrument_names(self._engine)
        for name, program in catalogue().items():
            item = QStandardItem(name)
            if (0, program) not in playable:
                item.setEnabled(False)
                item.setToolTip(plain_tooltip(HOW_TO_GET_INSTRUMENTS))
            self._items.appendRow(item)
        if any((0, program) not in playable for program in self._programs):
            self.addItem("Get more instruments…")
        self._shown = None
        self._show_piece()

    def _choose(self, index: int) -> None:
        if index < len(self._programs):
            program = self._programs[index]
            self._document.apply(_UNDO_LABEL, lambda score: with_instrument(score, program))
        else:
            self._engine.offer_fonts(HOW_TO_GET_INSTRUMENTS)
        self._shown = None
        self._show_piece()

    def _show_piece(self) -> None:
        tracks = [track for track in self._document.score.tracks if not is_drums(track)]
        used = {instrument_of(track) for track in [t for t in tracks if len(t.notes)] or tracks}
        if used != self._shown:
            self._shown = used
            only = next(iter(used)) if len(used) == 1 else (-1, -1)
            listed = [(0, program) for program in self._programs]
            name = instrument_names(self._engine).get(only, "As in the file")
            self.show_choice(
                listed.index(only) if only in listed else -1, "Mixed" if len(used) > 1 else name
            )


class TrackInstrument(_Chooser):
    def __init__(self, document: Document, engine: Engine, track_index: int) -> None:
        super().__init__()
        named(self, "Track's instrument", "Any instrument in the SoundFont")
        self._document, self._engine, self._track_index = document, engine, track_index
        self._names: dict[Program, str] = {}
        self.activated.connect(self._choose)

    def show_track(self, track: Track) -> None:
        names = {
            key: name
            for key, name in instrument_names(self._engine).items()
            if (key[0] == DRUM_BANK) == is_drums(track) and key[0] <= DRUM_BANK and key[1] < 128
        }
        if names != self._names:
            self._names = names
            self.clear()
            self.addItems(list(names.values()))
        current = instrument_of(track)
        index = list(names).index(current) if current in names else -1
        self.show_choice(index, f"Program {track.program + 1}")

    def _choose(self, index: int) -> None:
        bank, program = list(self._names)[index]
        # Drums are known by their channel, and MIDI has no bank 128.
        changes = {"program": program, "bank": bank % DRUM_BANK}
        self._document.apply(
            _UNDO_LABEL, lambda score: change_track(score, self._track_index, **changes)
        )
