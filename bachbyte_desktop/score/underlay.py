"""Laying verses under a track's notes, reading them back, and changing one syllable."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import Notes, end_ticks, pitched
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.verses import Verse, parse_verses, verses_text


def sung_notes(score: Score, track_index: int) -> Notes:
    """Return one note for each onset of a track: the one with words, or else the highest."""
    notes = pitched(score.tracks[track_index].notes)
    has_words = np.isin(notes["id"], np.fromiter(score.lyrics, np.int32, len(score.lyrics)))
    notes = notes[np.lexsort((notes["pitch"], has_words, notes["start_tick"]))]
    sung: Notes = notes[np.diff(notes["start_tick"], append=np.iinfo(np.int64).max) > 0]
    return sung


def melody_track(score: Score, first_choice: int = 0) -> int:
    """Return the first track with words, or else the first with a tune."""
    worded = np.fromiter(score.lyrics, np.int32, len(score.lyrics))
    for index in (first_choice, *range(len(score.tracks))) if len(worded) else ():
        if np.isin(score.tracks[index].notes["id"], worded).any():
            return index
    spare = (index for index, track in enumerate(score.tracks) if track.spare_words)
    tunes = (index for index, track in enumerate(score.tracks) if len(pitched(track.notes[:1])))
    return next(chain(spare, tunes), 0)


def verses_of(score: Score, track_index: int) -> list[Verse]:
    ids = sung_notes(score, track_index)["id"].tolist()
    verses: list[Verse] = []
    for place, note_id in enumerate(ids):
        for syllable in score.lyrics.get(note_id, ()):
            verses += [[] for _ in range(syllable.verse - len(verses))]
            verse = verses[syllable.verse - 1]
            verse += [*[None] * (place - len(verse)), syllable]
    for verse in verses:
        if verse and verse[-1] and verse[-1].extended:
            verse.append(None)
    return verses


def whole_verses(score: Score, track_index: int) -> list[Verse]:
    """Return the sung verses, each followed by its spare words."""
    spares = parse_verses(score.tracks[track_index].spare_words)
    pairs = zip_longest(verses_of(score, track_index), spares, fillvalue=Verse())
    return [_trimmed(sung) + spare if any(spare) else sung for sung, spare in pairs]


def line_ends(score: Score, track_index: int) -> list[bool]:
    """Say of each sung note whether a line of verse is likely to end with it."""
    notes = sung_notes(score, track_index)
    if not len(notes):
        return []
    rests = np.append(notes["start_tick"][1:], 0) - end_ticks(notes) >= score.ticks_per_quarter
    is_long = notes["length_ticks"] >= 3 * np.median(notes["length_ticks"])
    ends: list[bool] = (np.isin(notes["start_tick"], score.fermatas) | rests | is_long).tolist()
    return ends


def set_verses(score: Score, track_index: int, verses: Sequence[Verse]) -> Score:
    """Replace a track's words. Those past its last note are kept as its spare words."""
    ids = sung_notes(score, track_index)["id"].tolist()
    own = set(ids)  # a second singer in the track keeps their words
    lyrics = {note_id: sung for note_id, sung in score.lyrics.items() if note_id not in own}
    for verse in verses:
        for note_id, syllable in zip(ids, verse, strict=False):
            if syllable:
                lyrics[note_id] = (*lyrics.get(note_id, ()), syllable)
    spares = [_trimmed(verse)[len(_trimmed(verse[: len(ids)])) :] for verse in verses]
    spare_words = verses_text(spares) if any(spares) else ""
    return change_track(replace(score, lyrics=lyrics), track_index, spare_words=spare_words)


def _trimmed(verse: Verse) -> Verse:
    return verse[: max((place + 1 for place, each in enumerate(verse) if each), default=0)]


def syllable_of(score: Score, note_id: int, verse: int) -> Syllable | None:
    return next((each for each in score.lyrics.get(note_id, ()) if each.verse == verse), None)


def set_syllable(score: Score, note_id: int, verse: int, syllable: Syllable | None) -> Score:
    """Change or remove one syllable, and leave the rest where they are."""
    lyrics = dict(score.lyrics)
    sung = [each for each in lyrics.pop(note_id, ()) if each.verse != verse]
    if sung := sung + ([syllable] if syllable else []):
        lyrics[note_id] = tuple(sorted(sung, key=lambda each: each.verse))
    return replace(score, lyrics=lyrics)
