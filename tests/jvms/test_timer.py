import time
from types import SimpleNamespace

import psutil
import pytest

from pitbridge.jvms.timer import Timer
from pitbridge.model.trial import TimeLimit
from pitbridge.runtime.cores import Cores


@pytest.mark.parametrize(
    ("tasks", "share_of_a_core", "seconds"),
    [
        pytest.param(1, 1.0, 10, id="computing alone"),
        pytest.param(1, 0.0, 40, id="waiting alone"),
        pytest.param(10, 0.1, 100, id="computing with nine others"),
    ],
)
def test_a_jvm_gets_its_time_however_many_share_its_core(tasks, share_of_a_core, seconds, monkeypatch):
    clock, cores = SimpleNamespace(now=0), Cores(1)
    monkeypatch.setattr(time, "monotonic", lambda: clock.now)
    monkeypatch.setattr(
        psutil, "Process", lambda _: SimpleNamespace(cpu_times=lambda: (clock.now * share_of_a_core, 0))
    )
    for _ in range(tasks):
        cores.take_back()
    timer = Timer(1, cores, TimeLimit(busy=10, clock=40))

    while not timer.is_overdue():
        clock.now += 0.25

    assert clock.now == pytest.approx(seconds, rel=0.05)


@pytest.mark.parametrize(("test_ends_at", "overdue_at"), [(None, 7), (6, 20)])
def test_a_long_test_has_a_limit_of_its_own_until_it_ends(test_ends_at, overdue_at, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(time, "monotonic", lambda: clock.now)
    monkeypatch.setattr(psutil, "Process", lambda _: SimpleNamespace(cpu_times=lambda: (clock.now, 0)))
    timer = Timer(1, None, TimeLimit(busy=20))

    while not timer.is_overdue():
        if clock.now in (2, test_ends_at):
            timer.begin_test(TimeLimit(busy=5) if clock.now == 2 else TimeLimit())
        clock.now += 0.25

    assert clock.now == pytest.approx(overdue_at, abs=0.3)
