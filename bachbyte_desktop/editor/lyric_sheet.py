"""The verses of one track as text to edit, kept in step with the syllables under its notes."""

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.plurals import counted
from bachbyte_desktop.score.underlay import (
    line_ends,
    set_verses,
    sung_notes,
    verses_of,
    whole_verses,
)
from bachbyte_desktop.score.verses import Verse, parse_verses, verses_text


class LyricSheet:
    def __init__(self, document: Document, track_index: int) -> None:
        self.track_index = track_index
        self.text = ""
        self._document = document
        self._typed: list[Verse] = []
        self.follow_score()

    @property
    def has_unplaced_words(self) -> bool:
        """Whether notes have been added that spare words could now go under."""
        score = self._document.score
        has_spare_words = bool(score.tracks[self.track_index].spare_words)
        return has_spare_words and set_verses(score, self.track_index, self._typed) != score

    def type(self, text: str, gesture: object = None) -> None:
        """Flow the text under the notes, as one undo step with all else of the same gesture."""
        self._typed, self.text = parse_verses(text), text
        self._document.apply(
            "Edit Lyrics",
            lambda score: set_verses(score, self.track_index, self._typed),
            gesture=gesture,
        )

    def follow_score(self) -> None:
        """Rewrite the text only if it no longer says what the score has."""
        score = self._document.score
        verses = whole_verses(score, self.track_index)
        if _by_place(self._typed) != _by_place(verses):
            self._typed = verses
            self.text = verses_text(verses, line_ends(score, self.track_index))

    def report(self) -> list[str]:
        """Say how each verse fits the notes."""
        score = self._document.score
        note_count = len(sung_notes(score, self.track_index))
        sung = _by_place(verses_of(score, self.track_index))
        lines = []
        for number, verse in enumerate(self._typed, 1):
            over = sum(each is not None for each in verse[note_count:])
            short = note_count - len(verse)
            if over:
                fit = f"{counted(over, 'syllable')} past the last note"
            elif any((number - 1, at) not in sung for at, each in enumerate(verse) if each):
                fit = "waiting to flow on"
            else:
                fit = f"{counted(short, 'note')} to go" if short > 0 else "fits"
            lines.append(f"Verse {number}: {fit}")
        return lines


def _by_place(verses: list[Verse]) -> dict[tuple[int, int], object]:
    """Return the syllables by verse and place, so that empty places at the ends do not count."""
    return {
        (number, place): syllable
        for number, verse in enumerate(verses)
        for place, syllable in enumerate(verse)
        if syllable
    }
