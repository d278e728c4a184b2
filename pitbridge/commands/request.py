"""What to do with the mutants of an export. The command line imports this at start-up, so it needs no library."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pitbridge.model.limits import Limits
from pitbridge.reports.formats import Format
from pitbridge.selection.options import Goal, Selection


class Shard(NamedTuple):
    # From 1 to `total`.
    number: int
    total: int

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"


@dataclass(frozen=True)
class Request:
    selection: Selection = field(default_factory=Selection)
    goal: Goal = field(default_factory=Goal)
    limits: Limits = field(default_factory=Limits)
    # The share of the covered mutants to run after the estimate, likeliest survivors first.
    find_survivors: float = 0.0
    audit: int = 0
    baseline: Path | None = None
    formats: tuple[Format, ...] = (Format.HTML,)
    explain: bool = False
