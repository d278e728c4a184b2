"""PIT's `mutations.xml`. It has no way to say "inferred", so inferred mutants are left out."""

import re
from posixpath import basename

from lxml import etree

from pitbridge.model.mutants import MutantResult, result_rows
from pitbridge.model.verdict import DETECTED
from pitbridge.reports.report import Report
from pitbridge.text.printable import printable

_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render(report: Report) -> str:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>']
    if left_out := len(report.results) - len(report.measured):
        lines.append(f"<!-- {left_out} of {len(report.results)} mutants were not run and are left out. -->")
    # PIT sets `partial` on every ordinary run: it speaks of line coverage, not of the mutants.
    lines.append('<mutations partial="true">')
    lines.extend(_mutation(row) for row in result_rows(report.measured))
    lines.append("</mutations>\n")
    return "\n".join(lines)


def _mutation(row: MutantResult) -> str:
    detected = "true" if row["status"] in DETECTED else "false"
    # A verdict does not record how many tests ran, but some readers need the attribute.
    mutation = etree.Element("mutation", detected=detected, status=str(row["status"]), numberOfTestsRun="0")
    _add_text(mutation, "sourceFile", basename(row["source_path"]))
    _add_text(mutation, "mutatedClass", row["class"])
    _add_text(mutation, "mutatedMethod", row["method"])
    _add_text(mutation, "methodDescription", row["descriptor"])
    _add_text(mutation, "lineNumber", str(row["line"]))
    _add_text(mutation, "mutator", row["mutator"])
    for tag, item, listed in (("indexes", "index", row["indexes"]), ("blocks", "block", row["blocks"])):
        numbers = etree.SubElement(mutation, tag)
        for number in listed.split():
            _add_text(numbers, item, number)
    _add_text(mutation, "killingTest", row["killing_test"])
    _add_text(mutation, "description", row["description"])
    return etree.tostring(mutation, encoding="unicode")


def _add_text(parent: etree._Element, tag: str, text: str) -> None:
    etree.SubElement(parent, tag).text = _ILLEGAL_IN_XML.sub(lambda found: printable(found[0]), text) or None
