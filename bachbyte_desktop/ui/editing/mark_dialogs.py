"""Setting the key, metre and tempo that are in force at the cursor, or changing them from there."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.wording import beat_number
from bachbyte_desktop.score import bar_edits, marks
from bachbyte_desktop.score.key import MODES, Key
from bachbyte_desktop.score.meter import DENOMINATORS, LARGEST_NUMERATOR, Meter
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.theory.spelling import LETTER_FIFTHS
from bachbyte_desktop.theory.transposing import writable
from bachbyte_desktop.ui.editing.form import ask, choice, number

_SLOWEST, _FASTEST = 10, 999
_TONICS = {  # with their places on the line of fifths
    letter + sign: LETTER_FIFTHS[letter] + 7 * alter
    for letter in "CDEFGAB"
    for alter, sign in ((-1, "♭"), (0, ""), (1, "♯"))
}


def commands(document: Document, window: QWidget) -> Iterator[Command]:
    for name, title, dialog in (
        ("key", "Key", _ask_key),
        ("meter", "Metre", _ask_meter),
        ("tempo", "Tempo", _ask_tempo),
    ):
        for suffix, wording, here, group in (
            ("", "{}…", False, 10),
            ("_change", "Change {} Here…", True, 11),
        ):
            run = partial(dialog, document, window, here)
            yield Command(
                f"piece.{name}{suffix}", wording.format(title), run, menu="Piece", group=group
            )


def _ask_key(document: Document, window: QWidget, here: bool) -> None:
    score, cursor_tick = document.score, document.cursor_tick
    change = score.key_change_at(cursor_tick)
    tick = max(change.tick if change else 0, score.bars.at(cursor_tick).start_tick * here)
    key = key_at(score, cursor_tick)
    tonics, modes = choice(_TONICS, str(key).split()[0]), choice(MODES, key.mode)
    answer = ask(
        window,
        _title("Key", score, tick),
        {"Tonic": tonics, "Mode": modes},
        note="The notes stay as they are. To move them too, use Transpose.",
        removable=change is not None and change.tick == tick,
    )
    if answer == "set":
        mode = modes.currentText()
        key = writable(Key(_TONICS[tonics.currentText()] - MODES[mode], mode))
        document.apply("Set Key", lambda s: marks.set_key(s, tick, key))
    elif answer:
        document.apply("Remove Key", lambda s: marks.remove_key(s, tick))


def _ask_meter(document: Document, window: QWidget, here: bool) -> None:
    score = document.score
    bar = score.bars.at(document.cursor_tick)
    mark_tick = bar_edits.meter_start(score, bar.start_tick)
    tick = bar.start_tick if here else mark_tick
    upper = number(1, LARGEST_NUMERATOR, bar.meter.numerator)
    lower = choice(DENOMINATORS, bar.meter.denominator)
    fields = {"Upper number": upper, "Lower number": lower}
    answer = ask(window, _title("Metre", score, tick), fields, removable=tick == mark_tick > 0)
    only_notes = Selection(document.selection.ids)  # the chosen bars are bars no longer
    if answer == "set":
        meter = Meter(upper.value(), int(lower.currentText()))
        document.apply(
            "Set Metre", lambda s: bar_edits.set_meter(s, tick, meter), select=only_notes
        )
    elif answer:
        document.apply("Remove Metre", lambda s: bar_edits.remove_meter(s, tick), select=only_notes)


def _ask_tempo(document: Document, window: QWidget, here: bool) -> None:
    score = document.score
    change = score.tempo_at(document.cursor_tick)
    tick = document.cursor_tick if here else change.tick
    speed = QDoubleSpinBox(decimals=1, minimum=_SLOWEST, maximum=_FASTEST)
    speed.setValue(change.quarters_per_minute)
    speed.selectAll()
    fields = {"Quarter notes a minute": speed}
    answer = ask(window, _title("Tempo", score, tick), fields, removable=tick == change.tick > 0)
    if answer == "set":
        document.apply("Set Tempo", lambda s: marks.set_tempo(s, tick, speed.value()))
    elif answer:
        document.apply("Remove Tempo", lambda s: marks.remove_tempo(s, tick))


def _title(name: str, score: Score, tick: int) -> str:
    bar = score.bars.at(tick)
    beat = f", beat {beat_number(bar, tick)}" * (tick > bar.start_tick)
    return f"{name} from bar {bar.number}{beat}" if tick else name
