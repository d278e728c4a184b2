"""`store/base`: the coverage and verdicts of a branch's merge base, which outlive the branch's own exports."""

import shutil
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from pitbridge.model.coverage import Coverage
from pitbridge.model.mutants import MutantTable
from pitbridge.model.verdict import Status
from pitbridge.store.export import COVERAGE_FILE, MUTANTS_FILE, read_mutants_and_coverage
from pitbridge.store.fingerprint import checksum
from pitbridge.store.journal import read_journal, write_journal

BASE_FORMAT = 1
_FOLDER, _HEADER_FILE = "base", "base.json"


class _Header(Struct):
    format: int
    commit: str
    checksum: str


class Base(NamedTuple):
    mutants: MutantTable
    coverage: Coverage
    # By key, for those that were measured or not covered.
    statuses: dict[str, Status]


def write_base(store: Path, commit: str, export: Path) -> None:
    """Verdicts that are already stored for this commit are kept."""
    folder, journal = store / _FOLDER, read_journal(export)
    entries = read_journal(folder).entries if base_commit(store) == commit else {}
    entries |= {key: entry for key, entry in journal.entries.items() if entry.verdict.status != Status.STARTED}
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name in (MUTANTS_FILE, COVERAGE_FILE):
        shutil.copy(export / name, folder)
    write_journal(folder, entries.values(), journal.tests)
    header = _Header(BASE_FORMAT, commit, checksum(folder, _HEADER_FILE))
    (folder / _HEADER_FILE).write_bytes(msgspec.json.encode(header))


def base_commit(store: Path) -> str:
    """Empty if no base is stored, or it is damaged. Less is then known, which never lets a gate pass."""
    folder = store / _FOLDER
    try:
        header = msgspec.json.decode((folder / _HEADER_FILE).read_bytes(), type=_Header)
    except (OSError, ValueError):
        return ""
    return header.commit if (header.format, header.checksum) == (BASE_FORMAT, checksum(folder, _HEADER_FILE)) else ""


def read_base(store: Path, commit: str) -> Base | None:
    if base_commit(store) != commit:
        return None
    try:
        mutants, coverage = read_mutants_and_coverage(store / _FOLDER)
    except (OSError, ValueError):
        return None
    uncovered = dict.fromkeys(mutants.loc[mutants["covering_tests"] == 0, "key"], Status.NO_COVERAGE)
    measured = {key: entry.verdict.status for key, entry in read_journal(store / _FOLDER).entries.items()}
    return Base(mutants, coverage, uncovered | {key: each for key, each in measured.items() if each != Status.STARTED})
