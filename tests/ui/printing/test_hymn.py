"""From an empty window to pages for a choir."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QWidget

from bachbyte_desktop.editor.takes import TakesOnOffer
from bachbyte_desktop.ui.lyrics.panel import LyricsPanel
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from tests.hymns import CLEAN_MAJOR, VERSES, chords, hymn_tune, poppler
from tests.pieces import heard
from tests.ui.dialogs import answering, choose, click, finish_jobs, press

# In step entry 4, 5 and 6 are the eighth, quarter and half, and T ties.
TUNE_KEYS = (
    ("5d", "Ctrl+Down"),
    ("6g4bg 6b5a 6g5e 6d5d 6g4bg 6b5a 6.d6t 5b 6d4bg 6b5a 6g5e 6d5d 6g4bg 6b5a 6.g6t", "N"),
)


def filling_in(**values):
    """Return an answer that sets a dialog's fields by their names, and accepts it."""

    def answer(dialog):
        fields = {each.accessibleName(): each for each in dialog.findChildren(QWidget)}
        for name, value in values.items():
            field = fields[name.replace("_", " ")]
            if isinstance(field, QComboBox):
                field.setCurrentText(value)
                assert field.currentText() == value
            else:
                field.selectAll()
                QTest.keyClicks(field, value)
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    return answer


def test_a_hymn_is_entered_harmonized_transposed_and_printed(qtbot, window, workspace, tmp_path):
    document, pdf = workspace.document, tmp_path / "hymn.pdf"
    for item, answer in {
        "Metre…": filling_in(Upper_number="3"),
        "Pickup…": filling_in(Length="1/4"),
        "Key…": filling_in(Tonic="G"),
        "Title and Composer…": filling_in(Title="Amazing Grace", Composer="New Britain"),
    }.items():
        with answering(answer):
            choose(window, "Piece", item)
    press(window, "N")
    for keys, last_key in TUNE_KEYS:
        QTest.keyClicks(workspace.find(PianoRoll), keys.replace(" ", ""))
        press(window, last_key)
    press(window, "Esc")
    assert heard(document.score) == heard(hymn_tune())

    press(window, "F4")
    QApplication.clipboard().setText(VERSES)
    workspace.find(LyricsPanel).text.paste()
    assert workspace.find(LyricsPanel).fit.text() == "Verse 1: fits\nVerse 2: fits"

    workspace.run("generate.harmonize")
    qtbot.waitUntil(lambda: bool(workspace.find(TakesOnOffer).offers), timeout=60_000)
    press(window, "Return")
    soprano = document.score.tracks[0].notes
    sung = {
        tick
        for note_id, tick in soprano[["id", "start_tick"]].tolist()
        if note_id in document.score.lyrics
    }
    assert len(sung) == 28
    for track in document.score.tracks:
        assert sung <= set(track.notes["start_tick"].tolist())

    in_g = document.score.all_notes()["pitch"]
    with answering(filling_in(Target="F major")):
        workspace.run("notes.transpose")
    assert (document.score.all_notes()["pitch"] == in_g - 2).all()
    assert str(document.score.signature_at(0)) == "F major"

    with answering(pdf):
        choose(window, "File", "Export PDF…")
    finish_jobs(qtbot, workspace)
    words_and_signs = "".join(poppler("pdftotext", "-layout", pdf, "-").split())
    text = "".join(filter(str.isprintable, words_and_signs))
    assert text.startswith("AmazingGrace")
    for words in ("NewBritain", "1.Amazinggrace!", "2.’Twasgracethat", "Isee.", "believed.1/1"):
        assert words in text


def test_the_preview_follows_its_choices_and_prints_the_chosen_pages(
    qtbot, window, workspace, tmp_path
):
    workspace.document.load(chords(CLEAN_MAJOR * 18, title="Long"))
    printed = tmp_path / "printed.pdf"

    def preview(dialog):
        qtbot.waitUntil(lambda: dialog.status.text() == "1 page", timeout=30_000)
        boxes = {box.accessibleName(): box for box in dialog.findChildren(QComboBox)}
        boxes["Paper"].setCurrentText("Letter")
        boxes["Layout"].setCurrentText("Open score")
        qtbot.waitUntil(lambda: dialog.status.text() == "2 pages", timeout=30_000)
        sheet = dialog.sheets.viewport().grab().toImage()
        shades = {sheet.pixelColor(200, y).lightness() for y in range(30, 400)}
        assert min(shades) < 200 < max(shades) == 255
        click(dialog, "Print…")

    def print_second_page(dialog):
        dialog.printer().setOutputFileName(str(printed))
        dialog.printer().setFromTo(2, 2)
        QDialog.done(dialog, QDialog.DialogCode.Accepted)

    with answering(preview, print_second_page):
        press(window, "Ctrl+Alt+P")
    finish_jobs(qtbot, workspace)
    assert "612 x 792" in poppler("pdfinfo", printed)
    text = "".join(poppler("pdftotext", printed, "-").split())
    assert "2/2" in text
    assert "1/2" not in text


def test_print_goes_straight_to_the_printer_s_dialog(qtbot, window, workspace, tmp_path):
    def to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        QDialog.done(dialog, QDialog.DialogCode.Accepted)

    workspace.document.load(chords(CLEAN_MAJOR, title="Short"))
    with answering(to_file):
        press(window, "Ctrl+P")
    finish_jobs(qtbot, workspace)
    assert "Short" in poppler("pdftotext", tmp_path / "printed.pdf", "-")
