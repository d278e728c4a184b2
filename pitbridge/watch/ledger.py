"""What `watch` has told the user of each mutant, and which mutants it still owes a verdict."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from pitbridge.model.verdict import DETECTED, Status


class News(NamedTuple):
    """Keys."""

    # Undetected before, and detected now.
    killed: list[str]
    # Undetected now, and not known to have been before.
    new: list[str]
    # Undetected before and now.
    left: list[str]


class Ledger:
    def __init__(self, statuses: Mapping[str, Status]) -> None:
        self._told = dict(statuses)
        # Keys whose verdicts the user is waiting for. A save that interrupts their run leaves them here.
        self.urgent: set[str] = set()
        # Keys that a save has touched, or whose verdicts it has voided.
        self.owed: set[str] = set(statuses)

    def copy(self) -> "Ledger":
        other = Ledger(self._told)
        other.urgent, other.owed = set(self.urgent), set(self.owed)
        return other

    def add_save(
        self, keys: Collection[str], steady: Collection[str], edited: Iterable[str], reached: Collection[str]
    ) -> None:
        """Of all present `keys`, the `steady` ones mean the mutants that they meant before."""
        self._told = {key: status for key, status in self._told.items() if key in steady}
        self.urgent |= {*edited, *(key for key in reached if key in self._told and self._told[key] not in DETECTED)}
        self.urgent.intersection_update(keys)
        self.owed |= {*self.urgent, *reached}
        self.owed.intersection_update(keys)

    def tell(self, statuses: Mapping[str, Status]) -> News:
        news = News([], [], [])
        for key, status in statuses.items():
            was_undetected = key in self._told and self._told[key] not in DETECTED
            if status not in DETECTED:
                (news.left if was_undetected else news.new).append(key)
            elif was_undetected:
                news.killed.append(key)
        self._told |= statuses
        self.urgent -= statuses.keys()
        return news
