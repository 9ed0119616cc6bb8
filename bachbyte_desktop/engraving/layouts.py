"""Whether a piece is set as a hymn on two staves or in open score."""

from dataclasses import replace

import numpy as np

from bachbyte_desktop.engraving.page_setup import LayoutChoice
from bachbyte_desktop.formats.musicxml.writing.layout import Layout, suits_hymn_layout
from bachbyte_desktop.score.notes import Notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.underlay import melody_track, sung_notes
from bachbyte_desktop.theory.choir import choir_of

_LEAST_SHARE_TOGETHER = 0.85  # of their syllables, for voices to read one line of words
_MOST_SHARE_DIVIDED = 0.05


def layout_for(score: Score, choice: LayoutChoice) -> Layout:
    """Left to choose, take two staves for a choir that sings its words together."""
    if choice == "open" or not suits_hymn_layout(score):
        return "open"
    if choice == "hymn":
        return "hymn"
    in_use = [index for index, track in enumerate(score.tracks) if len(track.notes)]
    if [voice.track_index for voice in choir_of(score) if voice.part is not None] != in_use:
        return "open"
    if any(_divides(score.tracks[index].notes) for index in in_use):
        return "open"
    lead = _syllable_ticks(score, melody_track(score))
    others = (_syllable_ticks(score, index) for index in in_use)
    together = (len(ticks.keys() & lead) >= _LEAST_SHARE_TOGETHER * len(ticks) for ticks in others)
    return "hymn" if all(together) else "open"


def with_words_for_all(score: Score) -> Score:
    """Print the melody's words under each voice that has none and sings in step with it."""
    lead = _syllable_ticks(score, melody_track(score))
    lyrics = dict(score.lyrics)
    for voice in choir_of(score) if lead else ():
        if voice.part is None or _syllable_ticks(score, voice.track_index):
            continue
        notes = sung_notes(score, voice.track_index)
        if np.isin(list(lead), notes["start_tick"]).all():
            rows = notes[["id", "start_tick"]].tolist()
            lyrics |= {own: score.lyrics[lead[tick]] for own, tick in rows if tick in lead}
    return replace(score, lyrics=lyrics)


def with_verse_numbers(score: Score) -> Score:
    """Put "1." and so on before the first syllable of each verse, if a voice has several."""
    lyrics = dict(score.lyrics)
    for index in range(len(score.tracks)):
        ids = _syllable_ticks(score, index).values()
        firsts = {each.verse: note_id for note_id in reversed(ids) for each in lyrics[note_id]}
        for verse, note_id in firsts.items() if len(firsts) > 1 else ():
            lyrics[note_id] = tuple(
                replace(each, text=f"{verse}.\u00a0{each.text}")
                if each.verse == verse and not each.text[:1].isdigit()
                else each
                for each in lyrics[note_id]
            )
    return replace(score, lyrics=lyrics)


def _divides(notes: Notes) -> bool:
    """Say whether a voice is often in two parts, which would tangle with another on its staff."""
    return bool((np.diff(notes["start_tick"]) == 0).sum() > _MOST_SHARE_DIVIDED * len(notes))


def _syllable_ticks(score: Score, track_index: int) -> dict[int, int]:
    """Return the ids of a track's notes that have words, by their start."""
    rows = score.tracks[track_index].notes[["id", "start_tick"]].tolist() if score.lyrics else []
    return {tick: note_id for note_id, tick in rows if note_id in score.lyrics}
