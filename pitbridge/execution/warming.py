"""Which tests a worker must run on the original, so that no mutant is the first there to run some code."""

from collections.abc import Collection, Iterator, Sequence

from pitbridge.execution.standings import Standing, Standings
from pitbridge.execution.worker import Worker
from pitbridge.export.coverage import Coverage, Test, bits


def cold_tests(
    coverage: Coverage, worker: Worker, batch: Sequence[int], long: Collection[int], standings: Standings
) -> list[int]:
    """The worker is taken to be warm for `batch` from now on. Short tests stand in for a long one where they can."""
    cold = []

    def stand_ins(test: Test) -> Iterator[int]:
        for number, other in enumerate(coverage.tests):
            is_fit = number not in long and other.suite == test.suite and standings.of(number) == Standing.SOUND
            if is_fit and other.seconds < test.seconds / 10 and _warms(other, test, worker):
                yield number

    def take(number: int) -> None:
        cold.append(number)
        worker.warm_methods |= bits(coverage.tests[number].entered)
        worker.warm_classes.add(coverage.tests[number].test_class)

    for number in batch:
        test = coverage.tests[number]
        if number in long and _warms(test, test, worker):
            for stand_in in stand_ins(test):
                take(stand_in)
        if _warms(test, test, worker):
            take(number)
    return cold


def _warms(test: Test, wanted: Test, worker: Worker) -> bool:
    """Whether `test` runs something that `wanted` needs, and that the worker has not run."""
    opens_class = test.test_class == wanted.test_class and test.test_class not in worker.warm_classes
    return opens_class or bool(bits(test.entered) & bits(wanted.entered) & ~worker.warm_methods)
