"""Reading PIT's `mutations.xml`, and refusing one that does not fit."""

import gzip

import pytest
from support.made_up import mutants_of, statuses_of

from pitbridge.comparison import read_full_statuses
from pitbridge.runtime.errors import UsageError

MUTANTS = mutants_of(250)
FULL = MUTANTS.assign(status=statuses_of(MUTANTS))
MUTATION = (
    "<mutation status='{status}'><mutatedClass>{class}</mutatedClass><mutatedMethod>{method}</mutatedMethod>"
    "<methodDescription>{descriptor}</methodDescription><lineNumber>{line}</lineNumber><mutator>{mutator}</mutator>"
    "<indexes><index>{indexes}</index></indexes></mutation>"
)


def xml(table):
    return f"<mutations>{''.join(MUTATION.format_map(row) for row in table.to_dict('records'))}</mutations>".encode()


@pytest.fixture
def report(tmp_path):
    return tmp_path / "mutations.xml"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_statuses_follow_the_mutants_not_the_order_of_the_report(report, pack):
    report.write_bytes(pack(xml(FULL[::-1])))

    assert list(read_full_statuses(report, MUTANTS)) == list(FULL["status"])


def test_report_may_hold_classes_outside_the_scope(report):
    report.write_bytes(xml(FULL))

    assert list(read_full_statuses(report, MUTANTS[:100])) == list(FULL["status"][:100])


def test_mutant_with_several_indexes_is_matched(report):
    report.write_bytes(xml(FULL[:1].assign(indexes="4</index><index>9", status="SURVIVED")))

    assert list(read_full_statuses(report, MUTANTS[:1].assign(indexes="4 9"))) == ["SURVIVED"]


def test_folder_of_reports_is_read_as_one_unless_they_disagree(tmp_path):
    for module, part in (("a", FULL[:200]), ("b", FULL[100:])):
        (tmp_path / module).mkdir()
        (tmp_path / module / "mutations.xml").write_bytes(xml(part))
    assert list(read_full_statuses(tmp_path, MUTANTS)) == list(FULL["status"])

    (tmp_path / "mutations.xml").write_bytes(xml(FULL.assign(status="SURVIVED")))
    with pytest.raises(UsageError, match="different verdicts"):
        read_full_statuses(tmp_path, MUTANTS)


REFUSED = {
    "none of this project's classes": xml(FULL.assign(**{"class": "other.Class"})),
    "other code.*\n.*method0": xml(FULL[1:]),
    "other operators": xml(FULL[~FULL["mutator"].str.contains("Math")]),
    "lacks 1 of the project's classes": xml(FULL[:200]),
    "other tests": xml(FULL.assign(status="KILLED")),
    "dry or unfinished": xml(FULL.assign(status="NOT_STARTED")),
    "PIT does not write": xml(FULL.assign(status="MAIMED")),
    "has no mutator": xml(FULL.assign(mutator="")),
    "well-formed": xml(FULL)[:-30],
    "cannot be read": gzip.compress(xml(FULL))[:-30],
    "not a PIT report": b"<project/>",
    "holds no mutants": b"<mutations/>",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_report_that_does_not_fit_is_refused_with_the_reason(report, reason):
    report.write_bytes(REFUSED[reason])

    with pytest.raises(UsageError, match=reason):
        read_full_statuses(report, MUTANTS)


def test_missing_report_is_refused(report):
    with pytest.raises(UsageError, match="cannot be read"):
        read_full_statuses(report, MUTANTS)
    with pytest.raises(UsageError, match="there is no mutations"):
        read_full_statuses(report.parent, MUTANTS)
