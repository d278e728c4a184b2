"""The options that chose the last run's mutants and tests, for commands that build the project again."""

from dataclasses import fields, replace
from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.model.settings import Targets

TARGETS_FORMAT = 1
_FILE = "targets.json"


class _Stored(Struct):
    format: int
    targets: Targets
    # The build arguments that were left out, each up to its `=`.
    withheld: list[str]


def write_last_targets(store: Path, targets: Targets) -> None:
    """With one argument withheld, all are, since the others may depend on it."""
    withheld = targets.arguments_with_values
    kept = replace(targets, build_arguments=()) if withheld else targets
    (store / _FILE).write_bytes(msgspec.json.encode(_Stored(TARGETS_FORMAT, kept, withheld)))


def with_last_targets(store: Path, given: Targets) -> tuple[Targets, list[str]]:
    """Each option that is not given comes from the last run. Also returns the arguments that are needed and lacking."""
    try:
        stored = msgspec.json.decode((store / _FILE).read_bytes(), type=_Stored)
    except (OSError, ValueError):
        return given, []
    names = (field.name for field in fields(Targets))
    merged = replace(stored.targets, **{name: getattr(given, name) for name in names if getattr(given, name)})
    return merged, [] if given.build_arguments else stored.withheld
