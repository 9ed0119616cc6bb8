"""Whatever is asked of whichever model, the user's notes are safe."""

from dataclasses import replace

import numpy as np
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.request import Development, Task, Texture
from bachbyte_desktop.generation.settings import Model, Settings, Smoothing, Step
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.generation.tasks.continuing import continue_phrase
from bachbyte_desktop.generation.tasks.filling import fill, fill_notes
from bachbyte_desktop.generation.tasks.harmonizing import harmonize
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.notes import end_ticks, make_notes, sounding, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track
from tests.generation.asking import overlaps_itself
from tests.pieces import QUARTER

METERS = [Meter.parse(each) for each in ("4/4", "3/4", "6/8", "2/2", "5/8", "9/8", "1/4", "3/16")]
VOICES = st.sets(st.integers(0, 3), min_size=1)


@st.composite
def scores(draw):
    chance = np.random.default_rng(draw(st.integers(0, 10**6)))
    meter = draw(st.sampled_from(METERS))
    pickup = draw(st.sampled_from([0, 0, QUARTER // 2]))
    score = Score(meters=(MeterChange(0, meter, pickup),))
    if draw(st.booleans()):
        change = MeterChange(score.bars.numbered(2).start_tick, draw(st.sampled_from(METERS)))
        score = replace(score, meters=(*score.meters, change))
    if draw(st.integers(0, 3)) == 0:
        score = replace(score, tracks=tuple(Track(f"Track {number}") for number in range(4)))
    units = draw(st.sampled_from([[480], [240, 480, 960], [120, 160, 360, 480], [37, 455, 1500]]))
    for track in sorted(draw(VOICES)):
        lengths = chance.choice(units, draw(st.integers(1, 14)))
        centre = draw(st.sampled_from([70 - 7 * track] * 4 + [3, 124]))
        notes = make_notes(
            lengths.cumsum() - lengths,
            lengths,
            (centre + chance.integers(-5, 6, len(lengths))).clip(0, 127),
            locked=chance.random(len(lengths)) < 0.15,
        )
        score = add_notes(score, track, where(notes, (chance.random(len(notes)) < 0.85)))
    starts = score.all_notes()["start_tick"]
    return replace(
        score, fermatas=tuple(np.unique(starts[chance.random(len(starts)) < 0.05]).tolist())
    )


def any_request(draw, score):
    notes = score.all_notes()
    first = draw(st.integers(0, 8)) * QUARTER // 2
    last = first + draw(st.integers(1, 16)) * QUARTER // 2
    ids = np.array(notes["id"][sounding(notes, first, last)])
    bars, voices = draw(st.integers(1, 3)), draw(st.none() | VOICES)
    texture = draw(st.sampled_from(Texture))
    builders = [
        lambda: compose(score, bars),
        lambda: continue_phrase(
            score,
            ids,
            bars,
            voices=voices,
            insert=False,
            follow=draw(st.sampled_from([0, 0.2, 0.6, 1])),
            development=draw(st.sampled_from(Development)),
            cadence=draw(st.booleans()),
        ),
        lambda: continue_phrase(score, None, bars, voices=voices),
        lambda: harmonize(score, ids, texture=texture),
        lambda: fill(score, first, last, voices=voices, texture=texture),
        lambda: fill_notes(score, ids),
    ]
    try:
        return draw(st.sampled_from(builders))()
    except BachByteError:
        reject()


@settings(max_examples=100)
@given(scores(), st.data())
def test_fixed_notes_come_back_and_new_ones_keep_to_their_room(score, data):
    request = any_request(data.draw, score)
    chosen = Settings(
        model=data.draw(st.sampled_from([*Model, Model.RNN])),
        step=data.draw(st.sampled_from(Step)),
        smoothing=data.draw(st.sampled_from(Smoothing)),
        temperature=data.draw(st.sampled_from([0, 0.8, 2])),
        takes=data.draw(st.integers(1, 2)),
    )
    before = score.all_notes()
    inside = (before["start_tick"] >= request.start_tick) & (end_ticks(before) <= request.end_tick)
    for take in generate(request, chosen):
        after = take.score.all_notes()
        kept = set(after.tolist())
        assert kept >= set(request.score.all_notes().tolist())
        may_go = inside & ~before["locked"] & (request.task is not Task.COMPOSE)
        assert kept >= set(before[~may_go].tolist())

        added = after[np.isin(after["id"], take.ids)]
        assert len(added) == len(after) - request.score.note_count > 0
        assert added["start_tick"].min() >= request.start_tick
        assert end_ticks(added).max() <= request.end_tick
        assert added["length_ticks"].min() > 0
        assert 0 <= added["pitch"].min() <= added["pitch"].max() <= 127
        tracks = [part.track_index for part in request.parts]
        for part in request.free_parts:
            # Notes a few ticks apart are heard as a chord, and then chords go on.
            is_alone = tracks.count(part.track_index) == 1
            own = (
                take.score.tracks[part.track_index].notes
                if is_alone
                else take.draft.lines[part.voice]
            )
            assert not overlaps_itself(own)
