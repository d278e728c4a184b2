"""Proves additions as they stand in the patch. It shares nothing with the search: no template, observer or switch."""

from collections import deque
from collections.abc import Callable, Iterable

from pitbridge.jvms.standby import Standby
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.coverage import Coverage
from pitbridge.model.trial import CleanRun, Ending, Limits, Result, TimeLimit, Trial
from pitbridge.runtime.threads import in_threads
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven
from pitbridge.suggest.additions import Addition
from pitbridge.suggest.compiling import Compiler
from pitbridge.suggest.patches import patched_files
from pitbridge.text.names import test_method_name

RUNS_ON_THE_ORIGINAL = 4
# For one test in a new JVM, besides the start of any application context.
LONGEST_SECONDS = 20.0


class Prover:
    def __init__(self, workspace: Workspace, coverage: Coverage, compiler: Compiler, standby: Standby) -> None:
        self._workspace, self._coverage, self._compiler, self._standby = workspace, coverage, compiler, standby

    def proved(
        self, additions: list[Addition], earlier: list[Addition], cautious: Callable[[Addition], Addition]
    ) -> list[Addition]:
        """Those that compile beside the `earlier` ones, pass, and fail on a mutant. Each keeps its proved kills."""
        woven, additions = self._compiled(additions, earlier, cautious)
        if not additions:
            return []
        jvms = TestJvms(self._workspace, woven, self._standby)
        jvms.files.expect(self._coverage.runs)
        names = self._passing(additions, jvms)
        waiting = deque((addition, mutant) for addition in names for mutant in addition.kills)
        kills: set[tuple[Addition, int]] = set()

        def work(_: int) -> None:
            while True:
                try:
                    addition, mutant = waiting.popleft()
                except IndexError:
                    return
                if self._fails_on(mutant, addition, names[addition], jvms):
                    kills.add((addition, mutant))

        in_threads(self._workspace.settings.jobs, self._workspace.children, work)
        for addition in names:
            addition.kills = [each for each in addition.kills if (addition, each) in kills]
        return [each for each in names if each.kills]

    def _compiled(
        self, additions: list[Addition], earlier: list[Addition], cautious: Callable[[Addition], Addition]
    ) -> tuple[Woven, list[Addition]]:
        """One that does not compile gets a second try in its cautious form."""
        while True:
            files = {each.file for each in additions}
            patched = patched_files(each for each in (*earlier, *additions) if each.file in files)
            compiled = self._compiler.compile({file: each.text for file, each in patched.items()}, as_built=True)
            if not compiled.errors:
                return compiled.woven, additions
            wrong = set()
            for file, errors in compiled.errors.items():
                own = [each for each in additions if each.file is file]
                wrong |= {each for each in own if any(line in patched[file].places[each] for line, _ in errors)} or set(
                    own
                )
            additions = [
                cautious(each) if each in wrong else each
                for each in additions
                if each not in wrong or not each.is_cautious
            ]

    def _passing(self, additions: list[Addition], jvms: TestJvms) -> dict[Addition, list[str]]:
        """Those that pass in their whole class and then alone, again and again. Each with the names of its test."""
        by_class: dict[tuple[int, str], list[Addition]] = {}
        for addition in additions:
            by_class.setdefault(self._test_of(addition), []).append(addition)
        passing: dict[Addition, list[str]] = {}
        for (suite, test_class), own in by_class.items():
            run = self._coverage.run_of(own[0].finding.case.test)
            limits = Limits(hard=self._limit() + 10 * run.tests[-1].seconds)
            # No names mean the whole class.
            names: dict[Addition, list[str]] = {each: [] for each in own}
            for _ in range(1 + RUNS_ON_THE_ORIGINAL):
                wanted = list(dict.fromkeys(name for each in names.values() for name in each))
                with jvms.lend(suite) as worker:
                    reply = worker.run(Trial([(test_class, wanted)], limits, resources=frozenset(run.resources)))
                if not (names := _names_if_passed(names, reply.results if reply.ending == Ending.FINISHED else [])):
                    break
            passing |= names
        jvms.end_idle()
        return {each: passing[each] for each in additions if each in passing}

    def _fails_on(self, mutant: int, addition: Addition, names: list[str], jvms: TestJvms) -> bool:
        """In a new JVM, with PIT's own class. A hang or a crash is no proof."""
        suite, test_class = self._test_of(addition)
        limit = TimeLimit(self._limit(), 2 * self._limit())
        reply = jvms.run_clean(CleanRun(suite, [mutant], [[(test_class, names)]], lambda *_: limit, self._limit()))
        return reply.ending == Ending.FINISHED and any(each.failure and each.name in names for each in reply.results)

    def _test_of(self, addition: Addition) -> tuple[int, str]:
        test = self._coverage.tests[addition.finding.case.test]
        return test.suite, test.test_class

    def _limit(self) -> float:
        return LONGEST_SECONDS + 3 * self._coverage.context_seconds


def _names_if_passed(additions: Iterable[Addition], results: Iterable[Result]) -> dict[Addition, list[str]]:
    by_method: dict[str, list[Result]] = {}
    for result in (each for each in results if each.sharing is None):
        by_method.setdefault(test_method_name(result.full_name).rpartition(".")[2], []).append(result)
    own = {each: by_method.get(each.method, []) for each in additions}
    return {
        each: [one.name for one in runs] for each, runs in own.items() if runs and not any(one.failure for one in runs)
    }
