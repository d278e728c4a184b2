"""`summary.json`: the figures of one run."""

import json
from dataclasses import asdict
from pathlib import Path

from pitbridge.model.summary import Summary

SUMMARY_FILE = "summary.json"


def stated_mutants(folder: Path) -> int:
    """How many mutants the folder's summary speaks of, or -1 if it has none that can be read."""
    try:
        return int(json.loads((folder / SUMMARY_FILE).read_bytes())["mutants"])
    except (OSError, ValueError, LookupError, TypeError):
        return -1


def is_of_a_change(folder: Path) -> bool:
    """Whether the folder's summary is that of a `--since` run."""
    try:
        return bool(json.loads((folder / SUMMARY_FILE).read_bytes())["since"])
    except (OSError, ValueError, LookupError, TypeError):
        return False


def write_summary(summary: Summary, out: Path) -> None:
    (out / SUMMARY_FILE).write_text(json.dumps(asdict(summary), indent=2) + "\n", encoding="utf-8")
