"""Times the verdict rules on many scripted workers against one, to show what a machine with many cores would gain.

All of a project's mutants first run on one real worker. The scripted ones then give its answers, after waiting as long
as it did. They use no processor and no socket, so a real machine gains less.
"""

from __future__ import annotations

import argparse
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, LifoQueue

from projects import BY_NAME, MAVEN_ARGUMENTS, assemble

from pitbridge.executors.warm import costly_first, facts_of
from pitbridge.export.finish import finish_export
from pitbridge.export.start import start_export
from pitbridge.judging.judge import Judge
from pitbridge.judging.workers import Worker, Workers
from pitbridge.jvms.pool import Pool
from pitbridge.model.coverage import Coverage
from pitbridge.model.hits import Hit, encode_hits
from pitbridge.model.settings import Settings, Targets
from pitbridge.model.trial import ORIGINAL, Ending, History, Reply, Result, Trial
from pitbridge.runtime.workspace import open_workspace
from pitbridge.store.export import Export


@dataclass
class Transcript:
    """What the real worker did."""

    # By a test's class and name, as is `failures` for each mutant.
    passes: defaultdict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    failures: defaultdict[int, dict[tuple[str, str], float]] = field(default_factory=lambda: defaultdict(dict))
    # What a trial took besides its tests.
    overheads: list[float] = field(default_factory=list)


@dataclass
class Recorded:
    """Stands between the rules and a real worker."""

    worker: Worker
    transcript: Transcript

    @property
    def history(self) -> History:
        return self.worker.history

    @property
    def is_alive(self) -> bool:
        return self.worker.is_alive

    def restore(self, digests: Mapping[int, int]) -> Mapping[int, int]:
        return self.worker.restore(digests)

    def end(self) -> None:
        self.worker.end()

    def run(self, trial: Trial) -> Reply:
        started = time.perf_counter()
        reply = self.worker.run(trial)
        singles = [result for result in reply.results if result.sharing is None]
        for result in singles:
            if result.failure:
                self.transcript.failures[trial.mutant][result.test_class, result.name] = result.seconds
            else:
                self.transcript.passes[result.test_class, result.name].append(result.seconds)
        self.transcript.overheads.append(time.perf_counter() - started - sum(result.seconds for result in singles))
        return reply


class Script:
    """A test fails on a mutant if it did so on the real worker, and otherwise does what it did during coverage."""

    def __init__(self, coverage: Coverage, transcript: Transcript) -> None:
        self._coverage, self._failures = coverage, transcript.failures
        self._seconds = {test: statistics.mean(each) for test, each in transcript.passes.items()}
        self.overhead = statistics.mean(transcript.overheads)
        self.hits: dict[tuple[int, int], Hit] = {(hit.mutant, hit.test): hit for hit in coverage.hits}

    def results(self, trial: Trial) -> Iterator[Result]:
        coverage = self._coverage
        for test_class, names in trial.parts:
            asked = [coverage.numbers[0, test_class, name] for name in names or [test_class]]
            running = {each for test in asked for each in (*coverage.inside(test), *coverage.groups_around(test))}
            for number in sorted(running):
                yield (result := self._result(trial, number))
                if result.failure and trial.stops_at_failure:
                    return

    def _result(self, trial: Trial, number: int) -> Result:
        test = self._coverage.tests[number]
        key, hit = (test.test_class, test.name), self.hits.get((trial.mutant, number))
        failed_after = self._failures[trial.mutant].get(key) if trial.mutant != ORIGINAL else None
        return Result(
            test.test_class,
            "" if test.name == test.test_class else test.name,
            sharing=test.sharing,
            failure="" if failed_after is None else "AssertionError",
            seconds=0 if test.is_group else failed_after or self._seconds.get(key, test.seconds),
            hits=test.hits if trial.watches_all else encode_hits([hit] if hit else []),
            entered=test.entered,
            writes=test.writes,
            kept=test.writes if trial.keeps_state else {},
        )


@dataclass
class ScriptedWorker:
    script: Script
    history: History = field(default_factory=History)
    is_alive: bool = True

    def run(self, trial: Trial) -> Reply:
        results = list(self.script.results(trial))
        time.sleep(self.script.overhead + sum(result.seconds for result in results))
        left = {holder: digest for result in results for holder, digest in result.writes.items()}
        return Reply(Ending.FINISHED, results, state_left=left)

    def restore(self, digests: Mapping[int, int]) -> Mapping[int, int]:
        return digests

    def end(self) -> None:
        """It has no state to lose."""


@dataclass
class Lent:
    worker: Worker

    def warm(self, optimising: bool = False) -> Worker:
        return self.worker

    def fresh(self, optimising: bool = False, timing: int = ORIGINAL) -> AbstractContextManager[Worker]:
        return nullcontext(self.worker)


@dataclass
class RecordedWorkers:
    workers: Workers
    transcript: Transcript

    def warm(self, optimising: bool = False) -> Recorded:
        return Recorded(self.workers.warm(optimising), self.transcript)

    @contextmanager
    def fresh(self, optimising: bool = False, timing: int = ORIGINAL) -> Iterator[Recorded]:
        with self.workers.fresh(optimising, timing) as worker:
            yield Recorded(worker, self.transcript)


def record(export: Export, pool: Pool, mutants: list[int]) -> Transcript:
    transcript = Transcript()

    @contextmanager
    def lend(suite: int) -> Iterator[RecordedWorkers]:
        with pool.lend(suite) as workers:
            yield RecordedWorkers(workers, transcript)

    judge = Judge(facts_of(export, is_parallel=False), lend)
    for mutant in mutants:
        judge.verdict(mutant)
    pool.end_idle()
    return transcript


def replay(export: Export, script: Script, mutants: list[int], jobs: int) -> dict[str, float]:
    idle: LifoQueue[ScriptedWorker] = LifoQueue()

    @contextmanager
    def lend(_suite: int) -> Iterator[Lent]:
        try:
            worker = idle.get_nowait()
        except Empty:
            worker = ScriptedWorker(script)
        yield Lent(worker)
        idle.put(worker)

    def seconds_of(mutant: int) -> float:
        started = time.perf_counter()
        judge.verdict(mutant)
        return time.perf_counter() - started

    judge = Judge(facts_of(export, is_parallel=True), lend)
    started, processor = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(jobs) as threads:
        longest = max(threads.map(seconds_of, mutants))
    figures = time.perf_counter() - started, time.process_time() - processor, longest
    return dict(zip(("seconds", "python_seconds", "longest_mutant"), (round(each, 2) for each in figures), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for the project and all output")
    parser.add_argument("project", choices=BY_NAME)
    parser.add_argument("--jobs", type=int, nargs="+", default=[1, 8, 32])
    arguments = parser.parse_args()
    folder = assemble(BY_NAME[arguments.project], arguments.work.resolve())
    targets = Targets(build_arguments=tuple(MAVEN_ARGUMENTS))
    settings = Settings(folder, folder.with_name(f"{folder.name}-scripted"), targets=targets, fresh=True)
    with open_workspace(settings) as workspace:
        export, pool = finish_export(start_export(workspace))
        pool.files.expect(resource for run in export.coverage.runs for resource in run.resources)
        mutants = costly_first(export, export.mutants["number"][export.mutants["covering_tests"] > 0].tolist())
        script = Script(export.coverage, record(export, pool, mutants))
    for jobs in arguments.jobs:
        print(
            json.dumps({"project": arguments.project, "jobs": jobs, **replay(export, script, mutants, jobs)}),
            flush=True,
        )


if __name__ == "__main__":
    main()
