import numpy as np
from PySide6.QtGui import QFontDatabase, QImage

from bachbyte_desktop.engraving.page_setup import PageSetup
from bachbyte_desktop.ui.printing.paper import write_pdf
from tests.hymns import CLEAN_MAJOR, chords, poppler


def inked(pdf):
    poppler("pdftoppm", "-r", "400", "-gray", "-singlefile", pdf, pdf.with_suffix(""))
    image = QImage(str(pdf.with_suffix(".pgm"))).convertToFormat(QImage.Format.Format_Grayscale8)
    return np.array(image.constBits()) < 128


def test_signs_as_letters_look_like_their_outlines_in_a_smaller_file(qapp, tmp_path, monkeypatch):
    score, letters, outlines = chords(CLEAN_MAJOR * 8), tmp_path / "a.pdf", tmp_path / "b.pdf"
    write_pdf(score, letters, PageSetup())
    monkeypatch.setattr(QFontDatabase, "hasFamily", lambda _: False)
    write_pdf(score, outlines, PageSetup())
    assert letters.stat().st_size < outlines.stat().st_size / 5
    ours, theirs = inked(letters), inked(outlines)
    assert (ours != theirs).sum() < 0.06 * theirs.sum()
