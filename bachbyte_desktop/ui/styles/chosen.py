"""The style that the Generate panel is set to, and what it makes of the open piece."""

from contextlib import suppress
from functools import partial

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.insight.forecast import PitchNamer
from bachbyte_desktop.generation.learnt.style import YAMAN, LearntStyle
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.theory.sargam import middle_sa, swara_name
from bachbyte_desktop.theory.spelling import note_name


class ChosenStyle:
    def __init__(self, document: Document, form: GenerateForm) -> None:
        self.changed = Notifier[[]]()
        self.learnt: LearntStyle | None = None  # None for Bach
        self.sa: Key | None = None  # for a style in sargam
        self._document = document
        self._form = form

    @property
    def is_own(self) -> bool:
        return self.learnt not in (None, YAMAN)

    def look_again(self) -> None:
        choices, learnt, sa = self._form.choices, None, None
        with suppress(BachByteError):  # Generate says what is wrong with a damaged style
            style = style_named(choices.style)
            if isinstance(style, LearntStyle):
                learnt = style
                sa = style.key_of_sa(self._document.score, self._document.cursor_tick, choices.key)
        if (learnt, sa) != (self.learnt, self.sa):
            self.learnt, self.sa = learnt, sa
            self.changed.emit()

    def pitch_namer(self, score: Score, tick: int) -> PitchNamer:
        if self.sa:
            return partial(swara_name, sa_pitch=middle_sa(self.sa.tonic))
        return partial(note_name, key=self._form.choices.key or key_at(score, tick))
