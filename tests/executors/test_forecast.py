import time

import numpy as np
import pytest

from pitbridge.executors.forecast import Forecast

POOL_SECONDS = 100


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


def begun(test_seconds, context_seconds=None, jobs=1, plan=lambda survivors: POOL_SECONDS):
    contexts = np.array(context_seconds or [0] * len(test_seconds), dtype=float)
    forecast = Forecast(np.array(test_seconds, dtype=float), contexts, plan, jobs)
    forecast.begin(range(len(test_seconds)))
    return forecast


def screen(forecast, clock, mutants, seconds=1, **found):
    for mutant in mutants:
        clock[0] += seconds
        forecast.note_screened(mutant, **found)
    return forecast


def test_first_few_mutants_tell_nothing(clock):
    assert screen(begun([1] * 40), clock, range(3)).seconds_left(0) is None


def test_time_left_has_the_screen_and_the_later_rounds(clock):
    assert screen(begun([1] * 40), clock, range(20)).seconds_left(later=50) == pytest.approx(20 + 50)


def test_slow_start_of_cold_workers_is_forgotten(clock):
    forecast = screen(begun([1] * 40), clock, range(10), seconds=9)

    assert screen(forecast, clock, range(10, 20)).seconds_left(0) == pytest.approx(20)


def test_cheap_mutants_that_follow_dear_ones_count_for_less(clock):
    forecast = screen(begun([16] * 20 + [1] * 20), clock, range(20))

    assert forecast.seconds_left(0) == pytest.approx(10)
    assert forecast.seconds_left(later=40) == pytest.approx(10 + 30)


def test_mutants_that_come_last_and_start_a_context_count_for_more(clock):
    forecast = begun([1] * 30, [0] * 20 + [8] * 10, jobs=2)

    assert screen(forecast, clock, range(20)).seconds_left(0) == pytest.approx(10 + 10 * 8 / 2)


def test_mutants_in_doubt_share_the_cores_until_each_has_been_tried(clock):
    forecast = screen(begun([1] * 10, jobs=2), clock, range(10), is_alive=True, seconds_alone=8)

    assert forecast.seconds_left(0) == pytest.approx(20)
    for mutant in range(4):
        clock[0] += 2
        forecast.drop_doubt(mutant)
    assert forecast.seconds_left(0) == pytest.approx(12)
    clock[0] += 2
    assert forecast.seconds_left(0) == pytest.approx(10)


def test_one_mutant_in_doubt_cannot_be_spread_over_the_cores(clock):
    forecast = screen(begun([1] * 10, jobs=8), clock, range(9))

    assert screen(forecast, clock, [9], is_alive=True, seconds_alone=8).seconds_left(0) == pytest.approx(8)


def test_mutants_that_will_not_be_finished_cost_nothing(clock):
    forecast = screen(begun([1] * 10, plan=len), clock, range(6), is_alive=True)
    screen(forecast, clock, range(6, 10), is_alive=True, seconds_alone=7).keep_only({0, 1, 9})

    assert forecast.seconds_left(0) == pytest.approx(2 + 7)


def test_pools_are_planned_only_now_and_then_and_grow_with_the_survivors_to_come(clock):
    planned = []
    forecast = begun([1] * 320, plan=lambda survivors: planned.append(len(survivors)) or POOL_SECONDS)

    assert screen(forecast, clock, range(20), is_alive=True).seconds_left(0) == pytest.approx(300 + 2 * POOL_SECONDS)
    for mutant in range(20, 40):
        screen(forecast, clock, [mutant], is_alive=True).seconds_left(0)
    assert planned == [20, 27, 36]


def test_time_left_falls_while_pools_run_and_is_unknown_once_they_take_long(clock):
    forecast = screen(begun([1] * 20), clock, range(20), is_alive=True)

    clock[0] += 30
    assert forecast.seconds_left(0) == pytest.approx(POOL_SECONDS - 30)
    clock[0] += POOL_SECONDS
    assert forecast.seconds_left(0) is None
