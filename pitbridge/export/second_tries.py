"""Gives tests that failed during coverage a try without probes, and drops those that fail there too.

A test may fail only on a warm worker, as one does that expects its stack to overflow. It is left to confirmation.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.coverage import ClassRun, Sharing, Test
from pitbridge.model.hits import Hit, Hits, encode_hits, infected_mutants
from pitbridge.model.trial import CleanRun, Ending, Result

SECONDS_OF_A_SHORT_CLASS = 2.0


def with_failures_retried(jvms: TestJvms, runs: list[ClassRun], mutant_count: int) -> list[ClassRun]:
    if any(run.failures for run in runs):
        jvms.files.expect(runs)
        covered = Hits.decode(*(test.hits for run in runs for test in run.tests)).mutants.tolist()
        # A test that failed did not run to its end, so it may reach any of these.
        uncovered = sorted(set(range(mutant_count)).difference(covered))
        for _, fork in groupby(runs, lambda run: (run.suite, run.fork)):
            _retry(jvms, list(fork), uncovered)
    for run in runs:
        _drop_failed(run)
    return runs


def _retry(jvms: TestJvms, runs: list[ClassRun], uncovered: Sequence[int]) -> None:
    """First each class by itself, where that is much quicker, and then after all that the build runs before it."""
    earlier = 0.0
    for place, run in enumerate(runs):
        own = run.tests[-1].seconds if run.tests else 0
        if run.failures and (not place or own <= max(earlier, SECONDS_OF_A_SHORT_CLASS)):
            _run_clean(jvms, [run], uncovered)
        earlier += own
    if failing := [place for place, run in enumerate(runs) if run.failures and place]:
        _run_clean(jvms, [run for run in runs[: failing[-1] + 1] if run.tests or run.failures], uncovered)


def _run_clean(jvms: TestJvms, runs: list[ClassRun], uncovered: Sequence[int]) -> None:
    parts = [(run.test_class, list[str]()) for run in runs]
    reply = jvms.run_clean(CleanRun(runs[0].suite, [], [parts], as_built=True, observed=uncovered))
    by_class = defaultdict(list)
    for result in reply.results:
        by_class[result.test_class].append(result)
    for run in runs:
        if run.failures and (reply.ending == Ending.FINISHED or run.test_class != reply.last_class):
            _add_passes(run, by_class[run.test_class])


def _add_passes(run: ClassRun, results: list[Result]) -> None:
    wholes = [result for result in results if not result.name]
    failed = {result.full_name for result in results if result.failure}
    # A test whose name varies fails under another name here.
    if not wholes or failed - run.failures.keys():
        return
    passed = run.failures.keys() - failed
    if not run.tests:
        run.tests.append(Test(run.suite, run.test_class, run.test_class, 0, 0, b"", sharing=Sharing.SET_UP))
    for test in run.tests:
        test.failed_once |= test.full_name in passed
    run.failures = {name: failure for name, failure in run.failures.items() if name in failed}
    whole = run.tests[-1]
    reached = {mutant for each in results if not each.failure for mutant in infected_mutants(each.hits)}
    reached.difference_update(Hits.decode(whole.hits).mutants.tolist())
    whole.hits += encode_hits(Hit(mutant, visits=1, infections=1) for mutant in sorted(reached))
    whole.seconds = max(whole.seconds, *(each.seconds for each in wholes))


def _drop_failed(run: ClassRun) -> None:
    for test in run.tests:
        if test.is_group and test.full_name in run.failures:
            # Its tests may have passed, and need it as their group. What it ran itself covers nothing.
            test.hits, test.infected_initialisers = b"", []
    run.tests[:] = [test for test in run.tests if test.is_group or test.full_name not in run.failures]
    if all(test.is_group and not (test.hits or test.failed_once) for test in run.tests):
        run.tests.clear()
