"""Work that runs side by side, one thread for each job."""

from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress

from pitbridge.runtime.processes import Children, Stopped


def in_threads(
    count: int, children: Children, work: Callable[[int], None], gives_up: Callable[[], bool] = bool
) -> bool:
    """Call `work` with each thread's number. The first error or interruption ends them all.

    So does `gives_up`, after which the result is False, and new children can be started.
    """
    with ThreadPoolExecutor(count) as pool:
        futures = [pool.submit(work, number) for number in range(count)]
        try:
            while True:
                # With a time limit, because Windows delivers Ctrl-C to no other wait.
                done, running = wait(futures, timeout=0.5, return_when=FIRST_EXCEPTION)
                for future in done:
                    future.result()
                if not running:
                    return True
                if gives_up():
                    break
            with children.broken_off():
                for future in running:
                    with suppress(Stopped):
                        future.result()
        except BaseException:
            children.stop()
            raise
    children.raise_if_stopped()
    return False
