"""On the ruler: a click moves the cursor, and a drag or a click with Shift selects whole bars."""

from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer, Preview
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench


class BarRange(Gesture):
    def __init__(self, workbench: Workbench, press: Pointer) -> None:
        super().__init__(workbench, press)
        self._anchor_ticks = [press.tick_in(self.score)]
        if press.shift:
            chosen = self.document.selection.bar_ticks
            self._anchor_ticks = (
                [chosen[0], chosen[1] - 1] if chosen else [self.document.cursor_tick]
            )
            self.move(press)

    def move(self, pointer: Pointer) -> None:
        ticks, bars = [*self._anchor_ticks, pointer.tick_in(self.score)], self.score.bars
        span = bars.at(min(ticks)).start_tick, bars.at(max(ticks)).end_tick
        if self.preview.selection is None or self.preview.selection.bar_ticks != span:
            self.preview = Preview(selection=Selection.of_bars(self.score, *span))

    def finish(self) -> None:
        if (selection := self.preview.selection) and selection.bar_ticks:
            self.document.select(selection)
            self.document.move_cursor(selection.bar_ticks[0])
            return
        if self.document.selection.bar_ticks:
            self.document.select(Selection())
        grid = self.snap_for(self.press).grid(self.score)
        self.workbench.seek(int(grid.nearest(self.press.tick_in(self.score))))
