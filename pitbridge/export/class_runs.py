"""Runs one test class on the original with every probe on, and keeps what it did."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from pitbridge.jvms.resource_locks import has_random_name, resource_id
from pitbridge.jvms.worker import Worker
from pitbridge.model.bitsets import bits, packed, union
from pitbridge.model.build import Suite
from pitbridge.model.coverage import ClassRun, Test
from pitbridge.model.hits import Hits
from pitbridge.model.trial import Ending, Reply, Result, Trial

_ANY_FREE_PORT = "0"
# Shorter values, such as "true", are found in many that do not come from them.
SHORTEST_SECRET = 6


def run_class(
    worker: Worker, number: int, suite: Suite, test_class: str, defaults: Mapping[str, str] | None, is_last: bool
) -> tuple[ClassRun, list[Path]]:
    """With the files that were not there before it. `number` is the suite's, and `defaults` are as for a `Trial`."""
    history = worker.history
    reply = worker.run(Trial([(test_class, [])], watches_all=True, defaults=defaults, ends_session=is_last))
    run = ClassRun(number, test_class, [])
    if reply.ending != Ending.FINISHED:
        run.failures[test_class] = "ran out of memory" if reply.ending == Ending.OUT_OF_MEMORY else "ended the JVM"
        return run, []
    _add_tests(run, reply)
    _forget_given_values(run, suite)
    _add_times(run, [each for each in reply.results if each.sharing is None], is_cold=not history.warm_classes)
    _add_uses(run, reply, worker.project)
    _mark_tests_that_leave_files_alone(run, reply, worker.project)
    run.initialising = packed(union(bits(result.initialising) for result in reply.results))
    run.initialised = packed(union(bits(result.initialised) for result in reply.results))
    reads = union(bits(result.reads) for result in reply.results)
    run.reads = packed(reads)
    run.engine = next((found[1] for each in reply.results if (found := re.match(r"\[engine:([^]]+)", each.name))), "")
    run.state_found = {holder: digest for holder, digest in history.state.items() if digest and reads >> holder & 1}
    run.state_left = {holder: digest for result in reply.results for holder, digest in result.writes.items()}
    history.state |= run.state_left
    history.warm_methods |= union(bits(result.entered) for result in reply.results)
    history.warm_classes.add(test_class)
    made = (use.removeprefix("new:") for use in reply.uses if use.startswith("new:"))
    return run, [Path(name) for name in made if not has_random_name(name, worker.project)]


def _forget_given_values(run: ClassRun, suite: Suite) -> None:
    """A test may copy a password from its environment into a system property, and coverage is stored."""
    for test in (each for each in run.tests if each.defaults):
        given = (*os.environ.values(), *suite.environment.values(), *suite.system_properties.values())
        secrets = [*(each for each in given if len(each) >= SHORTEST_SECRET), *suite.secrets.values()]
        test.defaults = {name: value for name, value in test.defaults.items() if not any(s in value for s in secrets)}


def _add_tests(run: ClassRun, reply: Reply) -> None:
    by_name: dict[str, Test] = {}
    for result in reply.results:
        test = _test_of(result, run)
        if result.failure:
            run.failures[test.full_name] = result.failure
        if test.name in by_name:
            _merge(test, into=by_name[test.name])
        else:
            by_name[test.name] = test
    run.tests += by_name.values()


def _test_of(result: Result, run: ClassRun) -> Test:
    return Test(
        run.suite,
        run.test_class,
        result.name or run.test_class,
        result.seconds,
        result.turns,
        result.hits,
        result.entered,
        group=(result.group or run.test_class) if result.name else "",
        sharing=result.sharing,
        reads=result.reads,
        writes=dict(result.writes),
        infected_initialisers=list(result.infected_initialisers),
        defaults=dict(result.defaults),
    )


def _merge(test: Test, into: Test) -> None:
    """Tests with the same name can only be run together, as can the cases of a TestNG method."""
    into.seconds += test.seconds
    into.turns += test.turns
    into.hits = Hits.decode(into.hits, test.hits).summed_by_mutant().encode()
    into.entered = packed(bits(into.entered) | bits(test.entered))
    into.reads = packed(bits(into.reads) | bits(test.reads))
    into.writes |= test.writes
    into.defaults |= test.defaults
    into.infected_initialisers += test.infected_initialisers


def _add_times(run: ClassRun, singles: list[Result], is_cold: bool) -> None:
    if singles:
        run.opening_seconds = singles[0].set_up_seconds + singles[0].seconds
        run.opening_turns = singles[0].set_up_turns + singles[0].turns
    # The first stretch of a cold JVM is mostly the framework's loading, which no later run repeats.
    run.set_up_seconds = max((each.set_up_seconds for each in singles[is_cold:]), default=0.0)
    run.set_up_turns = max((each.set_up_turns for each in singles), default=0)


def _add_uses(run: ClassRun, reply: Reply, project: str) -> None:
    resources = set()
    for kind, _, name in (use.partition(":") for use in reply.uses):
        if kind == "program":
            run.programs.append(name)
        elif kind == "methods":
            run.reflected.append(name)
        elif kind == "read" and not has_random_name(name, project):
            run.files_read[Path(name).relative_to(project).as_posix()] = resource_id(name, project)
        elif (kind == "port" and name != _ANY_FREE_PORT) or (kind == "file" and not has_random_name(name, project)):
            resources.add(resource_id(name, project))
            is_inside = Path(name).is_relative_to(project)
            run.shares_outside |= not is_inside
            if kind == "file":
                run.files_changed.append(Path(name).relative_to(project).as_posix() if is_inside else name)
    run.resources = sorted(resources)


def _mark_tests_that_leave_files_alone(run: ClassRun, reply: Reply, project: str) -> None:
    """Nothing shows which tests use a port that another has opened, or read a file outside the project."""
    if run.resources and not run.shares_outside:
        # A test that lists a folder sees the files in it.
        changed = {each for name in run.files_changed for each in (Path(project, name), *Path(project, name).parents)}
        users = {each.name or run.test_class for each in reply.results if changed.intersection(map(Path, each.files))}
        for test in run.tests:
            test.leaves_files_alone = test.name not in users
