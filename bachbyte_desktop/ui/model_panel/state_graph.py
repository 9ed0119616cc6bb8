"""A chain's states as a graph: the current one on the left, and where it leads to the right."""

from math import atan2, cos, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.generation.insight.forecast import ChainState, PitchNamer
from bachbyte_desktop.generation.insight.tables import Link, links_near
from bachbyte_desktop.generation.learnt.counts import Context
from bachbyte_desktop.ui.controls import named
from bachbyte_desktop.ui.model_panel.bar_chart import percent
from bachbyte_desktop.ui.theme.colours import colours, faint
from bachbyte_desktop.ui.theme.styling import small_font

_NODE_HEIGHT, _ROW_HEIGHT, _GAP = 20, 34, 64
_MOST_COLUMNS = 5


class StateGraph(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._chain: ChainState | None = None
        self._name_pitch: PitchNamer = str
        self.setMinimumSize(200, 2 * _ROW_HEIGHT)
        named(
            self, "State graph", "Where the chain stands, and where it most often went from there"
        )

    def show_chain(self, chain: ChainState, name_pitch: PitchNamer) -> None:
        self._chain, self._name_pitch = chain, name_pitch
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._chain is None:
            return
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(small_font())
            places, links = self.laid_out()
            first = next(iter(places))
            for link in sorted(links, key=lambda each: each.source == first):
                _paint_link(painter, places, link, link.source == first)
            for context, place in places.items():
                painter.setPen(QPen(theme.accent if context == first else theme.bar_line, 1))
                painter.setBrush(theme.accent if context == first else theme.field)
                painter.drawRoundedRect(place, _NODE_HEIGHT / 2, _NODE_HEIGHT / 2)
                painter.setPen(theme.on_accent if context == first else theme.text)
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, self._name(context))

    def laid_out(self) -> tuple[dict[Context, QRectF], list[Link]]:
        """Place as many states as there is room for, in columns by their distance."""
        assert self._chain
        width = 112 if self._chain.chords.shape[1] > 2 else 22 + 24 * self._chain.order
        width = max(width, 64 * (self._chain.chords.shape[1] > 1))
        count = min(max((self.width() + _GAP) // (width + _GAP), 2), _MOST_COLUMNS)
        columns, links = links_near(self._chain, count, max(self.height() // _ROW_HEIGHT, 1))
        pitch = (self.width() - width - 4) / max(len(columns) - 1, 2 - (count == 2))
        return {
            context: QRectF(
                2 + rank * pitch,
                6 + (self.height() - 6) * (row + 0.5) / len(column) - _NODE_HEIGHT / 2,
                width,
                _NODE_HEIGHT,
            )
            for rank, column in enumerate(columns)
            for row, context in enumerate(column)
        }, links

    def _name(self, context: Context) -> str:
        """A run of chords is too long for a node, which shows the last of them."""
        assert self._chain
        is_line = self._chain.chords.shape[1] == 1
        return self._chain.name(context if is_line else context[-1:], self._name_pitch)


def _paint_link(
    painter: QPainter, places: dict[Context, QRectF], link: Link, is_next: bool
) -> None:
    theme = colours()
    source, target = places[link.source], places[link.target]
    colour = theme.accent if is_next else faint(theme.quiet_text, 0.25 + 0.4 * link.chance)
    path, bend = _path_between(source, target)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(colour, 1 + 2 * link.chance))
    painter.drawPath(path)
    _paint_arrowhead(painter, bend, path.currentPosition(), colour)
    if is_next or (target.left() > source.left() and link.chance >= 0.3):
        words = QRectF(0, 0, 30, 13)
        loops = source == target
        words.moveCenter(path.pointAtPercent(0.5 if loops else 0.62) - QPointF(0, 8 * loops))
        painter.fillRect(words, faint(theme.panel, 0.85))
        painter.setPen(theme.text if is_next else theme.quiet_text)
        painter.drawText(words, Qt.AlignmentFlag.AlignCenter, percent(link.chance))


def _path_between(source: QRectF, target: QRectF) -> tuple[QPainterPath, QPointF]:
    """Return a curve from edge to edge, and the point that it comes from at the last."""
    if source == target:
        start, end = (QPointF(source.center().x() + dx, source.top()) for dx in (-8, 8))
        pulls = QPointF(-8, -15), QPointF(8, -15)
    elif source.left() == target.left():
        start, end = (QPointF(each.right(), each.center().y()) for each in (source, target))
        pulls = QPointF(22, 0), QPointF(22, 0)
    else:
        forward = target.left() > source.left()
        drop = 0 if forward else 5  # so that there and back are two lines
        start = QPointF(source.right() if forward else source.left(), source.center().y() + drop)
        end = QPointF(target.left() if forward else target.right(), target.center().y() + drop)
        reach = QPointF((end.x() - start.x()) / 3, 3 * drop)
        pulls = reach, QPointF(-reach.x(), reach.y())
    path = QPainterPath(start)
    path.cubicTo(start + pulls[0], end + pulls[1], end)
    return path, end + pulls[1]


def _paint_arrowhead(painter: QPainter, behind: QPointF, tip: QPointF, colour: QColor) -> None:
    angle = atan2(behind.y() - tip.y(), behind.x() - tip.x())
    barbs = [tip + QPointF(cos(angle + turn), sin(angle + turn)) * 8 for turn in (-0.45, 0.45)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([tip, *barbs])
