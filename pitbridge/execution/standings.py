"""What the run has learnt about tests that cannot simply be trusted."""

import threading
from enum import Enum, auto

from pitbridge.export.coverage import Coverage


class Standing(Enum):
    SOUND = auto()
    # It passes only after other tests of its class.
    WITH_CLASS = auto()
    # It passes only the first time in a JVM.
    ONCE_PER_JVM = auto()
    FLAKY = auto()
    # It passed when coverage was taken, and now always fails.
    BROKEN = auto()


class Standings:
    def __init__(self, coverage: Coverage) -> None:
        # Only tests that were examined in a fresh JVM have an entry.
        self.examined: dict[int, Standing] = {}
        # These may share a port or a file with others, so nothing else runs beside them.
        self.touchy = {number for number, test in enumerate(coverage.tests) if test.wavered}
        self.vetted: set[int] = set()
        self._kills: dict[int, tuple[int, bool]] = {}
        self._rechecked: set[int] = set()
        self._lock = threading.Lock()

    def of(self, test: int) -> Standing:
        return self.examined.get(test, Standing.SOUND)

    def can_kill(self, test: int) -> bool:
        return self.of(test) not in (Standing.FLAKY, Standing.BROKEN)

    @property
    def flaky(self) -> list[int]:
        return [test for test, standing in self.examined.items() if standing == Standing.FLAKY]

    def note_kill(self, mutant: int, test: int, undisturbed: bool) -> None:
        with self._lock:
            self._kills[mutant] = (test, undisturbed)

    def take_new_killers(self) -> list[int]:
        with self._lock:
            new = {test for test, _ in self._kills.values()} - self._rechecked - self.examined.keys()
            self._rechecked |= new
            return sorted(new)

    def take_revoked(self) -> list[int]:
        """Mutants whose killer has since turned out flaky, or touchy when it had not run by itself."""
        with self._lock:
            revoked = [
                mutant
                for mutant, (test, undisturbed) in self._kills.items()
                if not self.can_kill(test) or (test in self.touchy and not undisturbed)
            ]
            for mutant in revoked:
                del self._kills[mutant]
            return revoked
