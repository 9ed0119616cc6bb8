"""The score as one long line of music that follows edits, the selection and the playhead."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, Qt, QTimer
from PySide6.QtGui import (
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.engraving.sections import Sections
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.score_view.painting import paint_bar_numbers, paint_halos, paint_picture
from bachbyte_desktop.ui.score_view.picture import Picture
from bachbyte_desktop.ui.score_view.pictures import Pictures
from bachbyte_desktop.ui.score_view.strip import Strip
from bachbyte_desktop.ui.theme.colours import colours, faint

_TOP = 12  # for the bar numbers
_SCROLL_BAR_HEIGHT = 12
_LOOK_AHEAD = 600  # pixels beyond the view that are engraved in advance
_EDGE = 40
_CATCH_UP_MS = 50  # the roll’s own frame and the checks come first


class ScoreView(QAbstractScrollArea):
    def __init__(self, roll: PianoRoll, pictures: Pictures) -> None:
        super().__init__()
        self.pictures = pictures
        self.strip = Strip(pictures)
        self._roll, self._scene = roll, roll.scene
        self._document = document = roll.scene.document
        self._sought_tick: int | None = None  # kept in view until its section has been drawn
        self._playhead_x: int | None = None
        self._is_clicking = False
        self._catch_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._catch_up.timeout.connect(self._follow_scene)
        self.setAccessibleName("Score")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.horizontalScrollBar().setSingleStep(24)
        self.verticalScrollBar().setSingleStep(12)
        self.horizontalScrollBar().actionTriggered.connect(lambda: self._seek(None))
        self._scene.changed.connect(self._notice_change)
        self._scene.playhead_moved.connect(lambda _: self._follow_playhead())
        document.selection_changed.connect(self._follow_selection)
        document.cursor_moved.connect(lambda: self._seek(document.cursor_tick, redraw=True))
        document.loaded.connect(self._start_afresh)
        pictures.arrived.connect(self._lay_out)

    def restyle(self, **changes: object) -> None:
        """Change the layout or the zoom, staying at the same place in the music."""
        self._sought_tick = self.strip.tick_near(self._left + self.width() / 2)
        self.pictures.change(**changes)
        self._lay_out()

    @property
    def is_up_to_date(self) -> bool:
        """Whether the pictures that have been asked for are of what the roll shows."""
        subject = self.pictures.subject
        is_same = subject.sections.score is self._scene.score and subject.take is self._scene.take
        return is_same and subject.pixel_ratio == self.devicePixelRatioF()

    @property
    def _left(self) -> int:
        return self.horizontalScrollBar().value()

    def top_of(self, picture: Picture) -> int:
        spare = max(self.viewport().height() - _TOP - picture.height, 0)
        return _TOP + spare // 2 - self.verticalScrollBar().value()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_scene()
        self._follow_selection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._catch_up.start()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._order_pictures()
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        is_tall = self.verticalScrollBar().maximum() > 0
        if is_tall and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().wheelEvent(event)
        else:
            event.setModifiers(Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(self.horizontalScrollBar(), event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, workbench = self._left + event.position().x(), self._scene.workbench
        picture = self.pictures.get(self.strip.index_at(x))
        if event.button() != Qt.MouseButton.LeftButton or not picture:
            return
        self._roll.setFocus()  # so that the arrow keys edit what was clicked
        ids = self.strip.notes_at(x, event.position().y() - self.top_of(picture))
        self._is_clicking = True
        if ids and self._scene.take is None:
            workbench.select(self._clicked(ids, event.modifiers()))
            workbench.show_selection()
            workbench.sound_selection()
        elif (tick := self.strip.tick_near(x)) is not None:
            tick = (
                tick * self._document.score.ticks_per_quarter // self._scene.score.ticks_per_quarter
            )
            workbench.select(Selection())
            workbench.seek(tick)
            self._roll.reveal(tick, tick)
        self._is_clicking = False

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area = colours(), self.viewport().rect()
        self._notice_change()  # it may have moved to another screen
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, theme.row_in_scale)
            drawn = list(self.strip.drawn_between(self._left, self._left + area.width()))
            if not (drawn and self._scene.score.note_count):
                waiting = self.pictures.problem or "Engraving…"
                painter.setPen(theme.quiet_text)
                text = waiting if self._scene.score.note_count else "Your notes will appear here."
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
                return
            for index, picture in drawn:
                self._paint_section(painter, index, picture)
            if self._scene.take is None:
                x = round(self.strip.x_of(self._document.cursor_tick)) - self._left
                painter.fillRect(x, 0, 1, area.height(), faint(theme.accent, 0.45))
            if (tick := self._scene.playhead_tick) is not None:
                x = round(self.strip.x_of(tick)) - self._left
                painter.fillRect(x - 1, 0, 2, area.height(), faint(theme.playhead, 0.8))

    def _paint_section(self, painter: QPainter, index: int, picture: Picture) -> None:
        origin = QPointF(self.strip.left_of(index) - self._left, self.top_of(picture))
        if self._scene.take is None:
            paint_halos(painter, origin, picture, self._document.selection.ids)
        paint_picture(painter, origin, picture)
        sections = self.pictures.subject.sections
        first_bar = sections.score.bars.at(sections.ticks_of(index)[0]).number
        paint_bar_numbers(painter, QPointF(origin.x(), _TOP), picture, first_bar)

    def _clicked(self, ids: list[int], modifiers: Qt.KeyboardModifier) -> Selection:
        selected = self._document.selection.ids
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            return Selection.of(np.setxor1d(selected, ids))
        if modifiers & Qt.KeyboardModifier.ShiftModifier:
            return Selection.of(np.union1d(selected, ids))
        # A head that two voices share gives each in turn.
        turn = ids.index(selected[0]) + 1 if len(selected) == 1 and selected[0] in ids else 0
        return Selection.of([ids[turn % len(ids)]])

    def _notice_change(self) -> None:
        if not (self.is_up_to_date or self._catch_up.isActive()):
            self._catch_up.start()

    def _follow_scene(self) -> None:
        if not self.isVisible():
            return
        scene, had_take = self._scene, self.pictures.subject.take is not None
        self.pictures.change(
            sections=Sections(scene.score),
            take=scene.take,
            height=self.height() - _TOP - _SCROLL_BAR_HEIGHT,
            pixel_ratio=self.devicePixelRatioF(),
        )
        if scene.take and not had_take and (span := scene.take.span(scene.score)):
            self._sought_tick = span[0]
        self._lay_out()

    def _start_afresh(self) -> None:
        self.pictures.forget()
        self._sought_tick = 0
        self._catch_up.start()

    def _follow_selection(self) -> None:
        if self.isVisible():
            span = self._document.selection.span(self._document.score)
            self._seek(span[0] if span else None, redraw=True)

    def _follow_playhead(self) -> None:
        if not self.isVisible():
            return
        tick, old_x = self._scene.playhead_tick, self._playhead_x
        if tick is not None and self._roll.follows_playhead:
            self._seek(tick)
        self._playhead_x = None if tick is None else round(self.strip.x_of(tick))
        for x in {old_x, self._playhead_x} - {None}:
            self.viewport().update(QRect((x or 0) - self._left - 2, 0, 4, self.height()))

    def _seek(self, tick: int | None, redraw: bool = False) -> None:
        self._sought_tick = None if self._is_clicking else tick
        if self.isVisible():
            self._show_sought()
            if redraw:
                self.viewport().update()

    def _show_sought(self) -> None:
        if (tick := self._sought_tick) is None:
            return
        x, width = self.strip.x_of(tick), self.viewport().width()
        if not self._left + _EDGE < x < self._left + width - _EDGE:
            self.horizontalScrollBar().setValue(round(x - max(width / 6, 150)))
        if self.pictures.is_current(self.pictures.subject.sections.index_at(tick)):
            self._sought_tick = None

    def _lay_out(self) -> None:
        anchor = self.strip.index_at(self._left)
        offset = self._left - self.strip.left_of(anchor)
        self.strip.measure()
        area, across, down = self.viewport(), self.horizontalScrollBar(), self.verticalScrollBar()
        across.setRange(0, max(self.strip.width - area.width(), 0))
        across.setPageStep(area.width())
        across.setValue(self.strip.left_of(anchor) + offset)
        self._show_sought()
        drawn = self.strip.drawn_between(self._left, self._left + area.width() + _LOOK_AHEAD)
        tallest = max((picture.height for _, picture in drawn), default=0)
        down.setRange(0, max(tallest + _TOP - area.height() - 4, 0))
        down.setPageStep(area.height())
        self._order_pictures()
        area.update()

    def _order_pictures(self) -> None:
        is_needed = self.isVisible() and self.pictures.subject.sections.score.note_count
        wanted = self.strip.between(self._left, self._left + self.width() + _LOOK_AHEAD)
        self.pictures.want(wanted if is_needed else ())
