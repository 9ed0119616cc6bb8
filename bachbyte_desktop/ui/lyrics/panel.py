"""Where verses are typed or pasted. They flow under the notes with every key."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QPlainTextEdit, QWidget

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.editor.lyric_sheet import LyricSheet
from bachbyte_desktop.editor.wording import track_names
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.underlay import melody_track
from bachbyte_desktop.ui.controls import STRETCH, button, column, holding, label, named, row
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from bachbyte_desktop.ui.workspace import Workspace

_EXAMPLE = (
    "Type or paste the verses, with a blank line between them:\n\n"
    "A-maz-ing_ grace, how sweet the sound"
)
_SIGNS = {
    "Glo-ry": "divides a word",
    "grace_": "holds it for one more note",
    "*": "skips a note",
    "the~ear": "sings both on one note",
}
_SIDE_WIDTH = 270
_MOST_VERSES_REPORTED = 4


class LyricsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = document = workspace.document
        self._sheet: LyricSheet | None = None
        self._has_chosen_track = False
        self._is_typing = False
        self.text = QPlainTextEdit(placeholderText=_EXAMPLE, tabChangesFocus=True)
        self.text.setAccessibleName("Verses")
        self.text.textChanged.connect(self._flow)
        self.tracks = named(QComboBox(), "Voice", "The track that the words go under")
        self.tracks.activated.connect(self._choose_track)
        self.fit = label("", wrap=True)
        self.flow_on = button(
            "Flow On to New Notes", "Place the words that had no notes", self._flow
        )
        signs = QFormLayout(verticalSpacing=2)
        for sign, meaning in _SIGNS.items():
            signs.addRow(label(sign), label(meaning, "quiet"))
        side = holding(column(self.tracks, self.fit, self.flow_on, STRETCH, signs))
        side.setFixedWidth(_SIDE_WIDTH)
        layout = row(self.text, side, spacing=12)
        layout.setContentsMargins(10, 8, 10, 8)
        self.setLayout(layout)
        document.score_changed.connect(self._follow_score)
        document.loaded.connect(self._start_afresh)
        workspace.may_leave.append(self._may_drop_sheet)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_score()

    def _start_afresh(self) -> None:
        self._sheet, self._has_chosen_track = None, False
        self._follow_score()

    def _choose_track(self, index: int) -> None:
        if self._sheet and self._sheet.track_index == index:
            self._has_chosen_track = True
        elif self._may_drop_sheet():
            self._sheet, self._has_chosen_track = LyricSheet(self._document, index), True
            self._follow_score()
        elif self._sheet:
            self.tracks.setCurrentIndex(self._sheet.track_index)

    def _may_drop_sheet(self) -> bool:
        """Text that was refused for its length is not in the piece, so ask before it is lost."""
        sheet, text = self._sheet, self.text.toPlainText()
        if not sheet or sheet.text == text:
            return True
        answer = decide(
            self._workspace.window,
            "The Lyrics tab has more words than a piece can hold.",
            "The latest changes to them will be lost.",
            ["Save Verses as Text…", "Go On Without Them"],
        )
        return self._save_as_text(text) if answer == 0 else answer is not None

    def _save_as_text(self, text: str) -> bool:
        path = self._workspace.find(PieceFiles).choose_destination("Save Verses", "Text", [".txt"])
        if path is None:
            return False
        try:
            write_atomically(path, text.encode(errors="replace"))
        except BachByteError as failure:
            self._workspace.report(failure)
            return False
        return True

    def _flow(self) -> None:
        if self._is_typing or not self._sheet:
            return
        self._is_typing = True
        try:
            self._sheet.type(self.text.toPlainText(), gesture=self._sheet)
            self._report(self._sheet)
        except BachByteError as refusal:
            self.fit.setText(str(refusal))
        finally:
            self._is_typing = False

    def _follow_score(self) -> None:
        if self._is_typing or not self.isVisible():
            return
        score = self._document.score
        self._list_tracks(track_names(score))
        sheet = self._sheet = self._sheet or LyricSheet(self._document, melody_track(score))
        if not self._has_chosen_track:
            sheet.track_index = melody_track(score)
        sheet.follow_score()
        self.tracks.setCurrentIndex(sheet.track_index)
        if sheet.text != self.text.toPlainText():
            self._is_typing = True
            self.text.setPlainText(sheet.text)
            self._is_typing = False
        self._report(sheet)

    def _list_tracks(self, names: list[str]) -> None:
        sheet = self._sheet
        if names != [self.tracks.itemText(index) for index in range(self.tracks.count())]:
            # The same track may now be in another place, or gone.
            name = self.tracks.currentText()
            self._has_chosen_track &= name in names
            self.tracks.clear()
            self.tracks.addItems(names)
            if sheet and self._has_chosen_track:
                sheet.track_index = names.index(name)

    def _report(self, sheet: LyricSheet) -> None:
        lines = sheet.report()
        if len(lines) > _MOST_VERSES_REPORTED:
            lines = [line for line in lines if not line.endswith("fits")] or ["Every verse fits"]
        self.fit.setText("\n".join(lines[:_MOST_VERSES_REPORTED]))
        self.flow_on.setVisible(sheet.has_unplaced_words)
