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


def test_time_left_names_what_it_does_not_include(monkeypatch):
    progress = half_done_after_ten_seconds(monkeypatch)
    progress.afterwards = "some runs of all tests"

    assert progress.line().plain.endswith(" s left, and then some runs of all tests")
