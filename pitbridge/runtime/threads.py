"""Work that runs side by side, one thread for each job."""

from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

from pitbridge.runtime.processes import Children


def in_lanes(count: int, children: Children, work: Callable[[int], None]) -> None:
    """Call `work` with each lane's number. The first error or interruption ends them all."""
    with ThreadPoolExecutor(count) as threads:
        lanes = [threads.submit(work, lane) for lane in range(count)]
        try:
            while True:
                # With a time limit, because Windows delivers Ctrl-C to no other wait.
                done, running = wait(lanes, timeout=0.5, return_when=FIRST_EXCEPTION)
                for lane in done:
                    lane.result()
                if not running:
                    return
        except BaseException:
            children.stop()
            raise
