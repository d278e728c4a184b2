"""Accepted survivors: mutants that the team has decided no test needs to detect."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pitbridge.model.verdict import DETECTED, Source
from pitbridge.runtime.errors import UsageError
from pitbridge.text.printable import printable

if TYPE_CHECKING:
    from pitbridge.model.mutants import ResultTable

ACCEPTED_FILE = "pitbridge-accepted.txt"
ACCEPTED_FORMAT = 1

_FORMAT_LINE = re.compile(r"format\s*[:=]?\s*(\d+)\s*(?:#.*)?", re.IGNORECASE)
# People paste keys into lists and quotes, and put whatever comes to hand between a key and its reason.
_ENTRY = re.compile(
    r"""(?:[-*]\s*)? ["'`]? (?P<key>[0-9a-f]{16}) (?!\w) ["'`]?
        \s* (?:[:=,;|\#\u2013\u2014]|//|-+(?=\s|$))? \s* (?P<reason>.*)""",
    re.IGNORECASE | re.VERBOSE,
)


def read_accepted(project: Path) -> dict[str, str]:
    """The reason for each accepted key. Empty if the project has no such file."""
    path = project / ACCEPTED_FILE
    accepted: dict[str, str] = {}
    problems = []
    for number, line in enumerate(_read_lines(path), start=1):
        if not line or line.startswith(("#", "//")):
            continue
        if declared := _FORMAT_LINE.fullmatch(line):
            _check_format(path, int(declared[1]))
        elif not (entry := _ENTRY.fullmatch(line)):
            problems.append(f"line {number} does not start with a key: {printable(line)}")
        elif not entry["reason"]:
            problems.append(f"line {number} gives no reason: {printable(line)}")
        else:
            # Two branches can accept the same mutant, and a merge keeps both lines.
            accepted.setdefault(entry["key"].lower(), entry["reason"])
    if problems:
        raise UsageError(
            f"cannot read the accepted survivors in {path}",
            "Write each on one line: its key (16 hexadecimal digits, from the report), then the reason. "
            "Start any other line with #.",
            problems,
        )
    return accepted


def stale_entries(accepted: Mapping[str, str], results: ResultTable, *, whole_project: bool = True) -> list[str]:
    """A line for each entry that no longer applies. An inferred verdict never makes an entry stale.

    Unless `results` hold the `whole_project`, a key that they lack may just lie outside the run.
    """
    rows = results[results["key"].isin(list(accepted))]
    present = set(rows["key"])
    detected = set(rows["key"][(rows["source"] != Source.INFERRED) & rows["status"].isin(list(DETECTED))])
    lines = []
    for key, reason in accepted.items():
        if key in detected:
            lines.append(f"{ACCEPTED_FILE}: {key} is now detected by a test; remove it ({printable(reason)})")
        elif whole_project and key not in present:
            lines.append(f"{ACCEPTED_FILE}: {key} matches no mutant; remove or update it ({printable(reason)})")
    return lines


def _read_lines(path: Path) -> list[str]:
    try:
        return [line.strip() for line in path.read_text(encoding="utf-8-sig").split("\n")]
    except FileNotFoundError:
        return []
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text", "Save it as UTF-8.") from error
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}", "Make it a readable file, or remove it.") from error


def _check_format(path: Path, declared: int) -> None:
    if declared != ACCEPTED_FORMAT:
        raise UsageError(
            f"{path} has format {declared}, and this pitbridge reads format {ACCEPTED_FORMAT}",
            "Upgrade pitbridge, or correct the line that names the format.",
        )
