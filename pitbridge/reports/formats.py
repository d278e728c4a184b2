"""The formats that a run can be written in."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from pitbridge.runtime.errors import UsageError

if TYPE_CHECKING:
    from pitbridge.reports.report import Report


class Format(StrEnum):
    """Each has a module of its name in this package, with a function `render(report) -> str`."""

    HTML = "html"
    PIT_XML = "pit-xml"
    ELEMENTS = "elements"
    SARIF = "sarif"
    SONAR = "sonar"
    GITHUB = "github"
    MARKDOWN = "markdown"

    @property
    def file_name(self) -> str:
        return _FILE_NAMES[self]


_FILE_NAMES = {
    Format.HTML: "report.html",
    Format.PIT_XML: "mutations.xml",
    Format.ELEMENTS: "mutation-testing-elements.json",
    Format.SARIF: "survivors.sarif",
    Format.SONAR: "sonar-issues.json",
    Format.GITHUB: "github-annotations.txt",
    Format.MARKDOWN: "summary.md",
}


def write_reports(report: Report, formats: Iterable[Format], out: Path) -> list[Path]:
    """Writes each format once into the folder `out`, and returns the files in the order asked for."""
    written = []
    for wanted in dict.fromkeys(map(Format, formats)):
        # Imported late, so that a run pays only for the formats that it asks for.
        text = import_module(f"{__package__}.{wanted.name.lower()}").render(report)
        path = out / wanted.file_name
        try:
            out.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
        except OSError as error:
            raise UsageError(f"cannot write {path}: {error.strerror}", "Choose another folder with --out.") from error
        written.append(path)
    return written
