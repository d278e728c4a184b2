"""Reads PIT's `mutations.xml`."""

import gzip
import zlib
from pathlib import Path

import pandas as pd
from lxml import etree

from pitbridge.runtime.errors import UsageError

REPORT_NAMES = ("mutations.xml", "mutations.xml.gz")
HOW_TO_MAKE_ONE = "Give the mutations.xml that PIT writes with -DoutputFormats=XML, or leave out --full."
_GZIP_MAGIC = b"\x1f\x8b"
_TAGS = {
    "class": "mutatedClass",
    "method": "mutatedMethod",
    "descriptor": "methodDescription",
    "mutator": "mutator",
    "line": "lineNumber",
}


def read_reports(path: Path) -> pd.DataFrame:
    """A row for each mutant of a report, plain or gzipped, or of all reports in and below a folder."""
    reports = sorted(found for name in REPORT_NAMES for found in path.rglob(name)) if path.is_dir() else [path]
    if not reports:
        raise UsageError(f"there is no mutations.xml in or below {path}", HOW_TO_MAKE_ONE)
    rows = [row for report in reports for row in _read(report)]
    return pd.DataFrame(rows, columns=[*_TAGS, "indexes", "status", "report"])


def _read(report: Path) -> list[list[str]]:
    try:
        content = report.read_bytes()
        if content.startswith(_GZIP_MAGIC):
            content = gzip.decompress(content)
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise UsageError(f"{report} cannot be read: {reason}", HOW_TO_MAKE_ONE) from error
    except etree.XMLSyntaxError as error:
        cause = f"{report} is not complete, well-formed XML: {error.msg}"
        raise UsageError(cause, f"If PIT was interrupted, run it again. {HOW_TO_MAKE_ONE}") from error
    if root.tag != "mutations":
        raise UsageError(f"{report} is not a PIT report: it holds <{root.tag}>, not <mutations>", HOW_TO_MAKE_ONE)
    return [_row(mutation, report) for mutation in root.iter("mutation")]


def _row(mutation: etree._Element, report: Path) -> list[str]:
    fields = {tag: (mutation.findtext(tag) or "").strip() for tag in _TAGS.values()}
    # Older versions of PIT write one <index> with no <indexes> around it.
    fields["index"] = " ".join((index.text or "").strip() for index in mutation.iter("index"))
    fields["status"] = (mutation.get("status") or "").strip()
    if missing := [name for name, value in fields.items() if not value]:
        raise UsageError(f"the mutation on line {mutation.sourceline} of {report} has no {missing[0]}", HOW_TO_MAKE_ONE)
    return [*fields.values(), str(report)]
