"""Commands on a place in the piece that need no dialog: fermatas, and deleting bars."""

from functools import partial

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.bar_edits import delete_bars
from bachbyte_desktop.score.locks import unlocked
from bachbyte_desktop.score.marks import toggle_fermata
from bachbyte_desktop.score.notes import sounding, where


def commands(document: Document) -> list[Command]:
    return [
        Command(
            "piece.fermata",
            "Add or Remove Fermata",
            partial(_toggle_fermata, document),
            keys=("H",),
            menu="Piece",
            group=11,
            tip="Hold the last selected chord, or the one at the cursor",
            roll_only=True,
        ),
        Command(
            "piece.delete_bars",
            "Delete Bars",
            partial(_delete_bars, document),
            keys=("Ctrl+Delete",),
            menu="Piece",
            group=20,
            tip="Cut out the chosen bars, or the cursor's, and close the gap",
        ),
    ]


def chosen_bars(document: Document) -> tuple[int, int]:
    """Return the start and end of the bars that are selected or hold the selection or cursor."""
    bars, cursor_tick = document.score.bars, document.cursor_tick
    start_tick, end_tick = document.selection.span(document.score) or (cursor_tick, cursor_tick)
    return bars.at(start_tick).start_tick, bars.at(max(end_tick - 1, start_tick)).end_tick


def _toggle_fermata(document: Document) -> None:
    score, tick = document.score, document.cursor_tick
    notes = document.selection.notes(score)
    if not len(notes) and tick not in score.fermatas:
        notes = score.all_notes()
        notes = where(notes, sounding(notes, tick, tick + 1))
    if len(notes):
        tick = int(notes["start_tick"].max())
    label = "Remove Fermata" if tick in score.fermatas else "Add Fermata"
    document.apply(label, lambda score: toggle_fermata(score, tick))


def _delete_bars(document: Document) -> None:
    start_tick, end_tick = chosen_bars(document)
    notes = document.score.all_notes()
    ids = notes["id"][sounding(notes, start_tick, end_tick)]
    if len(unlocked(document.score, ids)) < len(ids):
        raise BachByteError("These bars hold locked notes. Unlock them to delete the bars.")
    document.apply(
        "Delete Bars",
        lambda score: delete_bars(score, start_tick, end_tick),
        select=Selection(),
        cursor_tick=start_tick,
    )
