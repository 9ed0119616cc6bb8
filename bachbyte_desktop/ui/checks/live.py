"""Keeps the faults and chords up with the roll, in slices too short to cost a frame."""

import time

from PySide6.QtCore import QTimer

from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.settings import Settings
from bachbyte_desktop.theory.analysis import Analysis
from bachbyte_desktop.theory.faults import Fault, Rule
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll

_SLICE_SECONDS = 0.002  # after which no more is begun; one block takes about as long
_REPORT_SECONDS = 0.25  # how often a long piece's first check shows what it has so far
_RULES_OFF = "checks.rules_off"


class LiveChecks:
    """It follows the score on show, so a previewed take is checked before it is kept."""

    def __init__(self, roll: PianoRoll, settings: Settings) -> None:
        self.changed = Notifier[[]]()  # the faults or the rules
        self.chords_changed = Notifier[[]]()
        self.faults: list[Fault] = []
        self.rules = {rule for rule in Rule if rule not in settings.get(_RULES_OFF, [""])}
        self._scene, self._settings = roll.scene, settings
        self.analysis = Analysis(self._scene.score)
        self._chord_ticks: tuple[int, int] | None = None
        self._edited_at = self._reported_at = 0.0
        self._has_news = True
        self._timer = QTimer(roll, singleShot=True, interval=0)
        self._timer.timeout.connect(self._work)
        self._scene.changed.connect(self._notice_change)
        self._scene.document.loaded.connect(self._start_afresh)
        self._timer.start()

    @property
    def is_current(self) -> bool:
        return self.analysis.score is self._scene.score and not self._has_news

    def switch(self, rule: Rule) -> None:
        self.rules ^= {rule}
        self._settings.set(_RULES_OFF, [each.value for each in Rule if each not in self.rules])
        self._report()

    def want_chords(self, ticks: tuple[int, int] | None) -> None:
        if ticks != self._chord_ticks:
            self._chord_ticks = ticks
            self._timer.start()

    def _notice_change(self) -> None:
        if self.analysis.score is not self._scene.score:
            self._timer.start()

    def _start_afresh(self) -> None:
        self.analysis, self._has_news = Analysis(self._scene.score), True
        self._report()
        self._timer.start()

    def _work(self) -> None:
        now, analysis = time.perf_counter(), self.analysis
        if analysis.score is not self._scene.score:
            analysis.follow(self._scene.score)
            self._has_news = True
            self._edited_at = self._reported_at = now
            self._timer.start()
            return  # this turn of the loop has the edit to paint as well
        while time.perf_counter() < now + _SLICE_SECONDS:
            # Faults come first after an edit, but the chords do not wait for a whole long piece.
            is_recent = now - self._edited_at < _REPORT_SECONDS
            if (analysis.is_complete or not is_recent) and self._name_more():
                continue
            if analysis.is_complete:
                break
            analysis.check_more()
        else:
            self._timer.start()
        if self._has_news and (analysis.is_complete or now - self._reported_at > _REPORT_SECONDS):
            self._report()

    def _name_more(self) -> bool:
        is_named = self._chord_ticks is not None and self.analysis.name_more(*self._chord_ticks)
        if is_named:
            self.chords_changed.emit()
        return is_named

    def _report(self) -> None:
        self.faults = [fault for fault in self.analysis.faults() if fault.rule in self.rules]
        self._has_news, self._reported_at = not self.analysis.is_complete, time.perf_counter()
        self.changed.emit()
