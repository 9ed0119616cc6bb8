"""What the Model panel paints over the roll: the next note's chances, surprises and orders."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.editor.takes import TakesOnOffer
from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.ui.model_panel.bar_chart import percent
from bachbyte_desktop.ui.model_panel.inquiry import Inquiry
from bachbyte_desktop.ui.model_panel.surprise_page import SURPRISING_BITS, TALLEST_BITS
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.theme.colours import colours, faint
from bachbyte_desktop.ui.theme.styling import small_font
from bachbyte_desktop.ui.workspace import Workspace

_FAINTEST_CHANCE, _LABELLED_CHANCE = 0.005, 0.05
_NARROWEST = 32
_DIGIT_WIDTH = 9


class Shading:
    def __init__(self, workspace: Workspace, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._document = workspace.document
        self._takes = workspace.find(TakesOnOffer)
        self._step_entry = workspace.find(StepEntry)
        roll = workspace.find(PianoRoll)
        for notifier in (
            inquiry.forecast.answered,
            inquiry.surprises.answered,
            inquiry.form.changed,
        ):
            notifier.connect(roll.canvas.update)

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if not self._inquiry.is_open:
            return
        painter.setFont(small_font(10))
        if self._takes.current:
            self._paint_orders(painter, view)
        elif self._inquiry.wants_surprises:
            self._paint_surprises(painter, view)
        else:
            self._paint_chances(painter, view)

    def _paint_chances(self, painter: QPainter, view: Viewport) -> None:
        question, theme = self._inquiry.forecast, colours()
        if not (question.answer and question.spot and question.spot.score is self._document.score):
            return
        left = view.x_of(question.spot.tick)
        if not -view.width < left < view.width:
            return
        width = max(float(self._step_entry.quarters) * view.quarter_width, _NARROWEST)
        for pitch, chance in question.answer.candidates(self._inquiry.form.choices.temperature):
            if chance >= _FAINTEST_CHANCE:
                cell = QRectF(left + 1, view.y_of(pitch), width - 1, view.row_height)
                painter.fillRect(cell, faint(theme.accent, 0.06 + 0.84 * chance**0.6))
                if chance >= _LABELLED_CHANCE and view.row_height >= 10:
                    painter.setPen(theme.on_accent if chance > 0.45 else theme.text)
                    painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, percent(chance))

    def _paint_surprises(self, painter: QPainter, view: Viewport) -> None:
        question, theme = self._inquiry.surprises, colours()
        if not (question.spot and question.spot.score is self._document.score):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for each in question.answer or []:
            if view.start_tick <= each.tick <= view.end_tick:
                radius = 1.5 + 5 * min(each.bits / TALLEST_BITS, 1)
                centre = QPointF(view.x_of(each.tick) + 7, view.y_of(each.pitch) - radius - 1)
                painter.setBrush(theme.problem if each.bits >= SURPRISING_BITS else theme.accent)
                painter.drawEllipse(centre, radius, radius)

    def _paint_orders(self, painter: QPainter, view: Viewport) -> None:
        """Over a take, write the order that the chain used at each step."""
        offer, theme = self._takes.current, colours()
        assert offer
        free_x = -_DIGIT_WIDTH
        for tick, order in sorted(offer.take.draft.orders.items()):
            x = round(view.x_of(tick))
            if free_x <= x < view.width:
                backed_off = order < offer.settings.model.order
                place = QRectF(x, 2, _DIGIT_WIDTH + 2, 14)
                painter.fillRect(place, theme.problem_wash if backed_off else theme.accent_wash)
                painter.setPen(theme.problem if backed_off else theme.accent)
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(order))
                free_x = x + _DIGIT_WIDTH + 3
