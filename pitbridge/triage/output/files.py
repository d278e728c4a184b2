"""Writes the ranking into the output folder."""

from pathlib import Path

from pitbridge.runtime.errors import UsageError
from pitbridge.triage.output.as_json import to_json
from pitbridge.triage.output.html import render
from pitbridge.triage.result import Triage

PAGE = "triage.html"
JSON = "triage.json"


def write_files(triage: Triage, out: Path) -> None:
    texts = {PAGE: render(triage), JSON: to_json(triage)}
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (out / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise UsageError(f"cannot write to {out}: {error.strerror}", "Choose another folder with --out.") from None
