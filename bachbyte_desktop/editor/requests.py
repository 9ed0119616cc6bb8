"""Builds the request that the Generate panel's choices and the selection ask for."""

from bachbyte_desktop.editor.generate_form import Choices
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.casting import ALL_VOICES
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.request import Request, Task
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.generation.tasks.continuing import continue_phrase, notes_follow
from bachbyte_desktop.generation.tasks.filling import fill, fill_notes
from bachbyte_desktop.generation.tasks.harmonizing import harmonize
from bachbyte_desktop.score.piece import Score


def needs_room(choices: Choices, score: Score, selection: Selection) -> bool:
    """Say whether the user must choose between inserting the new music and replacing the old."""
    ids = selection.ids if selection.is_phrase(score) else None
    return choices.task is Task.CONTINUE and notes_follow(score, ids, choices.voices)


def request_for(choices: Choices, score: Score, selection: Selection, insert: bool) -> Request:
    task, key, voices = choices.task_for(score), choices.key, choices.voices
    if task is Task.COMPOSE:
        voices = voices or style_named(choices.style).voices
        return compose(
            score,
            choices.piece_bars,
            key=key,
            meter=choices.meter,
            form=choices.form,
            voices=voices,
        )
    if task is Task.FILL:
        if selection.bar_ticks or (selection and voices):
            span = selection.span(score)
            assert span
            own = style_named(choices.style).voices
            return fill(
                score, *span, voices=voices, voices_in_silence=own, texture=choices.texture, key=key
            )
        return fill_notes(score, selection.ids, texture=choices.texture, key=key)
    if selection.bar_ticks and not len(selection.ids):
        raise BachByteError("The selected bars are empty; select some notes, or choose Fill.")
    ids = selection.ids if selection.is_phrase(score) else None
    if task is Task.HARMONIZE:
        return harmonize(score, ids, texture=choices.texture, key=key, voices=voices or ALL_VOICES)
    return continue_phrase(
        score,
        ids,
        choices.bars,
        voices=voices,
        insert=insert,
        follow=choices.follow,
        development=choices.development,
        cadence=choices.cadence,
        key=key,
    )
