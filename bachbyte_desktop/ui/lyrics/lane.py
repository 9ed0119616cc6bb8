"""The words under the roll, each syllable at its note. A click edits one."""

from bisect import bisect_left

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.score.lyrics import Lyrics
from bachbyte_desktop.score.notes import Notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.underlay import melody_track, sung_notes
from bachbyte_desktop.ui.lyrics.syllable_box import Spot, SyllableBox
from bachbyte_desktop.ui.piano_roll.lane import Lane
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.squeezed_text import paint_squeezed
from bachbyte_desktop.ui.theme.colours import colours

_ROW_HEIGHT, _PADDING = 16, 2
_MOST_ROWS = 2  # the roll needs the room; the score shows every verse
_LEAST_ROOM = 13  # pixels for a note, on average
_BOX_WIDTH = 96


class LyricsLane(Lane):
    """It shows the active track's words, or else the melody's, and hides while there are none."""

    def __init__(self, roll: PianoRoll) -> None:
        super().__init__(roll.scene, "Words", _ROW_HEIGHT, "Click a syllable to change it")
        self._roll = roll
        self._lyrics: Lyrics = {}
        self._verse_count = 0
        self._sung: tuple[Score, int, int, Notes] | None = None
        self.box = SyllableBox(self, roll.scene.document)
        self.box.moved.connect(self._follow_box)
        self.hide()
        roll.scene.changed.connect(self._fit)

    def edit(self, track_index: int, tick: int, verse: int = 1) -> None:
        """Open the box on the note that has started by a tick."""
        notes = sung_notes(self.scene.document.score, track_index)
        if len(notes) and self.scene.take is None:
            note = notes[max(bisect_left(notes["start_tick"], tick + 1) - 1, 0)]
            self.box.open(Spot(track_index, int(note["id"]), int(note["start_tick"]), verse))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        verses = self._verses()
        row = min(max(int(event.position().y() - _PADDING) // _ROW_HEIGHT, 0), len(verses) - 1)
        self.edit(self._shown()[0], self.scene.view.tick_at(event.position().x()), verses[row])

    def paint(self, painter: QPainter, view: Viewport) -> None:
        notes, verses = self._shown()[1], self._verses()
        first, last = (
            bisect_left(notes["start_tick"], t) for t in (view.start_tick, view.end_tick)
        )
        ticks = notes["start_tick"][first:last]
        if len(ticks) > 8 and view.x_of(ticks[-1]) - view.x_of(ticks[0]) < len(ticks) * _LEAST_ROOM:
            painter.setPen(colours().quiet_text)
            painter.drawText(QPointF(6, _ROW_HEIGHT - 1), "Zoom in to see the words")
            return
        limits = dict.fromkeys(verses, float("inf"))  # where each verse's next syllable starts
        for note_id, tick in reversed(
            notes[max(first - 1, 0) : last][["id", "start_tick"]].tolist()
        ):
            x = view.x_of(tick) + 2
            for syllable in self.scene.score.lyrics.get(note_id, ()):
                if syllable.verse in verses:
                    text = syllable.text + ("-" if syllable.hyphen else "_" * syllable.extended)
                    top = _PADDING + verses.index(syllable.verse) * _ROW_HEIGHT
                    paint_squeezed(painter, x, top, text, limits[syllable.verse] - x)
                    limits[syllable.verse] = x

    def _shown(self) -> tuple[int, Notes]:
        score, spot = self.scene.score, self.box.spot
        wanted = spot.track_index if spot else self.scene.document.active_track
        if not (self._sung and self._sung[0] is score and self._sung[1] == wanted):
            index = wanted if spot else melody_track(score, first_choice=wanted)
            self._sung = score, wanted, index, sung_notes(score, index)
        return self._sung[2:]

    def _verses(self) -> range:
        edited = self.box.spot.verse if self.box.spot else 1
        count = min(max(self._verse_count, edited), _MOST_ROWS)
        return range(max(edited, count) - count + 1, max(edited, count) + 1)

    def _fit(self) -> None:
        if (lyrics := self.scene.score.lyrics) is not self._lyrics:
            self._lyrics = lyrics
            self._verse_count = max((sung[-1].verse for sung in lyrics.values() if sung), default=0)
        spot, verses = self.box.spot, self._verses()
        self.setFixedHeight(len(verses) * _ROW_HEIGHT + 2 * _PADDING + 1)
        if self.isHidden() == bool(lyrics or spot):
            self.setVisible(self.isHidden())
        if spot:
            top = verses.index(spot.verse) * _ROW_HEIGHT + 1
            left = round(min(max(self.scene.view.x_of(spot.tick), -_BOX_WIDTH), self.width()))
            self.box.setGeometry(QRect(left, top, _BOX_WIDTH, _ROW_HEIGHT + 2 * _PADDING))

    def _follow_box(self) -> None:
        self._sung = None
        if spot := self.box.spot:
            self._roll.reveal(spot.tick, spot.tick + 2 * self.scene.score.ticks_per_quarter)
        self._fit()
        self.update()
        if not spot and self.window().focusWidget() in (None, self.box):
            self._roll.setFocus()
