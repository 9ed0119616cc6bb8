import re

from PySide6.QtCore import QUrl

from bachbyte_desktop.locations import DOCS
from bachbyte_desktop.ui.manual import Manual
from docs.make_shortcuts import PAGE, with_shortcuts
from tests.ui.dialogs import choose, click, press


def test_help_opens_the_tour_whose_links_lead_on_and_back(window, workspace):
    press(window, "F1")
    manual = workspace.find(Manual)
    assert manual.isVisible() and not manual.isModal()
    assert manual.text.toPlainText().startswith("A five-minute tour")
    manual.text.anchorClicked.emit(QUrl("generating.md"))
    assert manual.pages.currentText() == "Generating"
    assert "Harmonize" in manual.text.toPlainText()
    click(manual, "Back")
    assert manual.pages.currentText() == "A five-minute tour"


def test_the_table_of_shortcuts_is_the_window_s_own(workspace):
    page = PAGE.read_text("utf-8")
    assert page == with_shortcuts(page, workspace), "run python -m docs.make_shortcuts"


def test_every_link_in_the_manual_leads_to_a_file():
    pages = [*DOCS.glob("*.md"), DOCS.parent / "README.md"]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_every_page_fits_the_manual_s_width(qtbot, window, workspace):
    choose(window, "Help", "Manual")
    manual = workspace.find(Manual)
    assert manual.pages.currentText() == "Generating"
    for index in range(manual.pages.count()):
        manual.turn_to(manual.pages.itemData(index))
        page = manual.text
        assert page.document().size().width() <= page.viewport().width(), page.source()
