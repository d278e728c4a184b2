"""How long the two stages will still take. It serves only the progress line."""

import math
import threading
import time
from collections.abc import Iterable

from pitbridge.model.arrays import Floats

# A mutant's time in the screen grows this slowly with that of its tests, since most are killed by their first.
COST_EXPONENT = 0.25
# The first mutants also pay for warming the workers up, so their pace says little.
FEWEST_SCREENED = 10
# Confirming takes one run of all tests for about this many survivors, and another each time that they double.
SURVIVORS_OF_ONE_RUN = 10
# Later pools wait for earlier ones, so further cores help little.
MOST_POOLS_AT_ONCE = 3
# A mutant that has met a limit in the screen mostly waits out another in a clean JVM.
SECONDS_OF_A_LIMIT = 6.0
# Past this share of the time expected for the pools, what is left depends on whether the last ones fail.
FORESEEN_SHARE_OF_POOLS = 2 / 3


class Forecast:
    """For all batches of a run, so that a new round begins with the pace of the last."""

    def __init__(self, test_seconds: Floats, suite_seconds: float, jobs: int) -> None:
        """`test_seconds` has, for each mutant, what all of its tests take."""
        self._costs, self._suite_seconds, self._jobs = test_seconds**COST_EXPONENT, suite_seconds, jobs
        self._lock = threading.Lock()
        self._waiting: set[int] = set()
        self._screened = self._survivors = self._limits = 0
        self._mean_cost = self._screened_cost = self._screen_seconds = 0.0
        self._last_screened = time.monotonic()

    def begin(self, unscreened: Iterable[int]) -> None:
        with self._lock:
            self._waiting, self._last_screened = set(unscreened), time.monotonic()
            self._mean_cost = self._costs[list(self._waiting)].mean() if self._waiting else self._mean_cost

    def note_screened(self, mutant: int, is_alive: bool, met_a_limit: bool) -> None:
        with self._lock:
            now = time.monotonic()
            self._screen_seconds, self._last_screened = self._screen_seconds + now - self._last_screened, now
            self._waiting.discard(mutant)
            self._screened, self._screened_cost = self._screened + 1, self._screened_cost + self._costs[mutant]
            self._limits += met_a_limit
            self._survivors += is_alive and not met_a_limit

    def note_confirmed(self) -> None:
        """Every mutant so far has its verdict."""
        with self._lock:
            self._survivors = self._limits = 0

    def seconds_left(self, later: int) -> float | None:
        """None if it cannot be told. `later` more mutants are expected after this batch."""
        with self._lock:
            if not self._screened or (self._waiting and self._screened < FEWEST_SCREENED):
                return None
            cost = self._costs[list(self._waiting)].sum() + later * self._mean_cost
            screen = float(cost * self._screen_seconds / self._screened_cost)
            growth = 1 + (len(self._waiting) + later) / self._screened
            runs = math.log2(2 + 2 * growth * self._survivors / SURVIVORS_OF_ONE_RUN)
            pools = self._suite_seconds * max(runs / min(self._jobs, MOST_POOLS_AT_ONCE), 1)
            pools += SECONDS_OF_A_LIMIT * growth * self._limits / self._jobs
            spent = 0 if self._waiting else time.monotonic() - self._last_screened
        return screen + pools - spent if spent < FORESEEN_SHARE_OF_POOLS * pools else None
