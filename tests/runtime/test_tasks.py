import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pitbridge.runtime.cores import Cores
from pitbridge.runtime.tasks import TaskQueue


def work_through(queue, threads=4):
    with ThreadPoolExecutor(threads) as pool:
        for future in [pool.submit(queue.work) for _ in range(threads)]:
            future.result()


def test_more_is_asked_for_while_a_long_task_runs_and_again_after_it():
    done, released = [], threading.Event()
    later = [[lambda: (done.append("beside"), released.set())]]

    def long():
        assert released.wait(30)
        later.append([lambda: done.append("after")])

    queue = TaskQueue(Cores(2), lambda: later.pop() if later else [])
    queue.waiting.append(long)

    work_through(queue)

    assert done == ["beside", "after"]


def test_failed_task_ends_every_thread():
    queue = TaskQueue(Cores(1), list)
    queue.waiting.append(lambda: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        work_through(queue)
