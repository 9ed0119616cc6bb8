"""Adding, deleting and reordering tracks, and moving notes between them."""

from dataclasses import replace
from itertools import count

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.edits import change_track, notes_with, remove_notes
from bachbyte_desktop.score.notes import DRUM_CHANNEL, NoteIds, Notes, changed, join
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track


def add_track(score: Score) -> Score:
    """Add an empty track after the others, played by the last pitched one's instrument."""
    taken = {track.name for track in score.tracks}
    names = (f"Track {number}" for number in count(len(score.tracks) + 1))
    added = Track(next(name for name in names if name not in taken))
    for track in score.tracks:
        if DRUM_CHANNEL not in track.notes["channel"][:1]:
            added = replace(added, program=track.program, bank=track.bank)
    return replace(score, tracks=(*score.tracks, added))


def delete_track(score: Score, index: int) -> Score:
    if len(score.tracks) == 1:
        raise BachByteError("A piece needs at least one track.")
    score = remove_notes(score, score.tracks[index].notes["id"])
    return replace(score, tracks=score.tracks[:index] + score.tracks[index + 1 :])


def move_track(score: Score, index: int, new_index: int) -> Score:
    tracks = list(score.tracks)
    tracks.insert(new_index, tracks.pop(index))
    return replace(score, tracks=tuple(tracks))


def at_home_in(track: Track, notes: Notes) -> Notes:
    """Give notes from elsewhere the track's channel, and leave their staff to the engraver."""
    channel = track.notes["channel"][0] if len(track.notes) else notes["channel"]
    return changed(notes, channel=channel, voice=0, staff=0)


def move_to_track(score: Score, ids: NoteIds, index: int) -> Score:
    """Hand notes to another track. They keep their ids, and so their syllables."""
    moving = join(notes for each, notes in enumerate(notes_with(score, ids)) if each != index)
    target = score.tracks[index]
    without = replace(remove_notes(score, np.array(moving["id"])), lyrics=score.lyrics)
    return change_track(without, index, notes=join([target.notes, at_home_in(target, moving)]))
