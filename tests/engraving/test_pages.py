import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from bachbyte_desktop.cli import main
from bachbyte_desktop.engraving.engraver import engrave_strip
from bachbyte_desktop.engraving.layouts import layout_for
from bachbyte_desktop.engraving.page_setup import PAPERS, PageSetup
from bachbyte_desktop.engraving.pages import MARGIN, pages_of
from bachbyte_desktop.engraving.sections import Sections
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.chorales import all_chorales, matching
from bachbyte_desktop.formats.files import write_file
from bachbyte_desktop.formats.musicxml.writer import musicxml_bytes
from bachbyte_desktop.score.edits import add_notes, change_notes
from bachbyte_desktop.score.notes import changed
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.underlay import set_verses
from bachbyte_desktop.score.verses import parse_verses
from tests.hymns import CLEAN_MAJOR, chords, hymn_tune, poppler
from tests.pieces import piece


def words_on(pages, kind="syl"):
    systems = (placed.drawing for page in pages for placed in page.systems)
    return [w.runs[0].text for drawing in systems for w in drawing.words if w.kind == kind]


@pytest.mark.parametrize("setup", [PageSetup("A4", "hymn", "Large"), PageSetup("Letter", "open")])
def test_every_note_is_printed_once_inside_the_margins(setup):
    score = chords(CLEAN_MAJOR * 18, title="Long")
    pages = pages_of(score, setup)
    assert [(page.number, page.page_count) for page in pages] == [(1, 2), (2, 2)]
    heads = [h.note_id for page in pages for each in page.systems for h in each.drawing.heads]
    assert sorted(heads) == list(range(score.note_count))
    width, height = PAPERS[setup.paper]
    for page in pages:
        bottom = MARGIN
        for drawing, top, scale in page.systems:
            assert top >= bottom
            assert drawing.width * scale <= width - 2 * MARGIN + 10
            bottom = top + drawing.height * scale
        assert bottom <= height - MARGIN


def test_verses_are_numbered_and_every_singer_of_an_open_score_has_the_words():
    score = set_verses(chords(CLEAN_MAJOR), 0, parse_verses("Sing a-loud\n\nPraise"))
    sung = ["Sing", "Praise", "a", "loud"]
    hymn = pages_of(score, PageSetup())
    assert (words_on(hymn), words_on(hymn, "label")) == (sung, ["1.", "2."])
    assert words_on(pages_of(score, PageSetup(layout="open"))) == 4 * sung


def test_two_staves_are_chosen_only_for_a_choir_that_sings_together():
    hymn = set_verses(chords(CLEAN_MAJOR), 0, parse_verses("a b c d"))
    canon = set_verses(hymn, 1, parse_verses("* * * * a b c d"))
    trio = piece("C6 D6", "C5 D5", "C1 D1")
    trio = replace(trio, tracks=tuple(replace(track, name="Synth") for track in trio.tracks))
    assert [layout_for(each, "auto") for each in (hymn, canon, trio)] == ["hymn", "open", "open"]
    alto = hymn.tracks[1].notes
    assert layout_for(add_notes(hymn, 1, changed(alto, pitch=alto["pitch"] - 3)), "auto") == "open"
    assert [layout_for(each, "hymn") for each in (canon, hymn_tune())] == ["hymn", "open"]


def test_heads_lie_in_their_bars_and_higher_notes_higher():
    drawing = engrave_strip(musicxml_bytes(piece("C4:3 G4:2 C5:3")), "black")
    low, middle, tied, high = drawing.heads
    assert [(each.note_id, each.is_tied_over) for each in (middle, tied)] == [(1, False), (1, True)]
    start, line, end = drawing.bar_edges
    assert start < low.x < middle.x < line < tied.x < high.x < end
    assert low.y > middle.y > high.y


def test_sections_hold_every_note_and_an_edit_changes_only_its_own():
    score = chords(CLEAN_MAJOR * 40, pickup=1)
    edited = change_notes(score, np.array([200], np.int32), lambda n: changed(n, pitch=70))
    before, after = ([Sections(s).cut(i) for i in range(len(Sections(s)))] for s in (score, edited))
    assert sum(section.note_count for section in before) == score.note_count
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]


def test_nothing_and_too_much_are_refused():
    for score, cause in ((Score(), "no notes"), (piece("r:40000 C4"), "5,000 bars")):
        with pytest.raises(BachByteError, match=cause):
            pages_of(score, PageSetup())


def test_convert_writes_a_vector_pdf_with_no_display(tmp_path, monkeypatch):
    source, pdf = tmp_path / "in.bachbyte", tmp_path / "out.pdf"
    write_file(replace(hymn_tune(), title="Grâce & <b>", composer="Dvořák"), source)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)
    command = [
        sys.executable,
        "-m",
        "bachbyte_desktop",
        "convert",
        source,
        pdf,
        "--paper",
        "Letter",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "612 x 792" in poppler("pdfinfo", pdf)
    assert len(poppler("pdfimages", "-list", pdf).splitlines()) == 2  # only the heading
    text = "".join(poppler("pdftotext", "-layout", pdf, "-").split())
    assert text.startswith("Grâce&<b>")
    assert "Dvořák" in text
    assert "awretchlikeme!" in text
    assert text.endswith("1/1")


def test_check_prints_the_list(tmp_path, capsys):
    write_file(chords("G4/E4/C4/C3 A4/F4/A3/D3 F5/D4/A3/D3"), tmp_path / "in.mid")
    assert main(["check", str(tmp_path / "in.mid")]) == 0
    out, err = capsys.readouterr()
    assert [line.partition(". ")[0] for line in out.splitlines()] == [
        "Bar 1, beat 2: Parallel fifths",
        "Bar 1, beat 3: Wide spacing",
    ]
    assert "2 faults in Soprano, Alto, Tenor, Bass." in err
    main(["check", str(tmp_path / "in.mid"), "--ignore", "fifths", "--ignore", "spacing"])
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("BWV 26", "26.6"),
        ("bwv244/54", "244.54"),
        ("herzens grunde", "269"),
        ("schoen leuchtet 436", "436"),
    ],
)
def test_chorales_are_found_by_number_or_title(query, first):
    assert matching(all_chorales(), query)[0].bwv == first
