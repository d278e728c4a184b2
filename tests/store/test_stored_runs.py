from pitbridge.model import coverage
from pitbridge.model.hits import Hit, Hits, encode_hits
from pitbridge.store.stored_runs import fit_to_store


def run_with(*operands):
    tests = [
        coverage.Test(0, "PinTest", f"tries{place}", 0.1, 1, encode_hits([Hit(3, 2, 1, each), Hit(5, 1, 0, each)]))
        for place, each in enumerate(operands)
    ]
    return coverage.ClassRun(0, "PinTest", tests)


def test_stored_coverage_is_the_same_whatever_the_operands_were():
    assert fit_to_store([run_with(4711, -9, 4711)]) == fit_to_store([run_with(1, 815, 1)])


def test_it_still_shows_which_tests_gave_a_mutant_the_same_operands():
    runs = fit_to_store([run_with(4711, -9), run_with(), run_with(4711)])

    hits = Hits.decode(*(test.hits for run in runs for test in run.tests))
    first, second, third = hits[hits.mutants == 3]
    assert first.operands == third.operands != second.operands
    assert (third.visits, third.infections, third.test) == (2, 1, 2)


def test_a_run_that_was_ended_before_any_test_can_be_stored():
    assert fit_to_store([]) == []
