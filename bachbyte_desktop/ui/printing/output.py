"""Sends the open piece to a printer or a PDF file, in the background."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from bachbyte_desktop.editor.own_process import write_in_own_process
from bachbyte_desktop.editor.warm_process import WarmProcess
from bachbyte_desktop.engraving.page_setup import PAPERS
from bachbyte_desktop.engraving.pages import pages_of
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.plurals import counted
from bachbyte_desktop.progress import CancelledError, Progress, stage
from bachbyte_desktop.ui.files.exporting import start_export
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from bachbyte_desktop.ui.printing.choices import PrintChoices
from bachbyte_desktop.ui.printing.ink import make_ready
from bachbyte_desktop.ui.printing.paper import page_size, print_pages, write_pdf
from bachbyte_desktop.ui.workspace import Workspace


def export_pdf(workspace: Workspace) -> None:
    path = workspace.find(PieceFiles).choose_destination("Export PDF", "PDF", [".pdf"])
    if path:
        write = partial(write_pdf, setup=workspace.find(PrintChoices).setup)
        score = workspace.document.score
        start_export(workspace, path, partial(write_in_own_process, write, score, path))


def print_piece(workspace: Workspace) -> None:
    choices, score = workspace.find(PrintChoices), workspace.document.score
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(score.title or workspace.find(PieceFiles).origin.name)
    printer.setPageSize(page_size(choices.setup.paper))
    dialog = QPrintDialog(printer, workspace.window)
    agreed = dialog.exec()
    dialog.deleteLater()
    if not agreed:
        return
    # Any other paper gets the pages scaled to fit.
    loaded = printer.pageLayout().pageSize().id()
    setup = choices.setup
    setup = replace(
        setup, paper=next((p for p in PAPERS if page_size(p).id() == loaded), setup.paper)
    )
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printer.setFullPage(True)  # the pages have margins of their own
    make_ready()

    def send(progress: Progress) -> int:
        engraver, ranges = workspace.find(WarmProcess), printer.pageRanges()
        pages = engraver.call(pages_of, score, setup, progress=stage(progress, 0, 0.5))
        wanted = [page for page in pages if ranges.isEmpty() or ranges.contains(page.number)]
        if not wanted:
            raise BachByteError(f"Nothing was printed: the last page is page {len(pages)}.")
        if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
            wanted.reverse()
        copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
        try:
            print_pages(printer, wanted * copies, stage(progress, 0.5, 1))
        except CancelledError:
            printer.abort()
            raise
        return len(wanted)

    def announce(count: int) -> None:
        workspace.say(f"Sent {counted(count, 'page')} to the printer")

    workspace.jobs.start("Printing", send, announce)
