"""Simulates `--all` on many cores, against a real run with one job. The project must have one suite.

Each mutant's screen and each try alone is replayed: it keeps Python busy for as long as in the real run, and sleeps for
the rest. Pools are planned anew, and sleep for what their classes took. Workers cost no start and share no memory here,
so a real machine gains less.
"""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from projects import BY_NAME, MAVEN_ARGUMENTS, assemble

from pitbridge.executors.warm import WarmExecutor
from pitbridge.export.finish import finish_export
from pitbridge.export.start import start_export
from pitbridge.judging.order import SECONDS_OF_A_JVM
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.hits import Hit, encode_hits
from pitbridge.model.settings import Settings, Targets
from pitbridge.model.trial import CleanRun, Ending, Reply, Result
from pitbridge.model.verdict import DETECTED, TestRecord, Verdict
from pitbridge.runtime.workspace import Workspace, open_workspace
from pitbridge.store.export import Export

STEPS = ("screen", "try_alone")


@dataclass(frozen=True)
class Call:
    result: Any
    seconds: float
    python_seconds: float

    def replay(self) -> Any:
        end = time.thread_time() + self.python_seconds
        while time.thread_time() < end:
            # Asking for the time alone would let other threads in far more often than real work does.
            sum(range(200))
        time.sleep(max(self.seconds - self.python_seconds, 0))
        return self.result


def recorded(step: Callable[..., Any], calls: dict[int, Call]) -> Callable[..., Any]:
    def call(mutant: int, *arguments: Any) -> Any:
        started, computed = time.perf_counter(), time.thread_time()
        result = step(mutant, *arguments)
        calls[mutant] = Call(result, time.perf_counter() - started, time.thread_time() - computed)
        return result

    return call


class SleepingJvms(TestJvms):
    """In a clean run, each mutant takes effect where it did during coverage, and fails the test that killed it."""

    def __init__(self, workspace: Workspace, export: Export, verdicts: Mapping[int, Verdict]) -> None:
        super().__init__(workspace, export.woven)
        self._coverage = export.coverage
        self._killers = {mutant: each.killing_test for mutant, each in verdicts.items() if each.status in DETECTED}

    def run_clean(self, run: CleanRun) -> Reply:
        time.sleep(SECONDS_OF_A_JVM * len(run.forks))
        any(map(run.is_enough, self._results(run)))
        return Reply(Ending.FINISHED)

    def _results(self, run: CleanRun) -> Iterator[Result]:
        coverage, killers = self._coverage, {self._killers.get(mutant) for mutant in run.mutants}
        hits: dict[int, list[Hit]] = {}
        for hit in (hit for mutant in run.mutants for hit in coverage.of(mutant).infecting):
            hits.setdefault(hit.test, []).append(hit)
        for test_class, names in (part for fork in run.forks for part in fork):
            asked = [coverage.numbers[0, test_class, name] for name in names or [test_class]]
            skipped = [
                coverage.numbers[key] for name in run.skipped if (key := (0, test_class, name)) in coverage.numbers
            ]
            seconds = [sum(coverage.tests[each].seconds for each in tests) for tests in (asked, skipped)]
            time.sleep(max(seconds[0] - seconds[1], 0))
            for number in sorted({each for test in asked for each in coverage.running_with(test)}):
                test = coverage.tests[number]
                name, fails = "" if test.name == test_class else test.name, test.full_name in killers
                if (number in hits or fails or not name) and not coverage.runs_whole(skipped, number):
                    own = encode_hits(hits.get(number, []))
                    yield Result(test_class, name, sharing=test.sharing, failure="fails" * fails, hits=own)


def run_all(executor: WarmExecutor, export: Export) -> tuple[dict[int, Verdict], dict[str, float]]:
    verdicts: dict[int, Verdict] = {}
    covered = export.mutants["number"][export.mutants["covering_tests"] > 0].tolist()
    started, computed = time.perf_counter(), time.process_time()
    executor.run(dict.fromkeys(covered), lambda mutant, verdict: verdicts.update({mutant: verdict}))
    seconds, python_seconds = time.perf_counter() - started, time.process_time() - computed
    return verdicts, {"seconds": round(seconds, 1), "python_seconds": round(python_seconds, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for the project and all output")
    parser.add_argument("project", choices=BY_NAME)
    parser.add_argument("--jobs", type=int, nargs="+", default=[8, 32])
    arguments = parser.parse_args()
    folder = assemble(BY_NAME[arguments.project], arguments.work.resolve())
    targets = Targets(build_arguments=tuple(MAVEN_ARGUMENTS))
    settings = Settings(folder, folder.with_name(f"{folder.name}-simulated"), targets=targets, fresh=True, jobs=1)
    calls: dict[str, dict[int, Call]] = {step: {} for step in STEPS}
    with open_workspace(settings) as workspace:
        export, jvms = finish_export(start_export(workspace))
        executor = WarmExecutor(export, jvms, TestRecord())
        for step in STEPS:
            setattr(executor.judge, step, recorded(getattr(executor.judge, step), calls[step]))
        verdicts, figures = run_all(executor, export)
    longest = max(sum(own[mutant].seconds for own in calls.values() if mutant in own) for mutant in verdicts)
    print(json.dumps({"project": folder.name, "jobs": 1, **figures, "longest_mutant": round(longest, 1)}), flush=True)
    for jobs in arguments.jobs:
        with open_workspace(replace(settings, jobs=jobs)) as workspace:
            executor = WarmExecutor(export, SleepingJvms(workspace, export, verdicts), TestRecord())
            for step in STEPS:
                setattr(executor.judge, step, lambda mutant, *_, own=calls[step]: own[mutant].replay())
            print(json.dumps({"project": folder.name, "jobs": jobs, **run_all(executor, export)[1]}), flush=True)


if __name__ == "__main__":
    main()
