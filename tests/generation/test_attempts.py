import numpy as np

from bachbyte_desktop.generation.rnn.attempts import Attempts


def draw(attempts, costs_by_row):
    logits = np.zeros((len(costs_by_row), 3), np.float32)
    scores = logits - np.float32(costs_by_row)[:, None]
    attempts.note(logits, scores, np.ones(len(logits), bool))


def test_a_cornered_attempt_gives_way_and_the_best_is_traced_through_its_parent():
    attempts = Attempts(sketch_count=2, each=2, temperature=1)
    draw(attempts, [14, 0, 0, 0.1])
    assert attempts.replace_failures(step=2).tolist() == [1, 1, 2, 3]
    draw(attempts, [0, 1, 0.5, 0])
    assert attempts.best_paths(steps=4).tolist() == [[1, 1, 0, 0], [3, 3, 3, 3]]
