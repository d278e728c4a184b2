"""Which tests are the best to trace, and to extend."""

from collections.abc import Iterable, Sequence

from pitbridge.model.coverage import Coverage
from pitbridge.model.mutants import Mutant
from pitbridge.text.names import enclosing_method, simple_class_name, test_method_name

# A test that takes more is traced only if there is no other, and past the second pair of limits not even then.
QUICK_SECONDS, QUICK_TURNS = 0.5, 200_000
LONGEST_SECONDS, MOST_TURNS = 10.0, 10_000_000


def ranked(coverage: Coverage, mutant: Mutant, tests: Iterable[int], infected: Iterable[int] = ()) -> list[int]:
    """First those that the mutant infects, then those named for its class and method, then those that do the least."""
    owner = simple_class_name(mutant["class"]).partition("$")[0].lower()
    method, preferred = enclosing_method(mutant["method"]).lower(), set(infected)

    def rank(number: int) -> tuple[bool, bool, bool, int]:
        test = coverage.tests[number]
        is_of_class = owner in simple_class_name(test.test_class).lower()
        names_method = method in test_method_name(test.full_name).rpartition(".")[2].lower()
        return number not in preferred, not is_of_class, not names_method, test.turns

    return sorted(tests, key=rank)


def to_trace(coverage: Coverage, tests: Sequence[int], most: int) -> list[int]:
    """Quick ones, in their order. A test that runs the same methods as an earlier one comes after those that do not."""
    known = coverage.tests
    quick = [each for each in tests if known[each].seconds <= QUICK_SECONDS and known[each].turns <= QUICK_TURNS]
    if not quick:
        bearable = (
            each for each in tests if known[each].seconds <= LONGEST_SECONDS and known[each].turns <= MOST_TURNS
        )
        return sorted(bearable, key=lambda each: known[each].turns)[:1]
    first_of_footprint = {known[each].entered: each for each in reversed(quick)}
    return sorted(quick, key=lambda each: first_of_footprint[known[each].entered] != each)[:most]
