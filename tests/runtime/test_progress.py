import time

from pitbridge.runtime.progress import Progress


def half_done_after_ten_seconds(monkeypatch):
    progress = Progress()
    progress.begin("Round 1", 2)
    progress.advance()
    later = time.monotonic() + 10
    monkeypatch.setattr(time, "monotonic", lambda: later)
    return progress


def test_time_left_includes_later_rounds(monkeypatch):
    progress = half_done_after_ten_seconds(monkeypatch)
    progress.expected_later = lambda: 4

    assert progress.line().plain.startswith("Round 1: 1 of 2, about 50.")


def test_long_wait_is_named(monkeypatch):
    progress = half_done_after_ten_seconds(monkeypatch)
    progress.waiting_for = lambda: "CartTest.adds"

    assert progress.line().plain == "Round 1: 1 of 2, waiting for CartTest.adds"


def test_time_left_is_of_the_step_alone_where_other_work_follows(monkeypatch):
    assert half_done_after_ten_seconds(monkeypatch).line().plain.endswith(" s left in this step")


def test_forecast_takes_the_place_of_the_count_and_may_not_know(monkeypatch):
    progress = half_done_after_ten_seconds(monkeypatch)
    progress.expected_later = lambda: 4

    progress.forecast = lambda later: 2.0 * later
    assert progress.line().plain == "Round 1: 1 of 2, about 8.0 s left"
    progress.forecast = lambda later: None
    assert progress.line().plain == "Round 1: 1 of 2, time left unknown"
