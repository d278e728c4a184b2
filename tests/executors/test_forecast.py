import time

import numpy as np
import pytest

from pitbridge.executors.forecast import Forecast

SUITE_SECONDS = 100


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


def after_screening(clock, count, test_seconds, is_alive=False, met_a_limit=False):
    """Each of the first `count` mutants has taken a second."""
    forecast = Forecast(np.array(test_seconds, dtype=float), SUITE_SECONDS, jobs=1)
    forecast.begin(range(len(test_seconds)))
    for mutant in range(count):
        clock[0] += 1
        forecast.note_screened(mutant, is_alive, met_a_limit)
    return forecast


def test_first_few_mutants_tell_nothing(clock):
    assert after_screening(clock, 3, [1] * 40).seconds_left(0) is None


def test_time_left_has_the_screen_the_later_rounds_and_a_run_of_the_suite(clock):
    assert after_screening(clock, 20, [1] * 40).seconds_left(later=50) == pytest.approx(20 + 50 + SUITE_SECONDS)


def test_cheap_mutants_that_follow_dear_ones_count_for_less(clock):
    forecast = after_screening(clock, 20, [16] * 20 + [1] * 20)

    assert forecast.seconds_left(0) == pytest.approx(10 + SUITE_SECONDS)
    assert forecast.seconds_left(later=40) == pytest.approx(10 + 30 + SUITE_SECONDS)


def test_survivors_and_hangs_add_their_time(clock):
    assert after_screening(clock, 30, [1] * 30, is_alive=True).seconds_left(0) == pytest.approx(3 * SUITE_SECONDS)
    assert after_screening(clock, 30, [1] * 30, True, met_a_limit=True).seconds_left(0) > 2 * SUITE_SECONDS


def test_time_left_falls_while_pools_run_and_is_unknown_once_they_take_long(clock):
    forecast = after_screening(clock, 20, [1] * 20)

    clock[0] += 30
    assert forecast.seconds_left(0) == pytest.approx(SUITE_SECONDS - 30)
    clock[0] += SUITE_SECONDS
    assert forecast.seconds_left(0) is None
