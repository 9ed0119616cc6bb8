import contextlib
import tracemalloc
from dataclasses import replace
from functools import partial

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bachbyte_desktop.editor.commands import arrows, bars, basic_edits, tools, tracks, transforms
from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score import bar_edits
from bachbyte_desktop.score.edits import add_notes, change_track, remove_notes
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.notes import in_order, join, make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.timeline import divisible_by
from bachbyte_desktop.theory.transposing import INTERVALS, shift_pitch, transpose_piece
from tests.pieces import QUARTER, piece
from tests.score.strategies import every_id, scores


def everything_a_user_can_do(document):
    workbench = Workbench(document)
    entry = StepEntry(workbench)
    declared = bars.commands(document)
    for module in (arrows, basic_edits, tools, tracks, transforms):
        declared += module.commands(workbench)

    def run(command):
        if command.enabled() and command.id not in ("edit.undo", "edit.redo"):
            command.run()

    edits = (
        partial(transpose_piece, interval=INTERVALS["Minor third"]),
        partial(bar_edits.set_meter, tick=900, meter=Meter(5, 32)),
        partial(bar_edits.insert_bars, tick=0, count=1),
    )
    return [
        *(partial(run, command) for command in declared),
        *(partial(document.apply, "Edit", edit) for edit in edits),
        *(partial(entry.enter_letter, "F", on_chord=on_chord) for on_chord in (False, True)),
        *(entry.enter_rest, entry.tie, entry.step_back, entry.toggle_dot),
    ]


@settings(max_examples=60)
@given(scores(), st.randoms(use_true_random=True))
def test_any_run_of_edits_undoes_and_redoes_exactly(score, random):
    document = Document(
        replace(score, fermatas=tuple(score.all_notes()["start_tick"][:1].tolist()))
    )
    actions, steps = everything_a_user_can_do(document), []

    def state():
        return document.score, document.selection, document.cursor_tick, document.active_track

    for _ in range(40):
        if random.random() < 0.3:
            document.select(
                Selection.of([i for i in every_id(document.score) if random.random() < 0.5])
            )
        before, revision = state(), document.revision
        with contextlib.suppress(BachByteError):
            random.choice(actions)()
        if document.revision != revision:
            steps.append((before, document.score))
        notes = document.score.all_notes()
        assert len(set(notes["id"])) == len(notes)
        assert (notes["start_tick"] >= 0).all() and (notes["length_ticks"] >= 0).all()
        assert set(document.selection.ids) <= set(notes["id"])
    for before, _ in reversed(steps):
        document.undo()
        assert state() == before
    assert document.undo_label is None and not document.is_modified
    for _, after in steps:
        document.redo()
        assert document.score == after
        assert all((in_order(join([t.notes])) == t.notes).all() for t in document.score.tracks)
    assert document.redo_label is None


def test_an_edit_that_changes_nothing_leaves_no_step():
    document = Document(piece("C4"))
    document.apply("Nothing", lambda score: shift_pitch(score, every_id(score), 0))
    assert document.undo_label is None and not document.is_modified


def test_only_the_saved_revision_counts_as_saved():
    document = Document(piece("C4 D4"))
    document.apply("First", lambda score: remove_notes(score, np.array([0])))
    document.mark_saved()
    document.undo()
    assert document.is_modified
    document.redo()
    assert not document.is_modified
    document.undo()
    document.apply("Other", lambda score: remove_notes(score, np.array([1])))
    assert document.is_modified and document.redo_label is None


def test_one_drag_of_a_slider_is_one_step_and_the_next_is_another():
    document, first, second = Document(), object(), object()
    for volume, gesture in ((90, first), (80, first), (70, second), (60, second)):
        document.apply(
            "Volume", partial(change_track, track_index=0, volume=volume), gesture=gesture
        )
    volumes = []
    while document.undo_label:
        document.undo()
        volumes.append(document.score.tracks[0].volume)
    assert volumes == [80, 100]


def test_the_cursor_and_chosen_bars_stay_put_when_the_resolution_rises():
    document = Document(piece("C4:8"))
    document.move_cursor(QUARTER)
    document.select(Selection.of_bars(document.score, 0, 4 * QUARTER))
    document.apply("Finer", lambda score: divisible_by(score, 7))
    assert (document.cursor_tick, document.selection.bar_ticks) == (7 * QUARTER, (0, 28 * QUARTER))


def test_steps_keep_differences_and_not_copies_of_a_large_track():
    ticks = np.arange(50_000)
    score = add_notes(Score(), 0, make_notes(60 * ticks, 60, 40 + ticks * 7 % 40))
    document = Document(score)
    tracemalloc.start()
    for ids in [every_id(score), np.array([5, 49_000])] * 10:
        document.apply("Up", partial(shift_pitch, ids=ids, semitones=1))
    kept_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept_bytes < 1.5 * score.tracks[0].notes.nbytes


def test_the_note_or_chord_last_written_is_not_a_phrase():
    score = piece("C4+E4 D4")
    assert [Selection.of(ids).is_phrase(score) for ids in ([], [0, 1], [1, 2])] == [
        False,
        False,
        True,
    ]


@given(
    st.lists(st.tuples(st.integers(0, 2999), st.integers(1, 700), st.integers(0, 2)), max_size=6)
)
def test_edits_anywhere_in_a_long_track_undo_exactly(stretches):
    ticks = np.arange(3000)
    document = Document(add_notes(Score(), 0, make_notes(ticks // 3, 60, 40 + ticks % 2)))
    earlier = []
    for first, count, kind in stretches:
        if document.score.note_count > first:
            earlier.append(document.score)
            notes = document.score.tracks[0].notes[first : first + count]
            edits = (
                partial(remove_notes, ids=notes["id"]),
                partial(shift_pitch, ids=notes["id"], semitones=1),
                partial(add_notes, track_index=0, notes=notes),
            )
            document.apply("Edit", edits[kind])
            notes = document.score.tracks[0].notes
            assert (in_order(join([notes])) == notes).all()
    for score in reversed(earlier):
        document.undo()
        assert document.score == score
