"""What a run must meet. The command line imports this at start-up, so it needs no library."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """Thresholds are in percent."""

    score: float | None = None
    strength: float | None = None
    # Thresholds of modules and packages, each after its name.
    parts: tuple[tuple[str, float], ...] = ()
    survivors: int | None = None
    ratchet: bool = False
    # Accepted survivors count neither way in a threshold or in the ratchet.
    ignores_accepted: bool = False

    @property
    def has_gate(self) -> bool:
        return self != Limits(ignores_accepted=self.ignores_accepted)
