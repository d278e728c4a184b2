"""Explains uncovered mutants, from how far coverage shows the tests to get."""

from collections.abc import Callable
from functools import cached_property

from pitbridge.explain.ranking import ranked
from pitbridge.explain.reasons.reason import Reason
from pitbridge.explain.reasons.site import Site
from pitbridge.explain.reasons.unreached import Barrier, barriers, behind_barriers
from pitbridge.explain.spans.kinds import LAMBDA, kind_of
from pitbridge.explain.spans.locator import Locator
from pitbridge.model.bitsets import bits
from pitbridge.model.code import footprint_parts
from pitbridge.model.explanation import Cause
from pitbridge.model.listing import Instruction
from pitbridge.model.mutants import Mutant, mutant_rows
from pitbridge.store.export import Export
from pitbridge.text.names import short_method_name
from pitbridge.text.operators import operator_name


class Uncovered:
    def __init__(self, export: Export, locator: Locator) -> None:
        self._export, self._coverage, self._locator = export, export.coverage, locator

    def reason(self, site: Site, taken_in: Callable[[Mutant, bool], str | None] = lambda *_: None) -> Reason:
        """`taken_in` names a test in which a mutant's jump is taken, or is not, as `behind_barriers` needs it."""
        mutant, (at, found) = site.mutant, self._way_to(site)
        entering = self._tests_entering(mutant, mutant["method"], mutant["descriptor"])
        if not entering and not any(each["covering_tests"] for each in at.values()):
            return self._not_called(site)
        nearest = at.get(found[0].position) if found else None
        tests = (
            self._coverage.covering_numbers(nearest["number"]) if nearest and nearest["covering_tests"] else entering
        )
        passing = taken_in(jump, found[0].is_taken) if (jump := self.doubtful_jump(site)) else None
        text, is_specific = behind_barriers(site, found, lambda position: self._locator.node_of(at[position]), passing)
        return Reason(Cause.NOT_REACHED, text, is_specific, ranked(self._coverage, mutant, tests))

    def doubtful_jump(self, site: Site) -> Mutant | None:
        """A mutant of the nearest condition on the way, if coverage cannot tell whether a test passes it."""
        at, found = self._way_to(site)
        jump = at[found[0].position] if found and found[0].kind == "condition" and found[0].may_stop_unseen else None
        return jump if jump and _negates(jump) else None

    def _way_to(self, site: Site) -> tuple[dict[int, Mutant], list[Barrier]]:
        """Also returns a mutant for each position in the method that has any."""
        mutant = site.mutant
        own = self._by_method[mutant["module"], mutant["class"], mutant["method"], mutant["descriptor"]]
        at = {
            position: each for each in sorted(own, key=_negates) for position in site.method.positions(each["indexes"])
        }
        return at, barriers(
            site.method, site.position, {place: bool(each["covering_tests"]) for place, each in at.items()}
        )

    @cached_property
    def _by_method(self) -> dict[tuple[str, ...], list[Mutant]]:
        found: dict[tuple[str, ...], list[Mutant]] = {}
        for each in mutant_rows(self._export.mutants):
            found.setdefault((each["module"], each["class"], each["method"], each["descriptor"]), []).append(each)
        return found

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


def _negates(mutant: Mutant) -> bool:
    return operator_name(mutant["mutator"]) == "NegateConditionals"


def _uses(instruction: Instruction, mutant: Mutant) -> bool:
    """Whether it calls the mutant's method, or makes the lambda that this is."""
    if instruction.name != mutant["method"]:
        return False
    callee = instruction.owner.replace("/", "."), instruction.descriptor
    return kind_of(instruction) == LAMBDA or callee == (mutant["class"], mutant["descriptor"])
