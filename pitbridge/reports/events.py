"""What `pitbridge watch` tells. With `--json`, each is one line."""

import json
from dataclasses import dataclass
from typing import Any

from pitbridge.reports.shown import ShownMutant

EVENTS_FORMAT = 1
MOST_TESTS_LISTED = 20


@dataclass(frozen=True)
class Saved:
    files: list[str]


@dataclass(frozen=True)
class Verdicts:
    """On what the user has just been working on."""

    killed: list[ShownMutant]
    new: list[ShownMutant]
    left: list[ShownMutant]
    judged: int
    # Of those in `new` and `left`: how many a run of the whole suite may yet kill.
    unconfirmed: int
    # How many more will be judged before `Settled`.
    pending: int
    # Why the build tool had to run. None if it did not.
    build_tool: str | None
    seconds: float


@dataclass(frozen=True)
class Reason:
    mutant: ShownMutant


@dataclass(frozen=True)
class Settled:
    """Nothing is left to do until the next save."""

    killed: list[ShownMutant]
    new: list[ShownMutant]
    # Of the watched mutants.
    detected: int
    undetected: int
    not_run: int


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Error:
    cause: str
    details: list[str]
    next_step: str


Event = Saved | Verdicts | Reason | Settled | Note | Error


def event_line(event: Event) -> str:
    fields = {"event": type(event).__name__.lower(), "format": EVENTS_FORMAT, **vars(event)}
    return json.dumps(fields, default=_as_json)


def _as_json(shown: ShownMutant) -> dict[str, Any]:
    return shown.as_json() | {"covering_tests": shown.covering_tests[:MOST_TESTS_LISTED]}
