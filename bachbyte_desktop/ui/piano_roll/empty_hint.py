"""What an empty roll says: the first things to do."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QKeySequence, QPainter

from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import Colours, faint
from bachbyte_desktop.ui.theme.styling import small_font

_MARGIN, _LINE_HEIGHT, _GAP = 22, 26, 14


def paint_empty_hint(painter: QPainter, scene: Scene, theme: Colours) -> None:
    generate = QKeySequence("Ctrl+G").toString(QKeySequence.SequenceFormat.NativeText)
    click = "Click" if scene.workbench.choices.tool == "draw" else "Double-click"
    steps = [
        (click, "draws a note"),
        ("N", "lets you type notes: A to G"),
        (generate, "continues it, or composes a chorale"),
    ]
    if scene.step_quarters:
        steps[:2] = [("A to G", "write notes"), ("1 to 7", "set their length")]
    font, heading_font = small_font(13), small_font(16)
    heading_font.setBold(True)
    metrics = QFontMetrics(font)
    key_width = max(metrics.horizontalAdvance(key) for key, _ in steps) + _GAP
    text_width = max(metrics.horizontalAdvance(text) for _, text in steps)
    card = QRectF(0, 0, key_width + _GAP + text_width, (len(steps) + 1.2) * _LINE_HEIGHT)
    # Low down, to leave the soprano's rows free.
    card.moveCenter(QPointF(scene.view.width // 2, int(0.62 * scene.view.height)))

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.border)
    painter.setBrush(faint(theme.panel, 0.94))
    painter.drawRoundedRect(card.adjusted(-_MARGIN, -_MARGIN + 4, _MARGIN, _MARGIN - 6), 10, 10)
    painter.setFont(heading_font)
    painter.setPen(theme.text)
    painter.drawText(card, "Write a phrase")
    painter.setFont(font)
    for index, (key, text) in enumerate(steps):
        cap = QRectF(card.left(), card.top() + (index + 1.2) * _LINE_HEIGHT, key_width, 21)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.field)
        painter.drawRoundedRect(cap, 5, 5)
        painter.setPen(theme.text)
        painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key)
        painter.setPen(theme.quiet_text)
        line = QRectF(cap.right() + _GAP, cap.top(), text_width + _GAP, cap.height())
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)
