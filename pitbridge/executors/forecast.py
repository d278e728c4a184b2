"""How long the two stages will still take. It serves only the progress line."""

import threading
import time
from collections.abc import Callable, Container, Iterable

from pitbridge.model.arrays import Floats

# A mutant's time in the screen grows this slowly with that of its tests, since most are killed by their first.
COST_EXPONENT = 0.25
# The first mutants also pay for warming the workers up, so their pace says little.
FEWEST_SCREENED = 10
# Planning takes time, so it is done again only once the survivors have grown by this factor.
GROWTH_BETWEEN_PLANS = 1.3
# More survivors mostly fill the same pools, so the pools' time grows this slowly with their number.
POOLS_EXPONENT = 0.25
# The same for the tries alone, since a run for a margin finishes only some of them.
ALONE_EXPONENT = 0.5
# Many tries end before their limit, or wait without a core.
SHARE_OF_TRIES_ON_A_CORE = 0.5
# Past this share of the time expected for the pools, what is left depends on whether the last ones fail.
FORESEEN_SHARE_OF_POOLS = 0.8


class Forecast:
    """For all batches of a run, so that a new round begins with the pace of the last."""

    def __init__(
        self, test_seconds: Floats, context_seconds: Floats, seconds_to_confirm: Callable[[list[int]], float], jobs: int
    ) -> None:
        """For each mutant, the arrays have what all of its tests take, and what its new application contexts will."""
        self._costs, self._context_seconds = test_seconds**COST_EXPONENT, context_seconds / jobs
        self._seconds_to_confirm, self._jobs = seconds_to_confirm, jobs
        self._lock = threading.Lock()
        self._waiting: set[int] = set()
        self._mean_cost = self._mean_context_seconds = 0.0
        # Running totals of cost and of seconds, after each mutant that was screened.
        self._totals = [(0.0, 0.0)]
        self._last_screened = time.monotonic()
        # These hold only mutants without a verdict.
        self._survivors: list[int] = []
        self._seconds_alone: dict[int, float] = {}
        self._last_doubt = 0.0
        # A number of survivors, and the seconds of their pools.
        self._planned = (0, 0.0)

    def begin(self, unscreened: Iterable[int]) -> None:
        with self._lock:
            self._waiting, self._last_screened = set(unscreened), time.monotonic()
            if waiting := list(self._waiting):
                self._mean_cost = self._costs[waiting].mean()
                self._mean_context_seconds = self._context_seconds[waiting].mean()

    def note_screened(self, mutant: int, is_alive: bool = False, seconds_alone: float = 0) -> None:
        """A mutant with `seconds_alone` is in doubt, and will most likely be killed in that time."""
        with self._lock:
            now, (cost, seconds) = time.monotonic(), self._totals[-1]
            # Its contexts are reckoned apart from the pace.
            spent = max(now - self._last_screened - self._context_seconds[mutant], 0)
            self._totals.append((cost + self._costs[mutant], seconds + spent))
            self._last_screened = now
            self._waiting.discard(mutant)
            if seconds_alone:
                self._seconds_alone[mutant] = seconds_alone
            elif is_alive:
                self._survivors.append(mutant)

    def drop_doubt(self, mutant: int) -> None:
        """It has been tried alone."""
        with self._lock:
            self._seconds_alone.pop(mutant, None)
            self._last_doubt = time.monotonic()

    def keep_only(self, mutants: Container[int]) -> None:
        """The other mutants so far will not be finished."""
        with self._lock:
            self._survivors, self._planned = [each for each in self._survivors if each in mutants], (0, 0.0)
            self._seconds_alone = {each: own for each, own in self._seconds_alone.items() if each in mutants}

    def note_confirmed(self) -> None:
        """Every mutant so far has its verdict."""
        with self._lock:
            self._survivors, self._seconds_alone, self._planned = [], {}, (0, 0.0)

    def seconds_left(self, later: int) -> float | None:
        """None if it cannot be told. `later` more mutants are expected after this batch."""
        with self._lock:
            screened, waiting = len(self._totals) - 1, list(self._waiting)
            if not screened or (waiting and screened < FEWEST_SCREENED):
                return None
            cost = self._costs[waiting].sum() + later * self._mean_cost
            screen = cost * self._pace() + self._context_seconds[waiting].sum() + later * self._mean_context_seconds
            growth = 1 + (len(waiting) + later) / screened
            tries = self._seconds_alone.values()
            alone = max([SHARE_OF_TRIES_ON_A_CORE * growth**ALONE_EXPONENT * sum(tries) / self._jobs, *tries])
            spent = 0 if waiting else time.monotonic() - max(self._last_screened, self._last_doubt)
            # Pools begin once the tries alone leave them a core.
            if len(self._seconds_alone) >= self._jobs:
                spent = min(spent, alone)
            survivors = list(self._survivors)
        # Pools that fail add to the plan, but it rests on the tests' times with probes, which pools do not have.
        pools = self._seconds_of_pools(survivors, growth)
        return float(screen + alone + pools - spent) if spent <= alone + FORESEEN_SHARE_OF_POOLS * pools else None

    def _pace(self) -> float:
        """Of the later half of the mutants so far, for which the workers were warm."""
        (cost_then, seconds_then), (cost, seconds) = self._totals[(len(self._totals) - 1) // 2], self._totals[-1]
        return (seconds - seconds_then) / (cost - cost_then)

    def _seconds_of_pools(self, survivors: list[int], growth: float) -> float:
        if len(survivors) > GROWTH_BETWEEN_PLANS * self._planned[0]:
            self._planned = len(survivors), self._seconds_to_confirm(survivors)
        count, seconds = self._planned
        return float(seconds * (growth * len(survivors) / max(count, 1)) ** POOLS_EXPONENT)
