from itertools import combinations

import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.revising import more_like, redo_from
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.generation.tasks.continuing import continue_phrase
from bachbyte_desktop.generation.tasks.harmonizing import harmonize
from bachbyte_desktop.progress import CancelledError
from bachbyte_desktop.score.piece import Score
from benchmarks.following import share_different
from tests.generation.asking import BOTH_KINDS, TUNE, overlaps_itself, take
from tests.pieces import QUARTER, heard, piece

REQUESTS = [compose(Score(), 8), continue_phrase(piece(TUNE), None, 8), harmonize(piece(TUNE))]


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_more_takes_differ_from_each_other_and_the_earlier_ones(model):
    request, settings = continue_phrase(piece(TUNE), None, 4), Settings(model=model)
    takes = generate(request, settings)
    takes += generate(request, settings, earlier=takes)
    assert len(takes) == 8
    assert min(share_different(*pair) for pair in combinations(takes, 2)) >= 1 / 3


@pytest.mark.parametrize("model", BOTH_KINDS)
@pytest.mark.parametrize("asked", REQUESTS, ids=lambda request: request.task)
def test_more_like_this_keeps_most_of_a_take(model, asked):
    liked = take(asked, model)
    notes = {(voice, *note) for voice, line in enumerate(heard(liked.score)) for note in line}
    for varied in more_like(liked, Settings(model=model, takes=2)):
        others = {(voice, *note) for voice, line in enumerate(heard(varied.score)) for note in line}
        assert 0.45 < len(notes & others) / len(notes) < 1
        assert varied.score.fermatas == liked.score.fermatas
        assert varied.score.end_tick == liked.score.end_tick
        assert not any(overlaps_itself(track.notes) for track in varied.score.tracks)


@pytest.mark.parametrize("model", BOTH_KINDS)
@pytest.mark.parametrize("asked", REQUESTS, ids=lambda request: request.task)
def test_redoing_the_rest_keeps_the_first_bars(model, asked):
    liked, split = take(asked, model), asked.start_tick // QUARTER + 8
    for redone in redo_from(liked, split * QUARTER, Settings(model=model, takes=2)):
        for old, new in zip(heard(liked.score), heard(redone.score), strict=True):
            assert [note for note in new if note[0] < split] == [n for n in old if n[0] < split]
        assert redone.score != liked.score
        assert len(redone.ids) == redone.score.note_count - asked.score.note_count


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_at_temperature_zero_the_seed_does_not_matter(model):
    request = harmonize(piece(TUNE), key=None)
    one, other = (take(request, model, temperature=0, seed=seed).score for seed in (1, 2))
    assert one == other
    takes = generate(request, Settings(model=model, temperature=0))
    assert len(takes) < 4
    assert "no more different takes" in takes[0].notices[-1]


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_progress_rises_and_can_cancel(model):
    shares = []

    def watch(share):
        shares.append(share)
        if share > 0.2:
            raise CancelledError

    with pytest.raises(CancelledError):
        generate(compose(Score(), 32), Settings(model=model, takes=1), watch)
    assert shares == sorted(shares)
    assert len(shares) > 3
    assert shares[-1] < 0.3


@pytest.mark.parametrize(
    "wrong", [{"takes": 0}, {"takes": 9}, {"temperature": float("nan")}, {"seed": -1}]
)
def test_settings_out_of_bounds_are_refused(wrong):
    with pytest.raises(BachByteError):
        Settings(**wrong)
