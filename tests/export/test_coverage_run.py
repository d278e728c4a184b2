"""Suites take coverage side by side, and run again if they may have disturbed each other."""

import pytest

from pitbridge.export.coverage_run import disturbed_suites
from pitbridge.model.coverage import ClassRun


def run_in(suite, changes=(), reads=(), fails=False):
    failures = {"ATest.checks": "failed"} if fails else {}
    return ClassRun(suite, "ATest", [], failures, resources=list(changes), files_read={str(n): n for n in reads})


@pytest.mark.parametrize(
    ("runs", "disturbed"),
    [
        ([run_in(0, changes=[1]), run_in(1, changes=[2])], []),
        ([run_in(0, reads=[1]), run_in(1, reads=[1])], []),
        ([run_in(0, changes=[1]), run_in(1, changes=[1]), run_in(2)], [0, 1]),
        ([run_in(0), run_in(1, changes=[1]), run_in(2, reads=[1])], [1, 2]),
        ([run_in(0), run_in(1, fails=True)], [1]),
        ([run_in(0, changes=[1], fails=True), run_in(0, changes=[1])], []),
    ],
)
def test_suites_run_again_after_a_failure_or_a_shared_file(runs, disturbed):
    assert disturbed_suites(runs) == disturbed
