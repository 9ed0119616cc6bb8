"""Asking for a pickup, for bars to insert, and for the title."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import ceil

from PySide6.QtWidgets import QLineEdit, QWidget

from bachbyte_desktop.editor.commands.bars import chosen_bars
from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.score import bar_edits
from bachbyte_desktop.score.timeline import finer
from bachbyte_desktop.ui.editing.form import ask, choice, number

_MOST_BARS_INSERTED = 999


def commands(document: Document, window: QWidget) -> list[Command]:
    return [
        Command(
            f"piece.{name}",
            title,
            partial(ask_for, document, window),
            keys=keys,
            menu="Piece",
            group=group,
        )
        for name, title, ask_for, keys, group in (
            ("title", "Title and Composer…", _ask_title, (), 0),
            ("pickup", "Pickup…", _ask_pickup, (), 10),
            ("insert_bars", "Insert Bars…", _ask_bars, ("Ins",), 20),
        )
    ]


def _ask_pickup(document: Document, window: QWidget) -> None:
    score = document.score
    meter = score.meters[0].meter
    now = Fraction(bar_edits.pickup_ticks(score), 4 * score.ticks_per_quarter)
    sixteenths = range(ceil(16 * meter.numerator / meter.denominator))
    lengths = sorted({now, *(Fraction(count, 16) for count in sixteenths)})
    length = choice([each or "None" for each in lengths], now or Fraction(1, 4))
    notes = choice(["Stay, and the bar lines move", "Keep their beats"])
    fields = {"Length": length, "Notes": notes} if score.note_count else {"Length": length}
    if ask(window, "Pickup", fields, note="1/4 is a quarter note before the first full bar."):
        quarters = 4 * lengths[length.currentIndex()]
        fine = finer(score, quarters.denominator)
        ticks = round(quarters * fine.ticks_per_quarter)
        edited = bar_edits.set_pickup(fine, ticks, keeping_beats=notes.currentIndex() == 1)
        document.apply("Set Pickup", lambda _: edited, select=Selection(document.selection.ids))


def _ask_bars(document: Document, window: QWidget) -> None:
    start_tick, end_tick = chosen_bars(document)
    first, last = (document.score.bars.at(tick).number for tick in (start_tick, end_tick - 1))
    count = number(1, _MOST_BARS_INSERTED, last - first + 1)
    if ask(window, "Insert Bars", {f"Bars before bar {first}": count}, verb="Insert"):
        document.apply(
            "Insert Bars",
            lambda score: bar_edits.insert_bars(score, start_tick, count.value()),
            select=Selection(),
            cursor_tick=start_tick,
        )


def _ask_title(document: Document, window: QWidget) -> None:
    title, composer = QLineEdit(document.score.title), QLineEdit(document.score.composer)
    title.selectAll()
    if ask(window, "Title and Composer", {"Title": title, "Composer": composer}):
        document.apply(
            "Set Title",
            lambda s: replace(s, title=title.text().strip(), composer=composer.text().strip()),
        )
