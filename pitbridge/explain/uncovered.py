"""Explains uncovered mutants, from how far coverage shows the tests to get."""

from functools import cached_property

from pitbridge.explain.ranking import ranked
from pitbridge.explain.reasons.reason import Reason
from pitbridge.explain.reasons.site import Site
from pitbridge.explain.reasons.unreached import barriers, behind_barriers
from pitbridge.explain.spans.kinds import LAMBDA, kind_of
from pitbridge.explain.spans.locator import Locator
from pitbridge.model.bitsets import bits
from pitbridge.model.code import footprint_parts
from pitbridge.model.explanation import Cause
from pitbridge.model.listing import Instruction
from pitbridge.model.mutants import Mutant, mutant_rows
from pitbridge.store.export import Export
from pitbridge.text.names import short_method_name


class Uncovered:
    def __init__(self, export: Export, locator: Locator) -> None:
        self._export, self._coverage, self._locator = export, export.coverage, locator

    def reason(self, site: Site) -> Reason:
        mutant, table = site.mutant, self._export.mutants
        of_class = mutant_rows(table[(table["class"] == mutant["class"]) & (table["module"] == mutant["module"])])
        at = {
            position: each
            for each in of_class
            if (each["method"], each["descriptor"]) == (mutant["method"], mutant["descriptor"])
            for position in site.method.positions(each["indexes"])
        }
        entering = self._tests_entering(mutant, mutant["method"], mutant["descriptor"])
        if not entering and not any(each["covering_tests"] for each in at.values()):
            return self._not_called(site)
        is_reached = {position: bool(each["covering_tests"]) for position, each in at.items()}
        found = barriers(site.method, site.position, is_reached)
        nearest = at.get(found[0].position) if found else None
        tests = (
            self._coverage.covering_numbers(nearest["number"]) if nearest and nearest["covering_tests"] else entering
        )
        text, is_specific = behind_barriers(site, found, lambda position: self._locator.node_of(at[position]))
        return Reason(Cause.NOT_REACHED, text, is_specific, ranked(self._coverage, mutant, tests))

    def _not_called(self, site: Site) -> Reason:
        mutant = site.mutant
        if self._export.manifest.fallback_reason:
            return Reason(Cause.NOT_REACHED, f"No test reaches any mutant in {site.method_name}.")
        text, tests = f"No test runs {site.method_name}.", []
        for method in self._locator.methods_beside(mutant):
            entering = self._tests_entering(mutant, method.name, method.descriptor)
            if entering and (call := next((each for each in method.code if _uses(each, mutant)), None)):
                user = short_method_name(mutant["class"], method.name)
                text += f" Tests do run {user}, which uses it on line {call.line}."
                tests = entering
                break
            tests += entering
        return Reason(Cause.NOT_REACHED, text, True, ranked(self._coverage, mutant, set(tests)))

    def _tests_entering(self, mutant: Mutant, method: str, descriptor: str) -> list[int]:
        bit = self._method_numbers[self._export.module_numbers[mutant["number"]], mutant["class"], method, descriptor]
        return self._coverage.singles([test for test, entered in enumerate(self._footprints) if entered >> bit & 1])

    @cached_property
    def _footprints(self) -> list[int]:
        """A test that starts a JVM is credited with everything, which tells nothing."""
        everything = (1 << sum(1 for _ in footprint_parts(self._export.woven.code))) - 1
        return [0 if (entered := bits(test.entered)) == everything else entered for test in self._coverage.tests]

    @cached_property
    def _method_numbers(self) -> dict[tuple[int, str, str, str], int]:
        parts = enumerate(footprint_parts(self._export.woven.code))
        return {(module, owner.name, each.name, each.descriptor): bit for bit, (module, owner, each) in parts if each}


def _uses(instruction: Instruction, mutant: Mutant) -> bool:
    """Whether it calls the mutant's method, or makes the lambda that this is."""
    if instruction.name != mutant["method"]:
        return False
    callee = instruction.owner.replace("/", "."), instruction.descriptor
    return kind_of(instruction) == LAMBDA or callee == (mutant["class"], mutant["descriptor"])
