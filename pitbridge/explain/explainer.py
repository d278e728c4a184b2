"""Works out why mutants are not detected: from coverage where that tells, and otherwise by tracing a few tests."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from pitbridge.bytecode.equivalence import proof_for
from pitbridge.explain.places_of_tests import TestSources
from pitbridge.explain.ranking import ranked, to_trace
from pitbridge.explain.reasons.infected import Finding, Reach, finding_in
from pitbridge.explain.reasons.reason import Reason
from pitbridge.explain.reasons.site import Site
from pitbridge.explain.reasons.unchanged import Sighting, needs_operands, never_different
from pitbridge.explain.spans.locator import Locator
from pitbridge.explain.tracing import TracedJvms, Tracing
from pitbridge.explain.uncovered import Uncovered
from pitbridge.jvms.tracer import WatchedSite
from pitbridge.model.explanation import Cause, Explanation, TestPlace
from pitbridge.model.mutants import Mutant
from pitbridge.runtime.threads import in_threads
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export
from pitbridge.text.names import brief_test_name

TESTS_TO_EXTEND = 3
MOST_TESTS_COMPARED = 6
MOST_TESTS_FOR_OPERANDS = 25
# A further JVM pays only for this many mutants.
MUTANTS_PER_JVM = 8


class Explainer:
    def __init__(self, workspace: Workspace, export: Export, locator: Locator, may_trace: bool) -> None:
        """Tracing needs the project as it was exported."""
        self._workspace, self._export, self._locator, self._may_trace = workspace, export, locator, may_trace
        self._coverage = export.coverage
        self._uncovered = Uncovered(export, locator)
        self._sources = TestSources(export.woven, workspace.settings.project)

    def explain(self, mutants: Sequence[Mutant], record: Callable[[Mutant, Explanation], None]) -> None:
        sites = {mutant["number"]: site for mutant in mutants if (site := self._site(mutant))}
        unreached = (site for site in sites.values() if not site.mutant["covering_tests"])
        jumps = filter(None, map(self._site, filter(None, map(self._uncovered.doubtful_jump, unreached))))
        watched = {
            site.mutant["number"]: WatchedSite(site.method.follows_comparison(site.position), site.callee)
            for site in (*sites.values(), *jumps)
        }
        jvms, waiting = TracedJvms(self._workspace, self._export, watched), deque(mutants)

        def work(_: int) -> None:
            tracing = Tracing(jvms)
            while True:
                try:
                    mutant = waiting.popleft()
                except IndexError:
                    return tracing.end()
                reason = self._reason(mutant, sites.get(mutant["number"]), tracing)
                record(mutant, Explanation(*reason[:3], self._tests_to_extend(mutant, reason.tests)))

        threads = min(self._workspace.settings.jobs, len(mutants) // MUTANTS_PER_JVM + 1)
        in_threads(threads, self._workspace.children, work)

    def _site(self, mutant: Mutant) -> Site | None:
        method = self._locator.method_of(mutant)
        if method is None:
            return None
        return Site(mutant, method, method.positions(mutant["indexes"])[0], self._locator.node_of(mutant))

    def _reason(self, mutant: Mutant, site: Site | None, tracing: Tracing) -> Reason:
        if site is None:
            return Reason(Cause.UNKNOWN, "An earlier release made this run, and stored too little to tell.")
        if proof := proof_for(mutant, site.method):
            return Reason(Cause.NEVER_DIFFERENT, f"It is equivalent, because {proof}.", True)
        if not mutant["covering_tests"]:
            return self._uncovered.reason(site, partial(self._test_that_passes, tracing))
        if self._export.manifest.fallback_reason or mutant["number"] in self._export.woven.unwoven:
            return Reason(Cause.UNKNOWN, "No probe can follow this mutant, so it cannot be traced.")
        if not mutant["infecting_tests"]:
            sighting, tests = self._sighting(site, tracing) if self._may_trace and needs_operands(site) else (None, [])
            return Reason(Cause.NEVER_DIFFERENT, *never_different(site, sighting), tests)
        if not self._may_trace:
            return Reason(Cause.UNKNOWN, "No test can be traced, since the last run's build cannot be repeated.")
        return self._infected(site, tracing)

    def _unlike_tests(self, mutant: Mutant) -> list[int]:
        """Tests that gave the instruction the same operands count as one."""
        coverage, method = self._coverage, self._locator.method_of(mutant)
        # After a comparison of longs or reals, the probe sees only its sign.
        knows_operands = not (method and method.follows_comparison(method.positions(mutant["indexes"])[0]))
        hits = (hit for hit in coverage.of(mutant["number"]) if hit.visits)
        unlike = {hit.operands if knows_operands else hit.test: coverage.singles([hit.test])[0] for hit in hits}
        return ranked(coverage, mutant, set(unlike.values()))

    def _test_that_passes(self, tracing: Tracing, jump: Mutant, is_taken: bool) -> str | None:
        """Empty if no test has that outcome at the jump. None unless all were seen."""
        if not self._may_trace or self._export.manifest.fallback_reason:
            return None
        tests, seen = self._unlike_tests(jump), 0
        for test in to_trace(self._coverage, tests, MOST_TESTS_FOR_OPERANDS):
            trace = tracing.glance(jump["number"], test)
            if trace and (trace.jumps if is_taken else trace.visits - trace.jumps):
                return brief_test_name(self._coverage.tests[test].full_name)
            seen += bool(trace and trace.visits)
        return "" if seen == len(tests) else None

    def _sighting(self, site: Site, tracing: Tracing) -> tuple[Sighting | None, list[int]]:
        coverage, number, tests = self._coverage, site.mutant["number"], self._unlike_tests(site.mutant)
        is_boundary = site.operator == "ConditionalsBoundary"
        traced = to_trace(coverage, tests, MOST_TESTS_FOR_OPERANDS if is_boundary else 2)
        glances = {test: trace for test in traced if (trace := tracing.glance(number, test)) and trace.nearest}
        order = sorted(glances, key=lambda test: glances[test].distance) if is_boundary else list(glances)
        for place, test in enumerate(order[:MOST_TESTS_COMPARED]):
            trace = tracing.on_original(number, test)
            if trace and trace.nearest and not trace.infections:
                among = 0 if len(glances) == len(tests) and not place else len(glances) - place
                return Sighting(brief_test_name(coverage.tests[test].full_name), trace.nearest, among), order[place:]
        return None, []

    def _infected(self, site: Site, tracing: Tracing) -> Reason:
        coverage, number = self._coverage, site.mutant["number"]
        infected = [coverage.singles([test])[0] for test in coverage.of(number).infecting.tests.tolist()]
        tests = to_trace(coverage, ranked(coverage, site.mutant, set(infected)), MOST_TESTS_COMPARED)
        findings: dict[int, Finding] = {}
        for test in tests:
            if findings and max(each.reach for each in findings.values()) == Reach.IN_A_RESULT:
                break
            # New contexts and JVMs take seconds, so they are the last resort.
            if traces := tracing.on_both(number, test, tries_all_starts=test == tests[-1] and not findings):
                known = coverage.tests[test]
                spelt = partial(self._sources.spelt, known)
                findings[test] = finding_in(site, brief_test_name(known.full_name), *traces, spelt)
        if not findings:
            why = "take another course each time, or do not pass by themselves" if tests else "take too long to trace"
            return Reason(
                Cause.UNKNOWN, f"The mutant changes a value or a branch, but the tests in which it does {why}."
            )
        order = sorted(findings, key=lambda test: (findings[test].reach, findings[test].has_values), reverse=True)
        best = findings[order[0]]
        return Reason(best.reach.cause, best.text, best.has_values, order)

    def _tests_to_extend(self, mutant: Mutant, nearest: Sequence[int]) -> list[TestPlace]:
        """The cases of a parameterised test count as one, and so does a test that several classes inherit."""
        coverage = self._coverage
        infected = coverage.singles(coverage.of(mutant["number"]).infecting.tests.tolist())
        chosen: dict[tuple[str, int] | str, TestPlace] = {}
        for test in [*nearest, *ranked(coverage, mutant, coverage.covering_numbers(mutant["number"]), infected)]:
            if len(chosen) == TESTS_TO_EXTEND:
                break
            place = self._sources.place_of(coverage.tests[test])
            chosen.setdefault((place.path, place.line) if place.line else place.name, place)
        return list(chosen.values())
