"""Runs templates on warm workers, with the observer."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import structs

from pitbridge.judging.build_state import BuildState
from pitbridge.judging.time_limits import PitLimit, TimeLimits
from pitbridge.jvms.file_guard import FileGuard
from pitbridge.jvms.launcher import Launcher
from pitbridge.jvms.resource_locks import ResourceLocks
from pitbridge.jvms.tracer import with_tracer
from pitbridge.jvms.worker import Guards, Worker
from pitbridge.model.build import Suite
from pitbridge.model.coverage import Coverage
from pitbridge.model.hits import Hits
from pitbridge.model.observation import Observation, Variation
from pitbridge.model.trial import ORIGINAL, Ending, Limits, Trial, TurnLimit
from pitbridge.runtime.java import jar
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven
from pitbridge.suggest.templates import Template

# A run that works this much more than its seed is of no use as a test.
MOST_WORK_FACTOR, MOST_EXTRA_TURNS, MOST_EXTRA_SECONDS = 10, 300_000, 0.05
PATIENCE_SECONDS = 2.0
# All that a value must not depend on is different there.
_ELSEWHERE = [
    *("-Duser.language=de", "-Duser.country=DE", "-Duser.timezone=Pacific/Kiritimati", "-Dline.separator=\r\n"),
    *("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=3"),
]


class Case(NamedTuple):
    """A template, with the test that it was made from: one case of a parameterised test, in one class."""

    template: Template
    test: int
    # Tests that a new method would be run as too, in other subclasses or with other parameters of the class.
    siblings: tuple[int, ...] = ()


class Run(NamedTuple):
    observation: Observation = Observation()
    # By number. Unless the run watches all mutants, they can hold only the one that is switched on.
    reached: frozenset[int] = frozenset()
    infected: frozenset[int] = frozenset()
    # One bit for each method that ran.
    entered: bytes = b""


class Observers:
    """Keeps a worker for each suite. With `is_elsewhere`, they have another locale, time zone and order of hashes."""

    def __init__(self, workspace: Workspace, woven: Woven, coverage: Coverage, is_elsewhere: bool = False) -> None:
        self._workspace, self._woven, self._coverage, self._is_elsewhere = workspace, woven, coverage, is_elsewhere
        build, files = woven.build, FileGuard(workspace, woven.build)
        files.expect(coverage.runs)
        self._guards = Guards(ResourceLocks(), files, woven.swap_for)
        self._state = BuildState(coverage)
        self._limits = TimeLimits(coverage, [PitLimit.of(build.modules[each.module]) for each in build.suites])
        self._workers: dict[int, tuple[Worker, Path]] = {}

    def run(self, case: Case, variation: Variation, mutant: int = ORIGINAL, watches_all: bool = False) -> Run:
        test = self._coverage.tests[case.test]
        worker, file = self._worker(test.suite)
        is_warm = test.test_class in worker.history.warm_classes
        if not is_warm and mutant != ORIGINAL:
            # Whatever a class does only once must not be done with a mutant.
            self.run(case, variation)
            return self.run(case, variation, mutant) if worker.is_alive else Run()
        worker.history.warm_classes.add(test.test_class)
        name = _renamed(test.name, case.template.seed.name, case.template.name)
        trial = Trial(
            [(test.test_class, [name])],
            self._tight_limits(case.test) if is_warm else self._limits.warm_on_original([case.test]),
            mutant,
            watches_all=watches_all,
            defaults=self._state.defaults_before(case.test),
            may_call_directly=is_warm,
            is_made_up=True,
            resources=frozenset(self._coverage.run_of(case.test).resources),
        )
        request = {"focus": variation.focus, "skipped": variation.skipped, "inputs": dict(variation.inputs)}
        file.write_bytes(msgspec.json.encode(request))
        reply = worker.run(trial)
        if reply.left_busy_thread:
            worker.end()
        if reply.ending != Ending.FINISHED or reply.changed_files:
            return Run()
        own = [each for each in reply.results if each.sharing is None]
        hits = Hits.decode(*(each.hits for each in own))
        return Run(
            msgspec.json.decode(file.read_bytes(), type=Observation),
            frozenset(hits.mutants.tolist()),
            frozenset(hits.infecting.mutants.tolist()),
            own[0].entered if own else b"",
        )

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[1][0].end()

    def _tight_limits(self, test: int) -> Limits:
        known, usual = self._coverage.tests[test], self._limits.warm_on_original([test])
        turns = MOST_WORK_FACTOR * (known.turns + self._coverage.run_of(test).set_up_turns) + MOST_EXTRA_TURNS
        patience = PATIENCE_SECONDS + MOST_WORK_FACTOR * known.seconds
        return replace(
            usual, waiting=patience / 2, patience=patience, all_turns=(TurnLimit(turns, MOST_EXTRA_SECONDS),)
        )

    def _worker(self, number: int) -> tuple[Worker, Path]:
        if number not in self._workers or not self._workers[number][0].is_alive:
            build, file = self._woven.build, self._workspace.new_scratch_file("observer").with_suffix(".report")
            suite = with_tracer(build, build.suites[number], file, observesTemplates=True)
            if self._is_elsewhere:
                suite = structs.replace(
                    suite, jvm_arguments=[*suite.jvm_arguments, *_ELSEWHERE, self._hash_patch(suite)]
                )
            self._workers[number] = Launcher(self._workspace, build, self._woven).start(suite, self._guards), file
        return self._workers[number]

    def _hash_patch(self, suite: Suite) -> str:
        workspace, folder = self._workspace, self._workspace.scratch / f"hash-order-{suite.module}"
        if not folder.exists():
            command = [suite.java, f"-Xbootclasspath/a:{jar('tracer')}", "java.pitbridge.tracer.ReversedHashOrder"]
            log = folder.with_suffix(".log")
            workspace.children.wait(workspace.children.start([*command, str(folder)], workspace.scratch, log))
        return f"--patch-module=java.base={folder}"


def _renamed(test_name: str, method: str, new_method: str) -> str:
    """Every framework puts the method's name just before its parameters, its case or the end."""
    return re.sub(rf"(?<![\w$.]){re.escape(method)}(?=[(\[%]|$)", new_method, test_name)
