from support.example_reports import MUTATORS, inferred, mutant, report_of

from pitbridge.explain.repeats import grouped, unchecked_methods

KEYS = [f"{number:016x}" for number in range(1, 10)]


def test_removed_calls_to_one_method_and_one_methods_uncovered_mutants_are_grouped():
    def removal(key, callee):
        return mutant(
            key, "SURVIVED", mutator=MUTATORS + "VoidMethodCallMutator", description=f"removed call to {callee}"
        )

    mutants = [
        *(removal(key, "a/Checks::notNull") for key in KEYS[:4]),
        removal(KEYS[4], "a/Checks::positive"),
        *(mutant(key, "NO_COVERAGE", covering_tests=0) for key in KEYS[5:8]),
    ]

    found = grouped(mutants, lambda _: None)
    groups, rest = [each for each in found if each.title], [each.mutants[0] for each in found if not each.title]

    assert [each.title for each in groups] == [
        "4 removed calls to `notNull`",
        "3 mutants that no test reaches in Cart.total",
    ]
    assert [each["key"] for each in rest] == [KEYS[4]]


def test_a_method_is_unchecked_only_if_it_is_covered_and_every_verdict_is_measured(tmp_path):
    uncovered = {"source": "uncovered", "cluster": -1, "representative": False}
    mutants = [
        mutant(KEYS[0], "SURVIVED", method="unchecked"),
        mutant(KEYS[1], "NO_COVERAGE", method="unchecked", **uncovered),
        mutant(KEYS[2], "NO_COVERAGE", method="unreached", **uncovered),
        mutant(KEYS[3], "SURVIVED", method="partly"),
        mutant(KEYS[4], "KILLED", method="partly"),
        mutant(KEYS[5], "SURVIVED", method="sampled"),
        inferred(KEYS[6], "SURVIVED", like=KEYS[5], method="sampled"),
    ]

    assert [each.title for each in unchecked_methods(report_of(tmp_path, mutants).results)] == ["Cart.unchecked"]
