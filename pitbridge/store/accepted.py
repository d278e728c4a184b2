"""Accepted survivors: mutants that the team has decided no test needs to detect."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pitbridge.model.patterns import names_class, names_method
from pitbridge.model.verdict import DETECTED, Source
from pitbridge.runtime.errors import UsageError
from pitbridge.text.names import enclosing_method
from pitbridge.text.operators import replaced_call
from pitbridge.text.printable import printable

if TYPE_CHECKING:
    from pitbridge.model.mutants import MutantTable, ResultTable

ACCEPTED_FILE = "pitbridge-accepted.txt"
# Format 1 has keys and no patterns.
ACCEPTED_FORMAT = 2
_NEW_FILE = "# Mutants that no test needs to detect: a key or a pattern, then the reason.\nformat 1\n"

_FORMAT_LINE = re.compile(r"format\s*[:=]?\s*(\d+)\s*(?:#.*)?", re.IGNORECASE)
# People paste keys into lists and quotes, and put whatever comes to hand between a key and its reason.
_ENTRY = re.compile(
    r"""(?:[-*]\s*)? ["'`]?
        (?: (?P<key>[0-9a-f]{16}) (?!\w)
          | (?P<kind>calls|method|class) \s*:\s* (?P<name>(?:[\w$.*<>]|::|\#(?=\w))++) (?:\(\))? (?!\() )
        ["'`]?
        \s* (?:[:=,;|\#\u2013\u2014]|//|-+(?=\s|$))? \s* (?P<reason>.*)""",
    re.IGNORECASE | re.VERBOSE,
)


def read_accepted(project: Path) -> dict[str, str]:
    """The reason for each entry, which is a key or a pattern such as `calls:close`. Empty without such a file."""
    path = project / ACCEPTED_FILE
    accepted: dict[str, str] = {}
    problems = []
    for number, line in enumerate(_read_lines(path), start=1):
        if not line or line.startswith(("#", "//")):
            continue
        if declared := _FORMAT_LINE.fullmatch(line):
            _check_format(path, int(declared[1]))
        elif not (entry := _ENTRY.fullmatch(line)):
            problems.append(f"line {number} does not start with a key or a pattern: {printable(line)}")
        elif not entry["reason"]:
            problems.append(f"line {number} gives no reason: {printable(line)}")
        else:
            # Two branches can accept the same mutant, and a merge keeps both lines.
            accepted.setdefault(_spelt(entry), entry["reason"])
    if problems:
        raise UsageError(
            f"cannot read the accepted survivors in {path}",
            "Write each on one line: its key (16 hexadecimal digits, from the report) or a pattern such as "
            "calls:close, method:Cart.toString or class:Debug, then the reason. Start any other line with #.",
            problems,
        )
    return accepted


def add_accepted(project: Path, entries: Iterable[str], reason: str) -> None:
    """Keeps the lines that are there, and their endings."""
    path, entries = project / ACCEPTED_FILE, list(entries)
    text = path.read_bytes().decode("utf-8") if path.exists() else _NEW_FILE
    ending = "\r\n" if "\r\n" in text else "\n"
    if any(":" in entry for entry in entries):
        text = re.sub(r"(?im)^(\W?[ \t]*format\W*)1\b", rf"\g<1>{ACCEPTED_FORMAT}", text)
    start = ending if text and not text.endswith("\n") else ""
    draft = path.with_name(f"{path.name}.new")
    draft.write_bytes((text + start + "".join(f"{entry} {reason}{ending}" for entry in entries)).encode())
    draft.replace(path.resolve())


def as_pattern(text: str) -> str | None:
    """As the file spells it. None for anything else."""
    entry = _ENTRY.fullmatch(text)
    return _spelt(entry) if entry and entry["kind"] and not entry["reason"] else None


def keys_of(entry: str, mutants: MutantTable) -> list[str]:
    kind, _, name = entry.partition(":")
    if not name:
        return [entry] if (mutants["key"] == entry).any() else []
    columns = ["description"] if kind == "calls" else ["class", "method"]
    rows = list(zip(*(mutants[column].tolist() for column in columns), strict=True))
    matching = {row for row in set(rows) if _is_named(kind, name, *row)}
    return [key for key, row in zip(mutants["key"].tolist(), rows, strict=True) if row in matching]


def reasons_by_key(accepted: Mapping[str, str], mutants: MutantTable) -> dict[str, str]:
    """A mutant's own entry goes before a pattern."""
    patterns = [entry for entry in accepted if ":" in entry]
    reasons = {key: accepted[entry] for entry in reversed(patterns) for key in keys_of(entry, mutants)}
    return reasons | {entry: reason for entry, reason in accepted.items() if ":" not in entry}


def stale_entries(accepted: Mapping[str, str], results: ResultTable, *, whole_project: bool = True) -> list[str]:
    """A line for each entry that no longer applies. An inferred verdict never makes an entry stale.

    Unless `results` hold the `whole_project`, an entry's mutants may lie outside the run.
    """
    present = set(results["key"])
    detected = set(results["key"][(results["source"] != Source.INFERRED) & results["status"].isin(list(DETECTED))])
    lines = []
    for entry, reason in accepted.items():
        keys = set(keys_of(entry, results)) if ":" in entry else {entry} & present
        if keys and keys <= detected and (whole_project or ":" not in entry):
            lines.append(f"{ACCEPTED_FILE}: {entry} is now detected by a test; remove it ({printable(reason)})")
        elif whole_project and not keys:
            lines.append(f"{ACCEPTED_FILE}: {entry} matches no mutant; remove or update it ({printable(reason)})")
    return lines


def _is_named(kind: str, name: str, first: str, method: str = "") -> bool:
    """`first` is PIT's description for `calls`, and otherwise the class."""
    if kind == "calls":
        owner, _, called = replaced_call(first).rpartition(".")
        return bool(called) and names_method(name, owner, called)
    return names_class(name, first) if kind == "class" else names_method(name, first, enclosing_method(method))


def _spelt(entry: re.Match[str]) -> str:
    return entry["key"].lower() if entry["key"] else f"{entry['kind'].lower()}:{entry['name']}"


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
    if not 1 <= declared <= ACCEPTED_FORMAT:
        raise UsageError(
            f"{path} has format {declared}, and this pitbridge reads format {ACCEPTED_FORMAT}",
            "Upgrade pitbridge, or correct the line that names the format.",
        )
