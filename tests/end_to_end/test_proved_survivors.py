"""A mutant is proved to survive only if no test takes another branch through it when the build runs them."""

import pytest
from support.samples import truth


@pytest.fixture
def outcome(shared_run):
    return shared_run("boundary-mutants", "reduce", "--all", "--jobs", "1")


def boundary_mutant(method):
    mutants = truth("boundary-mutants")
    (found,) = [each for each in mutants if (each.method, each.operator) == (method, "ConditionalsBoundaryMutator")]
    return found


def test_only_boundaries_that_no_test_reaches_are_proved(outcome):
    proved = {mutant for mutant, source in outcome.sources.items() if source == "proved"}

    # A test meets the boundary of `byACounter` only when it runs alone.
    assert proved == set(map(boundary_mutant, ["fileSize", "ageGroup", "byACounter"]))
    assert {outcome.statuses[mutant] for mutant in proved} == {"SURVIVED"}


def test_proved_mutants_are_not_counted_as_executed(outcome):
    assert outcome.summary["proved"] == 3
    assert outcome.summary["executed"] == len(truth("boundary-mutants")) - 3


def test_boundaries_reached_on_a_thread_in_an_initialiser_or_by_a_counter_get_the_builds_verdicts(outcome):
    assert outcome.statuses == truth("boundary-mutants")
