"""The paper, size and layout that the score view, the preview and the printer share."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QLocale

from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.settings import Settings
from bachbyte_desktop.engraving.page_setup import PAPERS, SIZES, PageSetup


def usual_paper() -> str:
    country = QLocale.Country
    has_letter = (country.UnitedStates, country.Canada, country.Mexico, country.Philippines)
    return "Letter" if QLocale.system().territory() in has_letter else "A4"


class PrintChoices:
    """The paper and size are the user's, and are remembered. The layout lasts for one piece."""

    def __init__(self, settings: Settings) -> None:
        self.changed = Notifier[[]]()
        self._settings = settings
        paper, size = settings.get("print.paper", ""), settings.get("print.size", "")
        self.setup = PageSetup(
            paper=paper if paper in PAPERS else usual_paper(),
            size=size if size in SIZES else PageSetup.size,
        )

    def choose(self, **choices: Any) -> None:
        before, self.setup = self.setup, replace(self.setup, **choices)
        if self.setup != before:
            self._settings.set("print.paper", self.setup.paper)
            self._settings.set("print.size", self.setup.size)
            self.changed.emit()
