"""Picks out the notes in view, and says in what ink each is drawn."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from bachbyte_desktop.editor.gestures.hit import NARROWEST_NOTE
from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.score.edits import id_table
from bachbyte_desktop.score.notes import NO_NOTES, Notes, join, where
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import Colours, colours, mixed

Pixels = NDArray[np.int32]
OVERHANG = 8  # logical pixels, enough to hide a rounded end


class Look(IntEnum):
    """In rising order of what is drawn on top."""

    DIMMED = 1
    PLAIN = 2
    ACTIVE = 3
    TAKE = 4
    SELECTED = 5


# An ink is one byte: a look, then a voice's colour, then whether the note is locked. 0 is no ink.
LOOK_SHIFT = 5
VOICE_BITS = 0b11110


def ink_of(look: Look, track_index: int, locked: bool = False) -> int:
    return look << LOOK_SHIFT | track_index % len(colours().voices) << 1 | locked


def parts_of(ink: int, theme: Colours) -> tuple[Look, QColor, bool]:
    return Look(ink >> LOOK_SHIFT), theme.voice((ink & VOICE_BITS) >> 1), bool(ink & 1)


@cache
def flat_colours(theme: Colours) -> NDArray[np.uint32]:
    """Return one colour for each ink, for notes that are too small to have an outline."""
    table = np.zeros(256, np.uint32)
    for look in Look:
        other, share = {
            Look.DIMMED: (theme.row_in_scale, 0.65),
            Look.TAKE: (theme.row_in_scale, 0.35),
            Look.SELECTED: (theme.selected_outline, 0.5),
        }.get(look, (theme.row_in_scale, 0))
        for index, voice in enumerate(theme.voices):
            colour = mixed(voice, other, share)
            table[ink_of(look, index)] = colour.rgb()
            table[ink_of(look, index, True)] = mixed(colour, theme.disabled_text, 0.55).rgb()
    return table


def to_pixels(places: NDArray[np.float64], scale: float) -> Pixels:
    """Return the first pixel of the screen whose middle lies past each place."""
    return np.ceil(places * scale - 0.5).astype(np.int32)


@dataclass(frozen=True, eq=False)
class Placed:
    """Notes with their inks, and their ends in real pixels, cut off just outside the view."""

    notes: Notes
    inks: NDArray[np.uint8]
    view: Viewport
    scale: float

    def __len__(self) -> int:
        return len(self.notes)

    @cached_property
    def lefts(self) -> Pixels:
        return self._pixels(self.notes["start_tick"])

    @cached_property
    def rights(self) -> Pixels:
        return self._pixels(self.notes["start_tick"] + self.notes["length_ticks"])

    def _pixels(self, ticks: NDArray[np.int64]) -> Pixels:
        xs = self.view.x_of(ticks.astype(np.float64))
        return to_pixels(xs.clip(-OVERHANG, self.view.width + OVERHANG, out=xs), self.scale)


class Placer:
    """Places a scene's notes once for all the parts that draw them."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._still = self._held = Placed(NO_NOTES, np.zeros(0, np.uint8), Viewport(), 1)
        self._still_state: tuple[object, ...] = ()
        self._held_state: tuple[object, ...] = ()

    def still(self, scale: float) -> Placed:
        """Return the notes that no gesture holds: the same object, until they change."""
        scene = self._scene
        dims = scene.workbench.choices.dims_other_voices
        shown = (scene.showing, scene.take, scene.selection, scene.preview.hidden)
        state = (*shown, scene.document.active_track, dims, scene.view, scale)
        if state != self._still_state:
            self._still_state, self._still = state, self._place_still(scale, dims)
        return self._still

    def held(self, scale: float) -> Placed:
        scene = self._scene
        view = scene.view_of(scene.gesture.score) if scene.gesture else scene.view
        state = (scene.preview, view, scale)
        if state != self._held_state:
            parts = [(index, _in_view(notes, view)) for index, notes in scene.preview.held]
            inks = [np.full(len(notes), ink_of(Look.SELECTED, i), np.uint8) for i, notes in parts]
            self._held_state = state
            self._held = _joined([notes for _, notes in parts], inks, view, scale)
        return self._held

    def _place_still(self, scale: float, dims: bool) -> Placed:
        scene, parts, inks = self._scene, [], []
        looks = np.zeros(scene.score.next_note_id, np.uint8)
        for chosen, look in ((scene.selection, Look.SELECTED), (scene.take, Look.TAKE)):
            if chosen:
                looks[chosen.ids[chosen.ids < len(looks)]] = look << LOOK_SHIFT
        hidden = id_table(scene.score, scene.preview.hidden.ids) if scene.preview.hidden else None
        for index, track in enumerate(scene.score.tracks):
            notes = _in_view(track.notes, scene.view)
            if hidden is not None:
                notes = where(notes, ~hidden.take(notes["id"]))
            other = Look.DIMMED if dims else Look.PLAIN
            look = Look.ACTIVE if index == scene.document.active_track else other
            ink = np.maximum(looks.take(notes["id"]), look << LOOK_SHIFT)
            voice = ink_of(look, index, track.locked) % (1 << LOOK_SHIFT)
            parts.append(notes)
            inks.append(ink | notes["locked"].view(np.uint8) | np.uint8(voice))
        return _joined(parts, inks, scene.view, scale)


def _in_view(notes: Notes, view: Viewport) -> Notes:
    starts = notes["start_tick"]
    seen = starts <= view.end_tick
    if view.scroll_x:
        seen &= starts + notes["length_ticks"] >= view.tick_at(-NARROWEST_NOTE)
    rows = np.flatnonzero(seen)
    if not len(rows):
        return notes[:0]
    # A few notes out of view cost less than a copy of all those in it.
    between = notes[rows[0] : rows[-1] + 1]
    return between if len(between) < 1.1 * len(rows) else notes.take(rows)


def _joined(
    parts: list[Notes], inks: list[NDArray[np.uint8]], view: Viewport, scale: float
) -> Placed:
    filled = [notes for notes in parts if len(notes)]
    notes = filled[0] if len(filled) == 1 else join(filled)
    return Placed(notes, np.concatenate([np.zeros(0, np.uint8), *inks]), view, scale)
