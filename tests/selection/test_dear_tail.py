import numpy as np

from pitbridge.selection.dear_tail import DearTail

DRAWS = list(range(400))


def test_dear_draws_are_left_open_only_as_far_as_the_margin_bears():
    assert DearTail(2, 4000).left_open(DRAWS, np.full(400, 10.0), {7, 3, 9, 5, 999}) == {3, 5, 7}
    assert DearTail(0, 4000).left_open(DRAWS, np.full(400, 10.0), {7}) == set()


def test_draw_that_was_to_be_finished_stays_so_when_the_rounds_are_repeated():
    tail = DearTail(2, 4000)
    first = tail.left_open(DRAWS[:200], np.full(200, 20.0), {3, 5})

    assert (first, tail.left_open(DRAWS, np.full(400, 10.0), {3, 5, 300})) == ({3}, {3, 300})
    assert tail.left_open(DRAWS[:200], np.full(200, 20.0), {3, 5, 300}) == first


def test_nothing_is_left_open_once_every_mutant_is_drawn():
    assert DearTail(2, 400).left_open(DRAWS, np.ones(400), {3}) == set()
