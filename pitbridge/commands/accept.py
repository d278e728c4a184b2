"""`accept`: adds entries to the file of accepted survivors."""

from collections.abc import Sequence
from typing import NamedTuple

from pitbridge.commands.lookup import find_mutants, stored_verdicts
from pitbridge.model.settings import Settings
from pitbridge.model.verdict import DETECTED
from pitbridge.runtime.errors import UsageError
from pitbridge.store.accepted import add_accepted, as_pattern, keys_of, read_accepted
from pitbridge.store.export import require_export


class Acceptance(NamedTuple):
    entry: str
    # How many mutants that are known to go undetected it names.
    undetected: int
    is_new: bool


def accept(settings: Settings, names: Sequence[str], reason: str) -> list[Acceptance]:
    """Writes nothing unless every name is good."""
    present = read_accepted(settings.project)
    export = require_export(settings.out, settings.project, first_step="reduce")
    keys, verdicts = export.mutants["key"].tolist(), stored_verdicts(export)
    detected = {keys[number] for number, verdict in verdicts.items() if verdict.status in DETECTED}
    undetected = {keys[number] for number in verdicts} - detected

    def entry_for(name: str) -> str:
        if pattern := as_pattern(name.strip()):
            if not keys_of(pattern, export.mutants):
                raise UsageError(f"{pattern} matches no mutant", "Check its spelling against `pitbridge show`.")
            return pattern
        found = find_mutants(export.scored, name)
        named: list[str] = [keys[number] for number in found.numbers]
        if not found.is_single:
            raise UsageError(
                f"{name} is no key", "To accept many mutants, write class:NAME, method:NAME or calls:NAME."
            )
        if not (alive := [key for key in named if key not in detected]):
            raise UsageError(f"a test detects {name}", "Only a mutant that no test detects needs to be accepted.")
        if len(alive) > 1:
            raise UsageError(f"{name} has {len(alive)} such mutants", "Give the keys of those to accept.", alive)
        return alive[0]

    entries = list(dict.fromkeys(map(entry_for, names)))
    if new := [entry for entry in entries if entry not in present]:
        add_accepted(settings.project, new, reason)
    return [
        Acceptance(each, len(undetected.intersection(keys_of(each, export.mutants))), each in new) for each in entries
    ]
