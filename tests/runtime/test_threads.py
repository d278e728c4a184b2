import sys
import threading

import pytest

from pitbridge.runtime.processes import Children, Stopped
from pitbridge.runtime.threads import in_threads


def python(children, folder, code):
    return children.start([sys.executable, "-c", code], folder, folder / "log")


def test_giving_up_ends_the_children_and_no_thread_takes_that_for_their_result(tmp_path):
    children, started, results = Children(), [], []

    def work(_):
        started.append(process := python(children, tmp_path, "import time; time.sleep(600)"))
        results.append(children.wait(process))

    assert not in_threads(2, children, work, gives_up=lambda: len(started) == 2)

    assert results == []
    assert all(each.poll() is not None for each in started)
    assert children.wait(python(children, tmp_path, "exit(3)")) == 3


def test_giving_up_does_not_undo_a_stop():
    children, stopped = Children(), threading.Event()

    def gives_up():
        children.stop()
        stopped.set()
        return True

    with pytest.raises(Stopped):
        in_threads(1, children, lambda _: stopped.wait(), gives_up)
