"""The verses of one track as text to edit, kept in step with the syllables under its notes."""

from itertools import zip_longest

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.score.underlay import line_ends, set_verses, sung_notes, verses_of
from bachbyte_desktop.score.verses import Verse, parse_verses, verses_text


class LyricSheet:
    def __init__(self, document: Document, track_index: int) -> None:
        self.track_index = track_index
        self.text = ""
        self._document = document
        self._typed: list[Verse] = []
        self._placed: list[Verse] = []
        self._spare: list[Verse] = []  # what ran past the last note; the score cannot hold it
        self.follow_score()

    @property
    def has_unplaced_words(self) -> bool:
        """Whether notes have been added that spare words could now go under."""
        score = self._document.score
        return any(self._spare) and set_verses(score, self.track_index, self._typed) != score

    @property
    def has_words_outside_the_score(self) -> bool:
        return _by_place(self._typed) != _by_place(self._placed)

    def type(self, text: str, gesture: object = None) -> None:
        """Flow the text under the notes, as one undo step with all else of the same gesture."""
        self._typed, self.text = parse_verses(text), text
        note_count = len(sung_notes(self._document.score, self.track_index))
        self._placed = [verse[:note_count] for verse in self._typed]
        self._spare = [verse[note_count:] for verse in self._typed]
        self._document.apply(
            "Edit Lyrics",
            lambda score: set_verses(score, self.track_index, self._typed),
            gesture=gesture,
        )

    def follow_score(self) -> None:
        """Rewrite the text only if it no longer says what the score has. Spare words stay."""
        score = self._document.score
        sung = verses_of(score, self.track_index)
        if _by_place(self._placed) != _by_place(sung):
            # Undo can take all the words away, and then the spare ones wait out of sight for Redo.
            spares = self._spare if sung else []
            self._placed = sung
            self._typed = [
                verse + more for verse, more in zip_longest(sung, spares, fillvalue=Verse())
            ]
            self.text = verses_text(self._typed, line_ends(score, self.track_index))

    def report(self) -> list[str]:
        """Say how each verse fits the notes."""
        note_count = len(sung_notes(self._document.score, self.track_index))
        lines = []
        in_the_score = _by_place(self._placed)
        for number, verse in enumerate(self._typed, 1):
            over = sum(each is not None for each in verse[note_count:])
            short = note_count - len(verse)
            if over:
                fit = f"{over} syllable{'s' * (over > 1)} too many, which won’t be saved"
            elif any((number - 1, at) not in in_the_score for at, each in enumerate(verse) if each):
                fit = "waiting to flow on"
            else:
                fit = f"{short} note{'s' * (short > 1)} to go" if short > 0 else "fits"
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
