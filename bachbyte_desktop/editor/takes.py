"""The takes on offer. The piece does not change until one of them is kept."""

from dataclasses import dataclass, replace

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.generation.request import Task
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.takes import Take
from bachbyte_desktop.score.piece import Score

# Changing these while listening leaves the takes as good as they were.
_MIXER_FIELDS = ("program", "bank", "volume", "pan", "muted", "solo")


@dataclass(frozen=True)
class Offer:
    take: Take
    settings: Settings  # those that made it
    made_from: Score


class TakesOnOffer:
    def __init__(self, document: Document) -> None:
        self.changed = Notifier[[]]()
        self.went_stale = Notifier[[]]()
        self.offers: tuple[Offer, ...] = ()
        self.index = 0
        self._document = document
        self._fits_revision = document.revision
        self._stale: tuple[Offer, ...] = ()
        document.score_changed.connect(self._follow_edit)
        document.loaded.connect(self.discard)

    @property
    def current(self) -> Offer | None:
        return self.offers[self.index] if self.offers else None

    def preview(self) -> Score:
        """Return the piece as it would be if the current take were kept."""
        offer = self.offers[self.index]
        return _with_changes(offer.take.score, offer.made_from, self._document.score)

    def offer(self, offers: tuple[Offer, ...], index: int = 0) -> None:
        self.offers, self.index, self._stale = offers, index, ()
        self._fits_revision = self._document.revision
        self.changed.emit()

    def choose(self, index: int) -> None:
        self.offer(self.offers, index % len(self.offers))

    def keep(self) -> None:
        take, kept = self.offers[self.index].take, self.preview()
        self.discard()
        selection = self._selection_after(take, kept)
        self._document.apply(take.request.task.title(), lambda _: kept, select=selection)

    def discard(self) -> None:
        self.offer(())

    def _selection_after(self, take: Take, kept: Score) -> Selection | None:
        """New notes are selected only in place of others, or they would narrow the next task."""
        request, selection = take.request, self._document.selection
        if request.task is Task.HARMONIZE:
            return None  # the melody stays selected
        is_fill = request.task is Task.FILL
        if is_fill and selection.bar_ticks:
            return Selection.of_bars(kept, request.start_tick, request.end_tick)
        had_subject = bool(selection) if is_fill else selection.is_phrase(self._document.score)
        return Selection.of(take.ids) if had_subject else Selection()

    def _follow_edit(self) -> None:
        if self._stale and self._document.revision == self._fits_revision:
            self.offer(self._stale, self.index)  # the edit was undone
        elif self.offers and same_music(self.offers[0].made_from, self._document.score):
            self.offer(self.offers, self.index)
        elif self.offers:
            self._stale, self.offers = self.offers, ()
            self.changed.emit()
            self.went_stale.emit()


def same_music(before: Score, after: Score) -> bool:
    """Say whether two scores differ at most in their sound, speed and title."""
    return (
        len(before.tracks) == len(after.tracks)
        and [each.tick for each in before.tempos] == [each.tick for each in after.tempos]
        and _with_changes(before, before, after) == after
    )


def _with_changes(score: Score, before: Score, after: Score) -> Score:
    """Make in a take's score the changes of sound, speed and title that the piece has had."""
    if before is after:
        return score
    tracks, rest = [], list(zip(before.tracks, after.tracks, strict=True))
    for track in score.tracks:
        # A take has the piece's tracks in order, perhaps with new ones among them.
        if rest and rest[0][0].name == track.name:
            _, now = rest.pop(0)
            track = replace(track, **{name: getattr(now, name) for name in _MIXER_FIELDS})
        tracks.append(track)
    tempos = (
        replace(now, tick=at.tick) for at, now in zip(score.tempos, after.tempos, strict=True)
    )
    return replace(
        score,
        tracks=tuple(tracks),
        tempos=tuple(tempos),
        title=after.title,
        composer=after.composer,
    )
